// The math functions in half precision, computed in float. The second rounding
// adds next to nothing to the error, and changes no exact result.

#define REAL float
#define FRACTION_BITS 23
#define BIAS 127
#include "Builtins/Math/Real.h"

#define WIDEN(N, X) CONVERT(float##N, N, X)
#define NARROW(N, X) CONVERT(half##N, N, X)

#define UNARY(Name, Inlined, T, N)                                             \
  BUILTIN T Name(T x) { return NARROW(N, Name(WIDEN(N, x))); }
#define BINARY(Name, Inlined, T, N)                                            \
  BUILTIN T Name(T x, T y) { return NARROW(N, Name(WIDEN(N, x), WIDEN(N, y))); }
#define WITH_INT(Name, Inlined, T, N)                                          \
  BUILTIN T Name(T x, int##N n) { return NARROW(N, Name(WIDEN(N, x), n)); }

#define DEFINE_THROUGH_FLOAT(T, S, N)                                          \
  UNARY_FUNCTIONS(UNARY, T, N)                                                 \
  BASIC_UNARY_FUNCTIONS(UNARY, T, N)                                           \
  BINARY_FUNCTIONS(BINARY, T, N)                                               \
  BASIC_BINARY_FUNCTIONS(BINARY, T, N)                                         \
  FUNCTIONS_OF_REAL_AND_INT(WITH_INT, T, N)                                    \
  BUILTIN int##N ilogb(T x) { return ilogb(WIDEN(N, x)); }                     \
  BUILTIN T mad(T a, T b, T c) {                                               \
    _Pragma("OPENCL FP_CONTRACT ON") return a * b + c;                         \
  }                                                                            \
  /* The product is exact in float. */                                         \
  BUILTIN T fma(T a, T b, T c) {                                               \
    float##N sum = WIDEN(N, a) * WIDEN(N, b), addend = WIDEN(N, c);            \
    FOR_ELEMENTS(i, N)                                                         \
    ELEMENT(sum, N, i) = sumToOdd(ELEMENT(sum, N, i), ELEMENT(addend, N, i));  \
    return NARROW(N, sum);                                                     \
  }
FOR_EACH(HALF, WIDTHS, DEFINE_THROUGH_FLOAT)

#define WITH_INT_RESULT(Space, T, N, Name)                                     \
  BUILTIN T Name(T x, Space int##N *second) {                                  \
    return NARROW(N, Name(WIDEN(N, x), second));                               \
  }
#define DEFINE_INT_RESULTS(Space, T, N)                                        \
  WITH_INT_RESULT(Space, T, N, frexp)                                          \
  WITH_INT_RESULT(Space, T, N, lgamma_r)                                       \
  BUILTIN T remquo(T x, T y, Space int##N *quotient) {                         \
    return NARROW(N, remquo(WIDEN(N, x), WIDEN(N, y), quotient));              \
  }
FOR_EACH(HALF, WIDTHS, IN_WRITABLE_SPACES, DEFINE_INT_RESULTS)
