// Valid is not yet right: these give the values that Oclgrind gets from the
// source. Where it lacks a type, it computes them in another way.
// RUN: oclc-random --cases %s round-trip
// RUN: oclc-random --cases %s round-trip --build-options=-O0

// launch wide_integers global=32 local=32
kernel void wide_integers(PARAMETERS) {
  size_t i = get_global_id(0);
  ulong a = upsample(in[i], in[32 + i]), b = upsample(in[64 + i], in[96 + i]);
#ifdef REFERENCE
  out[i] = mul_hi(a, b) >> 7;
  out[32 + i] = (b + (a + a < a)) >> (i & 31);
  out[64 + i] = a % 1000003;
  out[96 + i] = (uint)(a * b) + (mul_hi(a, b) != 0);
#else
  unsigned long long product = (unsigned long long)a * b;
  out[i] = product >> 71;
  out[32 + i] = (ulong)((((0ULL + b) << 64) + a + a) >> 64) >> (i & 31);
  out[64 + i] = ((0ULL + a) * 1000003 + a) % 1000003;
  ulong low;
  out[96 + i] = __builtin_mul_overflow(a, b, &low) + (uint)low;
#endif
}

// launch odd_vectors global=32 local=32
kernel void odd_vectors(PARAMETERS) {
  size_t i = get_global_id(0);
#ifdef REFERENCE
  out[i] = in[i] * in[i + 1] + in[i + 4] * 3;
#else
  typedef uint Five __attribute__((ext_vector_type(5)));
  Five v = (Five)(in[i], 0, 0, 0, in[i + 4]) * (Five)(in[i + 1], 1, 1, 1, 3);
  out[i] = __builtin_reduce_add(v);
#endif
}

// launch clang_builtins global=32 local=32
kernel void clang_builtins(PARAMETERS) {
  size_t i = get_global_id(0);
  uint x = in[i], y = in[32 + i];
  float f = i % 3 ? -0.0f : as_float(x | 0x7f800000), g = (int)(i % 4) - 1;
#ifdef REFERENCE
  out[i] = rotate(x, y) ^ as_uint(as_uchar4(x).wzyx);
  for (int bit = 0; bit < 32; ++bit)
    out[32 + i] = out[32 + i] << 1 | (x >> bit & 1);
  out[64 + i] = isnan(f) ? 1 : as_uint(f == g ? 0.0f : f > g ? f : g);
  out[96 + i] = in[i + 3 & ~3];
#else
  out[i] = __builtin_rotateleft32(x, y) ^ __builtin_bswap32(x);
  out[32 + i] = __builtin_bitreverse32(x);
  float larger = __builtin_elementwise_maximum(f, g);
  out[64 + i] = __builtin_isnan(larger) ? 1 : as_uint(larger);
  out[96 + i] = *__builtin_align_up(in + i, 16);
#endif
}

// launch filled_memory global=8 local=8
kernel void filled_memory(PARAMETERS) {
  size_t i = get_global_id(0);
  uint few[9] = {0}, many[400] = {0};
  uchar odd[1031] = {0};
  int ones[300] = {[0 ... 299] = -1};
  few[in[i] % 9] = many[in[i] % 400] = odd[in[i] % 1031] = ones[i] = 5;
  out[i] = few[i] + many[399 - i] + odd[1030 - i] + ones[299 - i] +
           many[in[i] % 400];
}

// launch linked_ring global=256 local=16
#ifndef REFERENCE
struct Node { global struct Node *next; uint value; };
global struct Node ring[2] = {{ring + 1, 3}, {ring, 5}};
#endif
kernel void linked_ring(PARAMETERS) {
  size_t i = get_global_id(0);
#ifdef REFERENCE
  out[i] = i % 2 ? 3 : 5;
#else
  out[i] = ring[i % 2].next->value;
#endif
}
