// Narrow integers, private arrays, structs and pointers. See twin.h.

TWIN(narrow_arithmetic) {
  uint I = ITEM;
  signed char Tiny = (signed char)In[I];
  short Small = (short)(In[I] >> 8);
  uchar Byte = In[I] >> 24;
  Out[4 * I] = Tiny * Small + Byte / (Tiny | 1);
  Out[4 * I + 1] = (short)(Small * 11) % 13 + (Tiny >> N % 8);
  Out[4 * I + 2] = (Tiny < Byte) + 2 * (Small < (ushort)Small);
  for (uint K = 0; K < N; ++K)
    Tiny = (signed char)(Tiny * 3 + Byte);
  // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign must extend.
  Out[4 * I + 3] = Tiny;
}

TWIN(wide_arithmetic) {
  uint I = ITEM;
  ulong Wide = In[I] * 0x9e3779b97f4a7c15UL;
  long Signed = (long)Wide >> (In[I] % 40);
  Out[4 * I] = Wide / (In[I] | 1) >> 7;
  Out[4 * I + 1] = Signed % 1000003 + Signed / -7;
  Out[4 * I + 2] = Wide << N >> 32;
}

TWIN(private_array_varying_index) {
  uint I = ITEM, X = In[I];
  uchar Counts[8] = {0};
  short Weights[5] = {-3, 14, 15, -92, 65};
  Weights[X % 5] = (short)N;
  for (; X != 0; X >>= 3)
    ++Counts[X % 8];
  for (uint K = 0; K < 8; ++K)
    Out[4 * I] = Out[4 * I] * 9 + Counts[K] * Weights[(K + I) % 5];
}

TWIN(private_bytes_of_words) {
  uint I = ITEM, Words[3] = {In[I], N, ~In[I]};
  uchar *Bytes = (uchar *)Words;
  Bytes[In[I] % 12] ^= Bytes[(I + N) % 12] + 1;
  for (uint K = 0; K < 3; ++K)
    Out[4 * I + K] = Words[K];
}

TWIN(pointer_to_either_variable) {
  uint I = ITEM, Left[2] = {1, 2}, Right[2] = {3, 4};
  uint *Current = Left, *Other = Right;
  for (uint X = In[I] % 256; X != 0; X /= 2) {
    Current[X % 2] += Other[N % 2] * X;
    uint *Swap = Current;
    Current = Other;
    Other = Swap;
  }
  Out[4 * I] = Current[0] + 3 * Left[1];
  Out[4 * I + 1] = Other[1] + 3 * Right[0];
}

typedef struct {
  uchar Tag;
  ulong Total;
  ushort Parts[3];
} Record;

__attribute__((noinline)) static Record advance(Record Own, uint By) {
  Own.Parts[By % 3] += Own.Tag++;
  Own.Total = Own.Total * By + Own.Parts[1];
  return Own;
}

TWIN(struct_copies) {
  uint I = ITEM, X = In[I];
  Record Pair[2] = {{(uchar)X, 1UL << 40, {1, 2, 3}}, {7, N, {0}}};
  Pair[X % 2] = advance(Pair[X / 2 % 2], X);
  if (X & 4)
    Pair[1] = Pair[0];
  for (uint K = 0; K < 2; ++K) {
    Out[4 * I + K] = Pair[K].Total ^ Pair[K].Total >> 32;
    Out[4 * I + 2 + K] = Pair[K].Tag + Pair[K].Parts[N % 3] * 256;
  }
}

constant ushort Primes[] = {2, 3, 5, 7, 11, 13, 17};
constant ushort Squares[] = {1, 4, 9};
constant ushort *constant Tables[] = {Primes, Squares, Primes + 4};

TWIN(constant_tables) {
  uint I = ITEM, X = In[I];
  Out[4 * I] = Tables[X % 3][X / 3 % 3] + 100 * Primes[N % 7];
}
