// The lists of math functions by signature, and the means to derive the vector
// overloads of a function from the scalar one.

#ifndef OCLC_BUILTINS_MATH_OVERLOADS_H
#define OCLC_BUILTINS_MATH_OVERLOADS_H

#include "Builtins/Generic.h"

/// A builtin so long that only small kernels get a copy for each call.
#define LONG_BUILTIN BUILTIN __attribute__((noinline, hot, unused))

// Exact on the CPU. A GPU is up to 2 ulp off, and several times as fast; it may
// take a denormal operand or reciprocal for zero.
BUILTIN float __oclc_rough_divide(float a, float b);
BUILTIN float __oclc_rough_sqrt(float x);
BUILTIN double __oclc_rough_reciprocal(double x);

// M(name, the widest vector for whose elements it is inlined, ...). Wider ones
// call a shared copy, which keeps programs quick to compile.
// clang-format off
#define UNARY_FUNCTIONS(M, ...)                                                \
  M(acos, 1, __VA_ARGS__)   M(acosh, 1, __VA_ARGS__)  M(acospi, 1, __VA_ARGS__) \
  M(asin, 1, __VA_ARGS__)   M(asinh, 1, __VA_ARGS__)  M(asinpi, 1, __VA_ARGS__) \
  M(atan, 1, __VA_ARGS__)   M(atanh, 1, __VA_ARGS__)  M(atanpi, 1, __VA_ARGS__) \
  M(cos, 1, __VA_ARGS__)    M(cosh, 1, __VA_ARGS__)   M(cospi, 1, __VA_ARGS__) \
  M(sin, 1, __VA_ARGS__)    M(sinh, 1, __VA_ARGS__)   M(sinpi, 1, __VA_ARGS__) \
  M(tan, 1, __VA_ARGS__)    M(tanh, 1, __VA_ARGS__)   M(tanpi, 1, __VA_ARGS__) \
  M(exp, 4, __VA_ARGS__)    M(exp2, 4, __VA_ARGS__)   M(exp10, 4, __VA_ARGS__) \
  M(log, 1, __VA_ARGS__)    M(log2, 1, __VA_ARGS__)   M(log10, 1, __VA_ARGS__) \
  M(expm1, 1, __VA_ARGS__)  M(log1p, 1, __VA_ARGS__)  M(logb, 4, __VA_ARGS__)  \
  M(cbrt, 1, __VA_ARGS__)   M(rsqrt, 16, __VA_ARGS__)                          \
  M(erf, 1, __VA_ARGS__)    M(erfc, 16, __VA_ARGS__)                           \
  M(lgamma, 16, __VA_ARGS__) M(tgamma, 16, __VA_ARGS__)
#define BINARY_FUNCTIONS(M, ...)                                               \
  M(atan2, 1, __VA_ARGS__)  M(atan2pi, 1, __VA_ARGS__) M(hypot, 4, __VA_ARGS__) \
  M(fmod, 4, __VA_ARGS__)   M(remainder, 1, __VA_ARGS__)                       \
  M(pow, 16, __VA_ARGS__)   M(powr, 16, __VA_ARGS__)
#define FUNCTIONS_OF_REAL_AND_INT(M, ...)                                      \
  M(ldexp, 16, __VA_ARGS__) M(pown, 16, __VA_ARGS__)  M(rootn, 16, __VA_ARGS__)

// Those of Basic.inc, which is vector code.
#define BASIC_UNARY_FUNCTIONS(M, ...)                                          \
  M(ceil, 16, __VA_ARGS__)  M(floor, 16, __VA_ARGS__) M(trunc, 16, __VA_ARGS__) \
  M(rint, 16, __VA_ARGS__)  M(round, 16, __VA_ARGS__)                          \
  M(fabs, 16, __VA_ARGS__)  M(sqrt, 16, __VA_ARGS__)
#define BASIC_BINARY_FUNCTIONS(M, ...)                                         \
  M(fmax, 16, __VA_ARGS__)  M(maxmag, 16, __VA_ARGS__) M(fdim, 16, __VA_ARGS__) \
  M(fmin, 16, __VA_ARGS__)  M(minmag, 16, __VA_ARGS__)                         \
  M(copysign, 16, __VA_ARGS__)
// clang-format on

/// A width's M that expands Define(address space, T, N) for each space.
#define IN_WRITABLE_SPACES(T, S, N, Define) FOR_WRITABLE_SPACES(Define, T, N)

// A width's M that defines Name on vectors. Elements go to the scalar Name up
// to width Inlined, and beyond it to Shared.
#define UNARY_BY_ELEMENT(T, S, N, Name, Inlined, Shared)                       \
  BUILTIN T Name(T x) {                                                        \
    FOR_ELEMENTS(i, N) x[i] = N <= Inlined ? Name(x[i]) : Shared(x[i]);        \
    return x;                                                                  \
  }
#define BINARY_BY_ELEMENT(T, S, N, Name, Inlined, Shared, Second)              \
  BUILTIN T Name(T x, Second##N y) {                                           \
    FOR_ELEMENTS(i, N)                                                         \
    x[i] = N <= Inlined ? Name(x[i], y[i]) : Shared(x[i], y[i]);               \
    return x;                                                                  \
  }

#define DEFINE_UNARY_VECTORS(Name, Inlined, S)                                 \
  static LONG_BUILTIN S shared_##Name(S x) { return Name(x); }                 \
  VECTORS(S, UNARY_BY_ELEMENT, Name, Inlined, shared_##Name)
#define DEFINE_BINARY_VECTORS(Name, Inlined, S, Second)                        \
  static LONG_BUILTIN S shared_##Name(S x, Second y) { return Name(x, y); }    \
  VECTORS(S, BINARY_BY_ELEMENT, Name, Inlined, shared_##Name, Second)

#endif
