// The C library's math functions, which Clang's `__builtin_` functions call, as
// OpenCL's builtins. A function with two results has a routine for each.

#include "Builtins/Routines/Routine.h"

#define UNARY(Name, T, F)                                                      \
  T ROUTINE(Name##F)(T x) { return Name(x); }
#define BINARY(Name, T, F)                                                     \
  T ROUTINE(Name##F)(T x, T y) { return Name(x, y); }

// clang-format off
#define UNARY_FUNCTIONS(M, ...)                                                \
  M(acos, __VA_ARGS__) M(acosh, __VA_ARGS__) M(asin, __VA_ARGS__)              \
  M(asinh, __VA_ARGS__) M(atan, __VA_ARGS__) M(atanh, __VA_ARGS__)             \
  M(cbrt, __VA_ARGS__) M(cos, __VA_ARGS__) M(cosh, __VA_ARGS__)                \
  M(cospi, __VA_ARGS__) M(erf, __VA_ARGS__) M(erfc, __VA_ARGS__)               \
  M(exp, __VA_ARGS__) M(exp10, __VA_ARGS__) M(exp2, __VA_ARGS__)               \
  M(expm1, __VA_ARGS__) M(lgamma, __VA_ARGS__) M(log, __VA_ARGS__)             \
  M(log10, __VA_ARGS__) M(log1p, __VA_ARGS__) M(log2, __VA_ARGS__)             \
  M(logb, __VA_ARGS__) M(sin, __VA_ARGS__) M(sinh, __VA_ARGS__)                \
  M(sinpi, __VA_ARGS__) M(tan, __VA_ARGS__) M(tanh, __VA_ARGS__)               \
  M(tgamma, __VA_ARGS__)
#define BINARY_FUNCTIONS(M, ...)                                               \
  M(atan2, __VA_ARGS__) M(fdim, __VA_ARGS__) M(fmod, __VA_ARGS__)              \
  M(hypot, __VA_ARGS__) M(nextafter, __VA_ARGS__) M(pow, __VA_ARGS__)          \
  M(remainder, __VA_ARGS__)
// clang-format on

// The pointers are private, since generic ones would need a feature that the
// program may lack.
#define DEFINE_FUNCTIONS(T, F)                                                 \
  UNARY_FUNCTIONS(UNARY, T, F)                                                 \
  BINARY_FUNCTIONS(BINARY, T, F)                                               \
  T ROUTINE(powi##F)(T x, int n) { return pown(x, n); }                        \
  T ROUTINE(ldexp##F)(T x, int n) { return ldexp(x, n); }                      \
  int ROUTINE(ilogb##F)(T x) { return ilogb(x); }                              \
  T ROUTINE(frexp_fraction##F)(T x) {                                          \
    int exponent;                                                              \
    return frexp(x, (private int *)&exponent);                                 \
  }                                                                            \
  int ROUTINE(frexp_exponent##F)(T x) {                                        \
    int exponent;                                                              \
    frexp(x, (private int *)&exponent);                                        \
    return exponent;                                                           \
  }                                                                            \
  T ROUTINE(modf_fraction##F)(T x) {                                           \
    T whole;                                                                   \
    return modf(x, (private T *)&whole);                                       \
  }                                                                            \
  T ROUTINE(trunc##F)(T x) { return trunc(x); }                                \
  int ROUTINE(remquo_quotient##F)(T x, T y) {                                  \
    int quotient;                                                              \
    remquo(x, y, (private int *)&quotient);                                    \
    return quotient;                                                           \
  }

DEFINE_FUNCTIONS(half, f16)
DEFINE_FUNCTIONS(float, f)
DEFINE_FUNCTIONS(double, )

/// P is the type in which a T is passed.
#define DEFINE_VARIANTS(T, P, F)                                               \
  P ROUTINE(scalbn##F)(P x, int n) {                                           \
    return passed(__builtin_ldexp##F(taken(x), n));                            \
  }                                                                            \
  P ROUTINE(scalbln##F)(P x, long n) {                                         \
    return ROUTINE(scalbn##F)(x, n > INT_MAX   ? INT_MAX                       \
                                 : n < INT_MIN ? INT_MIN                       \
                                               : n);                           \
  }                                                                            \
  P ROUTINE(nexttoward##F)(P x, Pair goal) {                                   \
    Quad from = taken(x), to = taken(goal);                                    \
    T end = from < to ? INFINITY : from > to ? -INFINITY : (T)to;              \
    return passed(__builtin_nextafter##F(taken(x), end));                      \
  }

DEFINE_VARIANTS(float, float, f)
DEFINE_VARIANTS(double, double, )
DEFINE_VARIANTS(Quad, Pair, l)
