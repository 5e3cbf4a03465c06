// A number as 2^exponent (1 + fraction), with a fraction near zero.

#ifndef OCLC_BUILTINS_MATH_BINADE_H
#define OCLC_BUILTINS_MATH_BINADE_H

#include "Builtins/Math/AVX512.h"

typedef struct {
  real exponent, fraction;
} Binade;

/// The logarithm of a zero, an infinity, a NaN or a negative number.
HELPER real logOfSpecial(real x) {
  return x == 0 ? -INFINITY : x > 0 ? x : NAN;
}

/// The bits of x, moved so that the exponent steps at `least` times a power of
/// two, for a `least` between 1/2 and 1.
HELPER word rebase(real x, real least) {
  return bitsOf(x) + (bitsOf(1) - bitsOf(least));
}

/// INTEGRAL plus the exponent field.
HELPER real exponentField(word bits) {
  return fromBits(bits >> FRACTION_BITS | bitsOf(INTEGRAL));
}

/// 1 + fraction lies between sqrt(1/2) and sqrt(2). A special x has its
/// logarithm as the exponent and some finite fraction, or a NaN in either.
HELPER Binade splitBinade(real x) {
  if (__oclc_has_avx512()) {
    real exponent = hardwareExponent(x), mantissa = hardwareMantissa(x);
    bool high = mantissa > (real)M_SQRT2;
    return (Binade){choose(high, exponent + 1, exponent),
                    mad(mantissa, choose(high, 0.5f, 1), (real)-1)};
  }
  real offset = INTEGRAL + BIAS;
  if (RARELY(!isPositiveNormal(x))) {
    offset = x > 0 && x < 1 ? offset + FRACTION_BITS : -logOfSpecial(x);
    x *= INTEGRAL;
  }
  word bits = rebase(x, M_SQRT1_2);
  return (Binade){exponentField(bits) - offset,
                  fromBits((bits & FRACTION_MASK) + bitsOf(M_SQRT1_2)) - 1};
}

#endif
