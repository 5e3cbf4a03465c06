// Reduction of an angle of any size by multiples of pi/2, after Payne and
// Hanek.

#ifndef OCLC_BUILTINS_MATH_HUGEANGLE_H
#define OCLC_BUILTINS_MATH_HUGEANGLE_H

#include "Builtins/Generic.h"

/// 2/pi in base 2^24, with two digits before the point.
static constant int TwoOverPi[] = {
    0,        0,        0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd,
    0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb, 0xc561b7, 0x246e3a,
    0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8,
    0x8235f5, 0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353,
    0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11,
    0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
    0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f,
    0x8d5d08, 0x560330};

/// An angle as quadrant pi/2 + rest. Only the quadrant's low two bits count.
typedef struct {
  ulong quadrant;
  double rest;
} Quadrants;

/// For |x| >= 64; an infinity gives a NaN.
///
/// This is long multiplication of x's three digits by those of 2/pi, from the
/// first column that is not a multiple of 4. A column is exact in a double, and
/// so is the running sum for as long as it cancels. No double comes within
/// 2^-62 of a multiple of pi/2, so seven columns are enough.
HELPER Quadrants splitQuadrants(double x) {
  ulong bits = as_ulong(x);
  int field = bits >> 52 & 0x7ff;
  int first = (uint)(field - 1075 + 46) / 24;
  double weight = as_double((ulong)(field - 52 - 24 * (first - 1)) << 52);
  weight = __builtin_elementwise_copysign(weight, x);
  double top = (int)(bits >> 48 & 0xf) + 0x10;
  double middle = (int)(bits >> 24 & 0xffffff), bottom = (int)(bits & 0xffffff);

  ulong quadrant = 0;
  double high = x - x, low = 0, next = 0, afterNext = 0;
#pragma nounroll
  for (int i = 0; i < 9; ++i) {
    double digit = TwoOverPi[first + i];
    double column = (next + top * digit) * weight;
    next = afterNext + middle * digit;
    afterNext = bottom * digit;
    if (i < 2)
      continue;
    double sum = high + column;
    low += (high - sum) + column;
    double rounded = sum + 0x1.8p52;
    quadrant += as_ulong(rounded);
    high = sum - (rounded - 0x1.8p52);
    weight *= 0x1p-24;
  }
  double small = low * M_PI_2 + high * 6.123233995736766e-17;
  return (Quadrants){quadrant, __builtin_elementwise_fma(high, M_PI_2, small)};
}

#endif
