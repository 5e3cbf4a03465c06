// ilogb, logb, ldexp and frexp.

#include "Builtins/Math/Exponent.h"

// FP_ILOGBNAN is INT_MAX, which is also the result for infinities.
BUILTIN int ilogb(real x) {
  if (__oclc_has_avx512()) {
    real exponent = atLeast(hardwareExponent(x), FP_ILOGB0);
    return exponent <= BIAS ? (int)exponent : INT_MAX;
  }
  int exponent = exponentOf(x), special = x == 0 ? FP_ILOGB0 : INT_MAX;
  return isFiniteNonZero(x) ? exponent : special;
}

BUILTIN real logb(real x) {
  if (__oclc_has_avx512())
    return hardwareExponent(x);
  return choose(isFiniteNonZero(x), exponentOf(x), x == 0 ? -INFINITY : x * x);
}

BUILTIN real ldexp(real x, int n) { return timesPowerOfTwo(x, n); }

#define DEFINE_FREXP(Space, T, N)                                              \
  BUILTIN T frexp(T x, Space int##N *exponent) {                               \
    int##N e;                                                                  \
    FOR_ELEMENTS(i, N) {                                                       \
      real v = ELEMENT(x, N, i);                                               \
      ELEMENT(e, N, i) = exponentOf(isFiniteNonZero(v) ? v : 0.5f) + 1;        \
      ELEMENT(x, N, i) = choose(isFiniteNonZero(v), mantissaOf(v), v);         \
    }                                                                          \
    *exponent = e;                                                             \
    return x;                                                                  \
  }
FOR_OUTPUT_POINTERS(DEFINE_FREXP)
