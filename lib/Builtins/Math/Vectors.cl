// The vector overloads of the math functions that are written for scalars.

#include "Builtins/Math/Overloads.h"

#define DEFINE_VECTORS(S, ...)                                                 \
  UNARY_FUNCTIONS(DEFINE_UNARY_VECTORS, S)                                     \
  BINARY_FUNCTIONS(DEFINE_BINARY_VECTORS, S, S)                                \
  FUNCTIONS_OF_REAL_AND_INT(DEFINE_BINARY_VECTORS, S, int)
FLOAT_AND_DOUBLE(DEFINE_VECTORS)

#define DEFINE_ILOGB(T, S, N)                                                  \
  BUILTIN int##N ilogb(T x) {                                                  \
    int##N result;                                                             \
    FOR_ELEMENTS(i, N) result[i] = ilogb(x[i]);                                \
    return result;                                                             \
  }
FOR_EACH(FLOAT_AND_DOUBLE, VECTORS, DEFINE_ILOGB)

// The linker picks this for an exponent that is a small, constant integer.
#define DEFINE_WHOLE_POWER(T, S, N)                                            \
  BUILTIN T __oclc_whole_pow(T x, T y);                                        \
  BUILTIN T __oclc_whole_pow(T x, T y) { return pown(x, CONVERT(int##N, N, y)); }
FOR_EACH(FLOATS, WIDTHS, DEFINE_WHOLE_POWER)

#define DEFINE_SCALAR_OPERANDS(T, S, N)                                        \
  BUILTIN T fmax(T x, S y) { return fmax(x, (T)y); }                           \
  BUILTIN T fmin(T x, S y) { return fmin(x, (T)y); }                           \
  BUILTIN T ldexp(T x, int n) { return ldexp(x, (int##N)n); }
FOR_EACH(FLOATS, VECTORS, DEFINE_SCALAR_OPERANDS)
