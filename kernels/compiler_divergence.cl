// Control flow that differs between work-items. See twin.h.

TWIN(nested_branches) {
  uint I = ITEM, X = In[I];
  if (X & 1) {
    if (N > 1)
      X *= 5;
    else if (X & 2)
      Out[4 * I + 1] = X;
    else
      X = ~X;
  } else if ((X & 6) == 6 || (N == 5 && (X & 8))) {
    Out[4 * I + 2] = N;
    return;
  }
  Out[4 * I] = X;
}

// A value that is the same for all inside a loop differs after it.
TWIN(loop_counter_after_exit) {
  uint I = ITEM, Round = 0, Power = 1;
  for (uint X = In[I]; X % 7 != 0 && Round < 20 + N; X /= 2) {
    Power = Power * 3 + N;
    ++Round;
  }
  Out[4 * I] = Round;
  Out[4 * I + 1] = Power;
}

TWIN(loop_with_many_exits) {
  uint I = ITEM, X = In[I], Sum = 0;
  for (uint Outer = X % 3; Outer < N; ++Outer) {
    for (uint Inner = 0;; ++Inner) {
      X = X * 1664525u + 1013904223u;
      uint Dice = X >> 27;
      if (Dice < 9)
        continue;
      Sum += Inner * Outer + Dice;
      if (Dice < 18)
        break;
      if (Dice == 30)
        goto Done;
      if (Dice == 31) {
        Out[4 * I + 1] = Inner + 1;
        return;
      }
    }
    Out[4 * I + 2] += Sum;
  }
  Sum = ~Sum;
Done:
  Out[4 * I] = Sum;
}

// Three blocks jump to each other, and each is an entry to the cycle.
TWIN(irreducible_loop) {
  uint I = ITEM, X = In[I], Fuel = X % 11 + N;
  if (X & 16)
    goto Second;
  if (X & 32)
    goto Third;
First:
  X = X * 7 + 1;
  if (Fuel-- == 0)
    goto Done;
  if (X & 4)
    goto Third;
Second:
  X ^= X >> 5;
  if (X & 2)
    goto First;
Third:
  X += Fuel;
  if (Fuel-- != 0)
    goto Second;
Done:
  Out[4 * I] = X;
}

TWIN(switch_with_fall_through) {
  uint I = ITEM, X = In[I], Result = N;
  for (uint Round = 0; Round < 3; ++Round, X >>= 4)
    switch ((int)(X % 16) - 8) {
    case -8:
    case 3:
      Result += 100;
    case -1:
      Result *= 3;
      break;
    case 0:
      continue;
    default:
      Result ^= X;
    case 6:
      Result -= Round;
      break;
    case 7:
      Out[4 * I + 1] = Result;
      return;
    }
  Out[4 * I] = Result;
}

// Two ways to one block, with different values that are each the same for all.
TWIN(uniform_values_meet) {
  uint I = ITEM, Limit = N + 1;
  if (In[I] & 1) {
    Out[4 * I + 1] = 1;
    Limit = 2 * N;
  }
  for (uint K = 0; K < Limit; ++K)
    Out[4 * I] += In[0] + K;
}

TWIN(guarded_division) {
  uint I = ITEM;
  int Top = In[I] & 8 ? (int)In[I] : -2147483647 - 1;
  int Bottom = (int)(In[I] % 5) - 2;
  if (Bottom != 0 && (Bottom != -1 || Top != -2147483647 - 1)) {
    Out[4 * I] = Top / Bottom;
    Out[4 * I + 1] = (long)Top * 65537 % Bottom;
  }
  if (N != 0 && (In[I] & 16))
    Out[4 * I + 2] = 1000 / N + In[I] % N;
}

// The address is far outside any buffer for work-items that do not use it.
TWIN(guarded_wild_access) {
  uint I = ITEM, Skips = In[I] % 3;
  size_t Far = (size_t)Skips * 0x3000000 * (N + 1);
  if (Skips == 0)
    Out[4 * I + Far] = In[I + Far] + 1;
  // No work-item comes here, and the address is the same for all.
  if (Skips > N + 2)
    Out[(size_t)(N + 1) << 26] = In[(size_t)(N + 1) << 27];
}

TWIN(guarded_tail) {
  uint I = ITEM;
  if (I >= 3 * N)
    return;
  Out[I] = In[3 * N - 1 - I < GROUP_SIZE ? 3 * N - 1 - I : 0];
}

// One work-item stores to an address that all have computed.
TWIN(store_by_one_item) {
  uint I = ITEM;
  if (I == In[0] % GROUP_SIZE)
    Out[N % 4] = In[I] + I;
}

TWIN(strided_access) {
  uint I = ITEM, Count = get_global_size(0) * get_global_size(1);
  Out[4 * I + 3] = In[I / 2] - In[(I * 3 + N) % Count];
  if (In[I] & 1)
    Out[4 * I + 1] = In[Count - 1 - I % Count];
  // The index wraps around in the middle of a group.
  if (Count >= 256)
    Out[4 * I] = In[(uchar)(I + 250)];
}

TWIN(grid_stride_loop) {
  uint Count = get_global_size(0) * get_global_size(1) * get_global_size(2);
  for (uint K = ITEM; K + N < 4 * Count; K += Count)
    Out[K] = In[K / 4] * K;
}

static uint digitSum(uint X, uint Base) {
  if (Base < 2)
    return X;
  for (uint Sum = 0;; X /= Base) {
    if (X == 0)
      return Sum;
    Sum += X % Base;
  }
}

__attribute__((noinline)) static void note(global uint *To, uint X, uint Base) {
  if (X & 2)
    *To += digitSum(X, Base);
}

TWIN(calls_under_conditions) {
  uint I = ITEM, X = In[I];
  if (X & 1)
    note(Out + 4 * I, X, N);
  else
    note(Out + 4 * I + 1, ~X, X % 9);
}

TWIN(compare_exchange_loop) {
  uint Factor = In[ITEM] | 1, Seen = 0, Guess;
  do {
    Guess = Seen;
    // The cell holds the product less one, so that it can start at zero.
    Seen = atomic_cmpxchg(Out + N % 4, Guess, (Guess + 1) * Factor - 1);
  } while (Seen != Guess);
}
