// Barriers in all kinds of control flow. See twin.h.

#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// Gives each work-item the value of the one Distance further on.
static uint handOver(local uint *Tile, uint Value, uint Distance) {
  Tile[LOCAL_ITEM] = Value;
  SYNC;
  Value = Tile[(LOCAL_ITEM + Distance) % GROUP_SIZE];
  SYNC;
  return Value;
}

TWIN(barrier_in_callee) {
  uint I = ITEM, X = In[I];
  if (LOCAL_ITEM == 0)
    Out[4 * I + 1] += 1;
  uint Near = handOver(Tile, X, 1);
  if (LOCAL_ITEM == 0)
    Out[4 * I + 1] += 2;
  Out[4 * I] = X + 3 * Near + 5 * handOver(Tile, Near ^ X, N);
}

TWIN(barrier_in_loop) {
  uint I = ITEM, X = In[I], Previous = 0;
  for (uint Round = 0; Round < N; ++Round) {
    uint Next = handOver(Tile, X, Round) + Previous;
    Previous = X;
    X = Next;
  }
  Out[4 * I] = X;
  Out[4 * I + 1] = Previous;
}

TWIN(barrier_in_branches) {
  uint I = ITEM, X = In[I];
  if ((get_group_id(0) + N) % 2) {
    X = handOver(Tile, X * 3, 2);
    if (N > 4)
      X += handOver(Tile, X, 3);
  } else if (N == 2) {
    return;
  }
  switch (N) {
  case 1:
    X ^= handOver(Tile, X, 5);
  case 5:
    X += handOver(Tile, X, 1);
    break;
  default:
    X -= 9;
  }
  Out[4 * I] = X;
}

TWIN(barrier_in_nested_loops) {
  uint I = ITEM, X = In[I];
  for (uint Outer = 0; Outer < N && Outer < 4; ++Outer) {
    if (Outer == get_group_id(0))
      continue;
    for (uint Inner = Outer; Inner < 4; ++Inner) {
      for (uint Own = X % 4; Own > 0; --Own)
        X = X * 5 + Own;
      if (Inner + Outer == N)
        break;
      X += handOver(Tile, X, Inner);
    }
  }
  Out[4 * I] = X;
}

TWIN(barrier_in_irreducible_loop) {
  uint I = ITEM, X = In[I], Left = N;
  if (get_group_id(0) % 2)
    goto Middle;
  do {
    X += handOver(Tile, X, 1);
  Middle:
    X = handOver(Tile, X * 3, Left);
  } while (Left-- > 0);
  Out[4 * I] = X;
}

// The condition looks different for each work-item, but is not.
TWIN(barrier_under_loaded_condition) {
  uint I = ITEM, X = In[I];
  Out[4 * I + 1] = N % 7;
  SYNC;
  for (volatile global uint *Left = Out + 4 * I + 1; *Left > 0;
       *Left = *Left - 1)
    X += handOver(Tile, X, 1);
  Out[4 * I] = X;
}

// The group goes round until no work-item has changed anything.
TWIN(barrier_until_stable) {
  uint I = ITEM, X = In[I] % 64, Changed;
  do {
    Tile[LOCAL_ITEM] = 0;
    SYNC;
    if (X > N) {
      X /= 2;
      atomic_add(Tile, 1);
    }
    SYNC;
    Changed = Tile[0];
    SYNC;
    Out[4 * I] = Out[4 * I] * 3 + Changed;
  } while (Changed);
}

TWIN(barrier_that_none_reaches) {
  uint I = ITEM, X = In[I];
  for (uint Left = X % 6; Left > 0; --Left) {
    X = X * 9 + Left;
    if (Left > N + 5)
      SYNC;
  }
  Out[4 * I] = handOver(Tile, X, 1);
}

TWIN(tree_reduction) {
  uint Me = LOCAL_ITEM;
  Tile[Me] = In[ITEM];
  for (uint Live = GROUP_SIZE; Live > 1; Live = (Live + 1) / 2) {
    SYNC;
    if (Me < Live / 2)
      Tile[Me] += Tile[Me + (Live + 1) / 2];
  }
  if (Me == 0)
    Out[4 * ITEM] = Tile[0];
}

TWIN(doubling_scan) {
  uint Me = LOCAL_ITEM, Sum = In[ITEM];
  for (uint Distance = 1; Distance < GROUP_SIZE; Distance *= 2) {
    Tile[Me] = Sum;
    SYNC;
    if (Me >= Distance)
      Sum += Tile[Me - Distance];
    SYNC;
  }
  Out[4 * ITEM] = Sum;
}

// Guards on the local id, signed and unsigned, with bounds outside the group.
TWIN(guards_on_local_id) {
  int Me = get_local_id(0), Bound = 5 * (int)N - 7;
  global uint *Mine = Out + 4 * ITEM;
  if (Me < Bound)
    Mine[0] = 1;
  SYNC;
  if ((uint)Me < (uint)Bound)
    Mine[1] = 1;
  SYNC;
  if (Bound - Me <= 0)
    Mine[2] = 1;
  SYNC;
  if (Me == Bound || (char)(Me * 4) < 0)
    Mine[3] = 1;
}

TWIN(local_histogram) {
  uint Me = LOCAL_ITEM, Bins = N < GROUP_SIZE ? N + 1 : GROUP_SIZE;
  Tile[Me] = 0;
  SYNC;
  atomic_add(Tile + In[ITEM] % Bins, Me + 1);
  SYNC;
  if (Me < Bins)
    atomic_add(Out + Me, Tile[Me]);
}

TWIN(ids_across_barrier) {
  global uint *Mine = Out + 4 * ITEM;
  Mine[0] = get_global_id(0) + 1000 * get_global_id(1);
  uint Z = get_global_id(2) * N;
  SYNC;
  Mine[1] = get_global_id(0) % 16 + Z;
  Mine[2] = get_group_id(0) + 10 * get_group_id(1) + 100 * get_group_id(2);
}

// A value read before a barrier must not be read again after it.
TWIN(load_before_barrier) {
  uint I = ITEM, Me = LOCAL_ITEM;
  Tile[Me] = In[I];
  SYNC;
  uint Own = Tile[Me], First = Tile[0];
  SYNC;
  Tile[GROUP_SIZE - 1 - Me] = N;
  SYNC;
  Out[4 * I] = Own + 3 * First + Tile[Me];
}

TWIN(large_state_across_barrier) {
  uint I = ITEM, X = In[I], State[300];
  for (uint K = 0; K < 300; ++K)
    State[(K * 7 + N) % 300] = X += X * 4 + K;
  uint At = handOver(Tile, X, 1), Hash = 0;
  for (uint K = 0; K < 300; K += 1 + At % 3)
    Hash = Hash * 31 + State[(At % 300 + K) % 300];
  Out[4 * I] = Hash;
}
