// Reading and changing a number's exponent, denormals included.

#ifndef OCLC_BUILTINS_MATH_EXPONENT_H
#define OCLC_BUILTINS_MATH_EXPONENT_H

#include "Builtins/Math/AVX512.h"

HELPER bool isDenormalOrZero(real x) {
  return __builtin_elementwise_abs(x) < LEAST_NORMAL;
}

HELPER bool isFiniteNonZero(real x) {
  real size = __builtin_elementwise_abs(x);
  return size > 0 && size < INFINITY;
}

HELPER int biasedExponent(real x) {
  return (uint)(bitsOf(x) >> FRACTION_BITS) & (2 * BIAS + 1);
}

HELPER bool isNormal(real x) { return biasedExponent(x) - 1u < 2 * BIAS; }

HELPER word normalisedBits(real x) {
  return bitsOf(isDenormalOrZero(x) ? x * INTEGRAL : x);
}

/// The e of a finite, non-zero x = m 2^e with 1 <= |m| < 2.
HELPER int exponentOf(real x) {
  if (__oclc_has_avx512())
    return hardwareExponent(x);
  int field = biasedExponent(fromBits(normalisedBits(x)));
  return field - (isDenormalOrZero(x) ? BIAS + FRACTION_BITS : BIAS);
}

/// The m of a finite, non-zero x = m 2^e with 1/2 <= |m| < 1.
HELPER real mantissaOf(real x) {
  if (__oclc_has_avx512())
    return hardwareScale(x, -1 - hardwareExponent(x));
  return fromBits((normalisedBits(x) & ~EXPONENT_MASK) | bitsOf(0.5f));
}

HELPER int nearestNormalExponent(int n) {
  return __builtin_elementwise_min(__builtin_elementwise_max(n, 1 - BIAS),
                                   BIAS);
}

/// x 2^n, rounded once: the last factor takes as much of n as it can, so if an
/// earlier product is inexact, the result is zero or infinite anyway.
HELPER real timesPowerOfTwo(real x, int n) {
  if (__oclc_has_avx512())
    return hardwareScale(x, n);
  int last = nearestNormalExponent(n);
  if (RARELY(last != n)) {
    int middle = nearestNormalExponent(n - last);
    int first = nearestNormalExponent(n - last - middle);
    x = x * powerOfTwo(first) * powerOfTwo(middle);
  }
  return x * powerOfTwo(last);
}

#endif
