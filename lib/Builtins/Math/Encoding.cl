// The math functions whose one body serves half, float and double at all
// widths.

#include "Builtins/Math/Overloads.h"

#define DEFINE_ENCODING(T, S, N)                                               \
  HELPER T belowOne(T ofType) {                                                \
    return (T)AS(S, (UNSIGNED(S, ))(AS(UNSIGNED(S, ), (S)1) - 1));             \
  }                                                                            \
  BUILTIN T nan(UNSIGNED(S, N) code) {                                         \
    return AS(T, (UNSIGNED(S, N))(code | AS(UNSIGNED(S, N), (T)(S)NAN)));      \
  }                                                                            \
  /* Neighbours differ by one in their bits. Zero takes the sign of y. */      \
  BUILTIN T nextafter(T x, T y) {                                              \
    typedef UNSIGNED(S, N) Bits;                                               \
    Bits bits = AS(Bits, x == (T)0 ? copysign((T)0, y) : x), one = (Bits)1;    \
    T outer = AS(T, (Bits)(bits + one)), inner = AS(T, (Bits)(bits - one));    \
    T next = (x < y && x < (T)0) || (x > y && x > (T)0) ? inner : outer;       \
    return x < y || x > y ? next : x == y ? y : x + y;                         \
  }
FOR_EACH(FLOATS, WIDTHS, DEFINE_ENCODING)

#define DEFINE_TWO_RESULTS(Space, T, N)                                        \
  BUILTIN T modf(T x, Space T *whole) {                                        \
    T truncated = trunc(x);                                                    \
    *whole = truncated;                                                        \
    return copysign(truncated == x ? (T)0 : x - truncated, x);                 \
  }                                                                            \
  BUILTIN T fract(T x, Space T *whole) {                                       \
    T below = floor(x), part = x - below;                                      \
    *whole = below;                                                            \
    part = part > belowOne(x) ? belowOne(x) : part;                            \
    return x == (T)0 || fabs(x) == (T)INFINITY ? copysign((T)0, x) : part;     \
  }                                                                            \
  BUILTIN T sincos(T x, Space T *cosine) {                                     \
    *cosine = cos(x);                                                          \
    return sin(x);                                                             \
  }
FOR_EACH(FLOATS, WIDTHS, IN_WRITABLE_SPACES, DEFINE_TWO_RESULTS)
