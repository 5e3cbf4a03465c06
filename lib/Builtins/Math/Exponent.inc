// ilogb, logb, ldexp and frexp.

#include "Builtins/Math/Exponent.h"

// FP_ILOGBNAN is INT_MAX, which is also the result for infinities.
BUILTIN int ilogb(real x) {
  int exponent = exponentOf(x), special = x == 0 ? FP_ILOGB0 : INT_MAX;
  return isFiniteNonZero(x) ? exponent : special;
}

BUILTIN real logb(real x) {
  return choose(isFiniteNonZero(x), exponentOf(x), x == 0 ? -INFINITY : x * x);
}

BUILTIN real ldexp(real x, int n) { return timesPowerOfTwo(x, n); }

#define DEFINE_FREXP(Space, T, N)                                              \
  BUILTIN T frexp(T x, Space int##N *exponent) {                               \
    int##N e;                                                                  \
    FOR_ELEMENTS(i, N) {                                                       \
      real v = ELEMENT(x, N, i);                                               \
      ELEMENT(e, N, i) = (exponentOf(v) + 1) * isFiniteNonZero(v);             \
      ELEMENT(x, N, i) = choose(isFiniteNonZero(v), mantissaOf(v), v);         \
    }                                                                          \
    *exponent = e;                                                             \
    return x;                                                                  \
  }
FOR_OUTPUT_POINTERS(DEFINE_FREXP)
