// Integer functions, with cl_khr_extended_bit_ops and
// cl_khr_integer_dot_product. Arithmetic that may wrap is done unsigned.
//
// libclc supplies abs, add_sat, sub_sat, hadd, clz, ctz, popcount, rotate, and
// mul_hi of signed longs.

#include "Builtins/Generic.h"

#define DEFINE_INTEGER(T, S, N)                                                \
  HELPER UNSIGNED(S, N) bitsOf(T x) { return AS(UNSIGNED(S, N), x); }          \
  HELPER T wrappingAdd(T x, T y) {                                             \
    return AS(T, (UNSIGNED(S, N))(bitsOf(x) + bitsOf(y)));                     \
  }                                                                            \
  BUILTIN T max(T x, T y) { return __builtin_elementwise_max(x, y); }          \
  BUILTIN T min(T x, T y) { return __builtin_elementwise_min(x, y); }          \
  BUILTIN T clamp(T x, T low, T high) { return min(max(x, low), high); }       \
  BUILTIN UNSIGNED(S, N) abs_diff(T x, T y) {                                  \
    return bitsOf(max(x, y)) - bitsOf(min(x, y));                              \
  }                                                                            \
  BUILTIN T rhadd(T x, T y) { return (x | y) - ((x ^ y) >> 1); }               \
  BUILTIN T mad_hi(T x, T y, T z) { return wrappingAdd(mul_hi(x, y), z); }
FOR_EACH(INTEGERS, WIDTHS, DEFINE_INTEGER)

// A product and a sum of these types always fit in the wider type.
#define DEFINE_WIDENING(T, S, N)                                               \
  HELPER WIDER(S, N) widen(T x) { return CONVERT(WIDER(S, N), N, x); }         \
  BUILTIN T mul_hi(T x, T y) {                                                 \
    return CONVERT(T, N, (widen(x) * widen(y)) >> BITS(S));                    \
  }                                                                            \
  BUILTIN T mad_sat(T x, T y, T z) {                                           \
    WIDER(S, N) exact = widen(x) * widen(y) + widen(z);                        \
    return CONVERT(T, N,                                                       \
                   clamp(exact, widen((T)LEAST(S)), widen((T)GREATEST(S))));   \
  }                                                                            \
  BUILTIN WIDER(S, N) upsample(T high, UNSIGNED(S, N) low) {                   \
    return widen(high) << BITS(S) | CONVERT(WIDER(S, N), N, low);              \
  }
FOR_EACH(INTEGERS_UP_TO_32, WIDTHS, DEFINE_WIDENING)

// SIMD units multiply 32-bit halves at most.
#define DEFINE_64_BIT(L, U)                                                    \
  BUILTIN U mul_hi(U x, U y) {                                                 \
    U half0 = (U)UINT_MAX;                                                     \
    U x0 = x & half0, x1 = x >> 32, y0 = y & half0, y1 = y >> 32;              \
    U middle = x1 * y0 + (x0 * y0 >> 32);                                      \
    U carry = x0 * y1 + (middle & half0);                                      \
    return x1 * y1 + (middle >> 32) + (carry >> 32);                           \
  }                                                                            \
  BUILTIN U mad_sat(U x, U y, U z) {                                           \
    return mul_hi(x, y) == (U)0 ? add_sat(x * y, z) : (U)ULONG_MAX;            \
  }                                                                            \
  BUILTIN L mad_sat(L x, L y, L z) {                                           \
    U low = bitsOf(x) * bitsOf(y) + bitsOf(z);                                 \
    L high = mul_hi(x, y) + (z >> 63) + (low < bitsOf(z) ? (L)1 : (L)0);       \
    return high == AS(L, low) >> 63 ? AS(L, low) : high >> 63 ^ (L)LONG_MAX;   \
  }
#define DEFINE_LONG(T, S, N) DEFINE_64_BIT(T, u##T)
WIDTHS(long, DEFINE_LONG)

// The result for operands beyond 24 bits is the implementation's choice.
#define DEFINE_24_BIT(T, S, N)                                                 \
  BUILTIN T mul24(T x, T y) { return AS(T, bitsOf(x) * bitsOf(y)); }           \
  BUILTIN T mad24(T x, T y, T z) { return wrappingAdd(mul24(x, y), z); }
FOR_EACH(INTEGERS_32, WIDTHS, DEFINE_24_BIT)

// Shifts wrap their count, so a field of no bits needs its own case.
#define DEFINE_BIT_FIELDS(T, S, N)                                             \
  BUILTIN T bit_reverse(T x) { return __builtin_elementwise_bitreverse(x); }   \
  BUILTIN T bitfield_insert(T base, T insert, uint offset, uint count) {       \
    S mask = count ? ULONG_MAX >> (64 - count) << offset : 0;                  \
    return (base & (T)(S)~mask) | (insert << (S)offset & (T)mask);             \
  }                                                                            \
  DEFINE_EXTRACT(T, S, SIGNED(S, N), signed)                                   \
  DEFINE_EXTRACT(T, S, UNSIGNED(S, N), unsigned)
#define DEFINE_EXTRACT(T, S, R, Sign)                                          \
  BUILTIN R bitfield_extract_##Sign(T base, uint offset, uint count) {         \
    R top = AS(R, base) << (S)(BITS(S) - offset - count);                      \
    return count ? (R)(top >> (S)(BITS(S) - count)) : (R)0;                    \
  }
FOR_EACH(INTEGERS, WIDTHS, DEFINE_BIT_FIELDS)

#define DEFINE_DOT(R, A, B, Signs)                                             \
  BUILTIN R dot(A a, B b) {                                                    \
    int4 products = CONVERT(int4, 4, a) * CONVERT(int4, 4, b);                 \
    return products.x + products.y + products.z + products.w;                  \
  }                                                                            \
  BUILTIN R dot_acc_sat(A a, B b, R sum) { return add_sat(dot(a, b), sum); }   \
  BUILTIN R dot_4x8packed_##Signs##_##R(uint a, uint b) {                      \
    return dot(AS(A, a), AS(B, b));                                            \
  }                                                                            \
  BUILTIN R dot_acc_sat_4x8packed_##Signs##_##R(uint a, uint b, R sum) {       \
    return dot_acc_sat(AS(A, a), AS(B, b), sum);                               \
  }
DEFINE_DOT(uint, uchar4, uchar4, uu)
DEFINE_DOT(int, char4, char4, ss)
DEFINE_DOT(int, uchar4, char4, us)
DEFINE_DOT(int, char4, uchar4, su)
