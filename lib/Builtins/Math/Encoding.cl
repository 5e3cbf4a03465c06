// The math functions whose one body serves half, float and double at all
// widths.

#include "Builtins/Math/Overloads.h"

#define DEFINE_ENCODING(T, S, N)                                               \
  HELPER T belowOne(T ofType) {                                                \
    return (T)AS(S, (UNSIGNED(S, ))(AS(UNSIGNED(S, ), (S)1) - 1));             \
  }                                                                            \
  /* A GPU has more units for this than for copysign. */                       \
  HELPER T zeroOfInfinity(T x) {                                               \
    typedef UNSIGNED(S, N) Bits;                                               \
    return AS(T, (Bits)(AS(Bits, x) - AS(Bits, (T)(S)INFINITY)));              \
  }                                                                            \
  BUILTIN T nan(UNSIGNED(S, N) code) {                                         \
    return AS(T, (UNSIGNED(S, N))(code | AS(UNSIGNED(S, N), (T)(S)NAN)));      \
  }                                                                            \
  /* Neighbours differ by one in their bits. Zero takes the sign of y. */      \
  BUILTIN T nextafter(T x, T y) {                                              \
    typedef UNSIGNED(S, N) Bits;                                               \
    T zero = copysign((T)0, y);                                                \
    Bits bits = AS(Bits, x == (T)0 ? zero : x), one = (Bits)1;                 \
    T outer = AS(T, (Bits)(bits + one)), inner = AS(T, (Bits)(bits - one));    \
    T up = x<(T)0 ? inner : outer, down = x>(T) 0 ? inner : outer,             \
      sum = x + y;                                                             \
    T unmoved = x == y ? y : sum, notUp = x > y ? down : unmoved;              \
    return x < y ? up : notUp;                                                 \
  }
FOR_EACH(FLOATS, WIDTHS, DEFINE_ENCODING)

#define DEFINE_TWO_RESULTS(Space, T, N)                                        \
  BUILTIN T modf(T x, Space T *whole) {                                        \
    T truncated = trunc(x);                                                    \
    *whole = truncated;                                                        \
    return copysign(truncated == x ? (T)0 : x - truncated, x);                 \
  }                                                                            \
  BUILTIN T fract(T x, Space T *whole) {                                       \
    T below = floor(x), most = belowOne(x);                                    \
    *whole = below;                                                            \
    /* Adding zero lets an x of -0 keep its sign. */                           \
    T part = x - (below + (T)0);                                               \
    part = part > most ? most : part;                                          \
    return fabs(x) == (T)INFINITY ? zeroOfInfinity(x) : part;                  \
  }                                                                            \
  BUILTIN T sincos(T x, Space T *cosine) {                                     \
    *cosine = cos(x);                                                          \
    return sin(x);                                                             \
  }
FOR_EACH(FLOATS, WIDTHS, IN_WRITABLE_SPACES, DEFINE_TWO_RESULTS)
