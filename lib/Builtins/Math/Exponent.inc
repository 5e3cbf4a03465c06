// ilogb, logb, ldexp and frexp.

#include "Builtins/Math/Exponent.h"

// FP_ILOGBNAN is INT_MAX, which is also the result for infinities.
BUILTIN int ilogb(real x) {
  if (__oclc_has_avx512()) {
    real exponent = atLeast(hardwareExponent(x), FP_ILOGB0);
    return exponent <= BIAS ? (int)exponent : INT_MAX;
  }
  int exponent = biasedExponent(x) - BIAS;
  if (RARELY(!isNormal(x))) {
    int special = x == 0 ? FP_ILOGB0 : INT_MAX;
    exponent = isFiniteNonZero(x) ? exponentOf(x) : special;
  }
  return exponent;
}

BUILTIN real logb(real x) {
  if (__oclc_has_avx512())
    return hardwareExponent(x);
  real exponent = biasedExponent(x) - BIAS;
  if (RARELY(!isNormal(x)))
    exponent =
        choose(isFiniteNonZero(x), exponentOf(x), x == 0 ? -INFINITY : x * x);
  return exponent;
}

BUILTIN real ldexp(real x, int n) { return timesPowerOfTwo(x, n); }

HELPER real splitExponent(real x, private int *exponent) {
  if (__oclc_has_avx512() || RARELY(!isNormal(x))) {
    *exponent = exponentOf(isFiniteNonZero(x) ? x : 0.5f) + 1;
    return choose(isFiniteNonZero(x), mantissaOf(x), x);
  }
  *exponent = biasedExponent(x) - BIAS + 1;
  return fromBits((bitsOf(x) & ~EXPONENT_MASK) | bitsOf(0.5f));
}

#define DEFINE_FREXP(Space, T, N)                                              \
  BUILTIN T frexp(T x, Space int##N *exponent) {                               \
    int##N e;                                                                  \
    FOR_ELEMENTS(i, N) {                                                       \
      int one;                                                                 \
      ELEMENT(x, N, i) = splitExponent(ELEMENT(x, N, i), &one);                \
      ELEMENT(e, N, i) = one;                                                  \
    }                                                                          \
    *exponent = e;                                                             \
    return x;                                                                  \
  }
FOR_OUTPUT_POINTERS(DEFINE_FREXP)
