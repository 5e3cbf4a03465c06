// A kernel for each of ten remarks of `oclc --report`. With -DTUNED, each
// follows its advice. launch.c runs them, with n a power of two from 16384.

#ifdef TUNED
#define EITHER(Slow, Tuned) Tuned
#else
#define EITHER(Slow, Tuned) Slow
#endif
#define KERNEL(Name)                                                           \
  kernel void Name(global const float *in, global float *out, int n)

// Records of 16 fields, or an array for each field.
KERNEL(fields) {
  int i = get_global_id(0);
  if (i < n / 16)
    out[i] = EITHER(in[16 * i] + in[16 * i + 9], in[i] + in[9 * (n / 16) + i]);
}

// The sum of a row, with the matrix stored by rows or by columns.
KERNEL(rows) {
  int i = get_global_id(0), width = n / 1024;
  if (i >= 1024)
    return;
  float sum = 0;
  for (int k = 0; k < width; k += 3)
    sum += EITHER(in[i * width + k], in[k * 1024 + i]);
  out[i] = sum;
}

constant float squares[] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81};
KERNEL(table) {
  int i = get_global_id(0), digit = in[i];
  out[i] = EITHER(squares[digit], digit * digit);
}

KERNEL(spread) {
  int i = get_global_id(0);
  if (i < n / 16)
    out[EITHER(16 * i, i)] = in[i];
}

KERNEL(decay) {
  int i = get_global_id(0);
  out[i] = exp(-in[i] * EITHER(0.1, 0.1f));
}

KERNEL(power) {
  int i = get_global_id(0);
  out[i] = EITHER(pow, native_powr)(in[i] + 1, 2.2f);
}

KERNEL(wave) {
  int i = get_global_id(0);
  out[i] = EITHER(sin, native_sin)(in[i]);
}

KERNEL(digits) {
  int i = get_global_id(0), sum = 0, base = EITHER(9 + (int)in[1], 10);
  for (int k = 0, rest = i * (int)in[i]; k < 8; ++k, rest /= base)
    sum += rest % base;
  out[i] = sum;
}

KERNEL(total) {
  int i = get_global_id(0);
  global int *slot = (global int *)out + (i & 1023) * 16;
  int own = 0;
  for (int k = 0; k < 8; ++k)
    EITHER(atomic_xor(slot, i + k), own ^= i + k);
  EITHER(, atomic_xor(slot, own));
}

KERNEL(window) {
  int i = get_global_id(0);
  if (i >= 1024)
    return;
  float values[EITHER(4096, 64)], sum = 0;
  int size = sizeof values / sizeof *values;
  for (int start = 0; start < 4096; start += size) {
    for (int k = 0; k < size; ++k)
      values[k] = in[i] + (start + k);
    for (int k = 0; k < size; ++k)
      sum = max(sum, values[k ^ (n & 63)]);
  }
  out[i] = sum;
}
