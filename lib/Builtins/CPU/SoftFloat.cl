// What the CPU back end calls in place of instructions that baseline x86-64
// lacks.

#include "Builtins/Generic.h"

// From `whole` on, every number is an integer. Below it, adding `whole` leaves
// no bits for a fraction, so the sum is rounded to the nearest, ties to even.
#define DEFINE_ROUNDING(T, F, Whole)                                           \
  HELPER T nearest(T x) {                                                      \
    T size = __builtin_fabs##F(x);                                             \
    return __builtin_copysign##F(size < Whole ? size + Whole - Whole : size,   \
                                 x);                                           \
  }                                                                            \
  HELPER T down(T x) {                                                         \
    T near = nearest(x);                                                       \
    return near > x ? near - 1 : near;                                         \
  }                                                                            \
  HELPER T inwards(T x) {                                                      \
    return __builtin_copysign##F(down(__builtin_fabs##F(x)), x);               \
  }                                                                            \
  HELPER T up(T x) { return __builtin_copysign##F(down(-x), x); }              \
  HELPER T awayOnTies(T x) {                                                   \
    T cut = inwards(x);                                                        \
    T step = __builtin_fabs##F(x - cut) >= (T)0.5 ? 1 : 0;                     \
    return cut + __builtin_copysign##F(step, x);                               \
  }                                                                            \
  EXPORT(T, rint##F, nearest)                                                  \
  EXPORT(T, floor##F, down)                                                    \
  EXPORT(T, ceil##F, up)                                                       \
  EXPORT(T, trunc##F, inwards)                                                 \
  EXPORT(T, round##F, awayOnTies)

#define EXPORT(T, Name, Helper)                                                \
  T __oclc_soft_##Name(T x);                                                   \
  T __oclc_soft_##Name(T x) { return Helper(x); }

DEFINE_ROUNDING(float, f, 0x1p23f)
DEFINE_ROUNDING(double, , 0x1p52)

float __oclc_soft_extend_half(ushort bits);
float __oclc_soft_extend_half(ushort bits) {
  // In a float's place, the exponent is too small by 127 - 15.
  uint moved = (bits & 0x7fffu) << 13;
  uint size = (bits & 0x7c00) == 0x7c00 ? moved | 0x7f800000
                                        : as_uint(as_float(moved) * 0x1p112f);
  return as_float(size | (bits & 0x8000u) << 16);
}

ushort __oclc_soft_truncate_half(float x);
ushort __oclc_soft_truncate_half(float x) {
  uint size = as_uint(x) & 0x7fffffff;
  uint sign = as_uint(x) >> 16 & 0x8000;
  if (size > 0x7f800000)
    return sign | 0x7e00 | (size >> 13 & 0x3ff);
  if (size >= as_uint(65520.0f))
    return sign | 0x7c00;
  // The unit in the last place of 0.5f is that of a denormal half.
  if (size < as_uint(0x1p-14f))
    return sign | (as_uint(as_float(size) + 0.5f) - as_uint(0.5f));
  uint rounded = size + 0xfff + (size >> 13 & 1);
  return sign | ((rounded >> 13) - (112 << 10));
}

ushort __oclc_soft_truncate_bfloat(float x);
ushort __oclc_soft_truncate_bfloat(float x) {
  uint bits = as_uint(x);
  return (x != x ? bits | 1 << 22 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
