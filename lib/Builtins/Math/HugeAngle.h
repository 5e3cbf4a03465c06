// Reduction of an angle of any size by multiples of pi/2, after Payne and
// Hanek.

#ifndef OCLC_BUILTINS_MATH_HUGEANGLE_H
#define OCLC_BUILTINS_MATH_HUGEANGLE_H

#include "Builtins/Generic.h"

/// 2/pi in base 2^64, with one digit before the point.
static constant ulong TwoOverPi[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
    0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

/// The 64 bits of that table from bit `start` on.
HELPER ulong bitsOfTwoOverPi(uint start) {
  return __builtin_elementwise_fshl(
      TwoOverPi[start / 64], TwoOverPi[start / 64 + 1], (ulong)start % 64);
}

/// An angle as quadrant pi/2 + rest. Only the quadrant's low two bits count.
typedef struct {
  ulong quadrant;
  double rest;
} Quadrants;

/// For |x| >= 1; an infinity gives a NaN.
///
/// This multiplies x's mantissa by 2/pi, from the first bit that does not add
/// whole turns, and keeps 128 bits of the angle in turns. No double comes
/// within 2^-62 of a multiple of pi/2, so at least 64 of them are significant.
HELPER Quadrants splitQuadrants(double x) {
  typedef unsigned _BitInt(128) Turns;
  ulong bits = as_ulong(x);
  Turns mantissa = (bits & 0xfffffffffffff) | 1UL << 52;
  uint start = (bits >> 52 & 0x7ff) - 1075 + 62;
  Turns turns = (mantissa * bitsOfTwoOverPi(start) << 64) +
                mantissa * bitsOfTwoOverPi(start + 64) +
                (mantissa * bitsOfTwoOverPi(start + 128) >> 64);
  turns = x < 0 ? -turns : turns;

  ulong top = turns >> 64, quadrant = (top + (1UL << 61)) >> 62;
  long whole = top - (quadrant << 62);
  double high = whole;
  double low = (whole - (long)high) + (long)((ulong)turns >> 1) * 0x1p-63;
  double small = low * M_PI_2 + high * 6.123233995736766e-17;
  double rest = __builtin_elementwise_fma(high, M_PI_2, small) * 0x1p-62;
  return (Quadrants){quadrant, rest + (x - x)};
}

/// 2/pi as a sum. A float's product with any term but the last is exact.
static constant double TermsOfTwoOverPi[] = {
    0xa2f983p-24,  0x6e4e44p-48,  0x1529fcp-72,          0x2757d1p-96,
    0xf534ddp-120, 0xc0db62p-144, 0x1.2b32788720840p-145};

/// This looks nothing up by value, so it suits lanes. A sum is rounded only
/// once the terms are below 1/16, too small to cancel against a whole quadrant.
HELPER Quadrants splitQuadrants(float x) {
  double whole = 0x1.8p52, rest = 0;
#pragma nounroll
  for (int i = 0; i < sizeof(TermsOfTwoOverPi) / sizeof(double); ++i) {
    double term = x * TermsOfTwoOverPi[i];
    rest += term - 4 * __builtin_elementwise_roundeven(term / 4);
    double nearest = __builtin_elementwise_roundeven(rest);
    whole += nearest;
    rest -= nearest;
  }
  return (Quadrants){as_ulong(whole), rest * M_PI_2};
}

#endif
