// The functions that trade accuracy for speed: native_, half_, and the
// __oclc_relaxed_ overloads that the linker picks for -cl-fast-relaxed-math.

#include "Builtins/Math/Overloads.h"

BUILTIN float __oclc_rough_divide(float a, float b) {
  return native_divide(a, b);
}
BUILTIN float __oclc_rough_sqrt(float x) { return native_sqrt(x); }
BUILTIN double __oclc_rough_reciprocal(double x) { return 1 / x; }

BUILTIN float native_exp(float x) { return native_exp2(x * M_LOG2E_F); }
BUILTIN float native_exp10(float x) {
  return native_exp2(x * (float)(M_LN10 / M_LN2));
}
BUILTIN float native_log(float x) { return native_log2(x) * M_LN2_F; }
BUILTIN float native_log10(float x) {
  return native_log2(x) * (float)(M_LN2 / M_LN10);
}
BUILTIN float native_powr(float x, float y) {
  return native_exp2(y * native_log2(x));
}
BUILTIN float native_tan(float x) {
  return native_divide(native_sin(x), native_cos(x));
}

DEFINE_UNARY_VECTORS(native_exp, 4, float)
DEFINE_UNARY_VECTORS(native_exp2, 4, float)
DEFINE_UNARY_VECTORS(native_exp10, 4, float)
DEFINE_UNARY_VECTORS(native_log, 4, float)
DEFINE_UNARY_VECTORS(native_log2, 4, float)
DEFINE_UNARY_VECTORS(native_log10, 4, float)
DEFINE_UNARY_VECTORS(native_sin, 4, float)
DEFINE_UNARY_VECTORS(native_cos, 4, float)
DEFINE_UNARY_VECTORS(native_tan, 4, float)
DEFINE_UNARY_VECTORS(native_sqrt, 16, float)
DEFINE_UNARY_VECTORS(native_rsqrt, 16, float)
DEFINE_UNARY_VECTORS(native_recip, 16, float)
DEFINE_UNARY_VECTORS(half_log2, 4, float)
DEFINE_UNARY_VECTORS(half_rsqrt, 16, float)
DEFINE_BINARY_VECTORS(native_divide, 16, float, float)
DEFINE_BINARY_VECTORS(native_powr, 4, float, float)

/// Defines a function that Clang may not have declared.
#define DEFINE(Signature, ...)                                                 \
  BUILTIN Signature;                                                           \
  BUILTIN Signature { return __VA_ARGS__; }

// The half_ functions keep the special values and a relative bound everywhere,
// which a GPU's logarithm and sine do not.
#define DEFINE_HALF_FORMS(T, S, N)                                             \
  DEFINE(T half_exp(T x), native_exp(x))                                       \
  DEFINE(T half_exp2(T x), native_exp2(x))                                     \
  DEFINE(T half_exp10(T x), native_exp10(x))                                   \
  DEFINE(T half_log(T x), half_log2(x) * M_LN2_F) \
  DEFINE(T half_log10(T x), half_log2(x) * (float)(M_LN2 / M_LN10)) \
  DEFINE(T half_powr(T x, T y), native_exp2(half_log2(x) * y)) \
  DEFINE(T half_sin(T x), sin(x))                                              \
  DEFINE(T half_cos(T x), cos(x))                                              \
  DEFINE(T half_tan(T x), tan(x))                                              \
  DEFINE(T half_sqrt(T x), native_sqrt(x))                                     \
  DEFINE(T half_recip(T x), native_recip(x))                                   \
  DEFINE(T half_divide(T x, T y), x / y)
FOR_EACH(FLOAT, WIDTHS, DEFINE_HALF_FORMS)

#define DEFINE_RELAXED(T, S, N)                                                \
  HELPER T relaxedPower(T x, T y, int##N n) {                                  \
    T magnitude = native_powr(fabs(x), y);                                     \
    int##N sign = AS(int##N, x) & n << 31;                                     \
    return AS(T, AS(int##N, magnitude) | sign);               \
  }                                                                            \
  DEFINE(T __oclc_relaxed_exp(T x), native_exp(x))                             \
  DEFINE(T __oclc_relaxed_exp2(T x), native_exp2(x))                           \
  DEFINE(T __oclc_relaxed_exp10(T x), native_exp10(x))                         \
  DEFINE(T __oclc_relaxed_log(T x), native_log(x))                             \
  DEFINE(T __oclc_relaxed_log2(T x), native_log2(x))                           \
  DEFINE(T __oclc_relaxed_sin(T x), native_sin(x))                             \
  DEFINE(T __oclc_relaxed_cos(T x), native_cos(x))                             \
  DEFINE(T __oclc_relaxed_tan(T x), native_tan(x))                             \
  DEFINE(T __oclc_relaxed_powr(T x, T y), native_powr(x, y))                   \
  DEFINE(T __oclc_relaxed_pow(T x, T y),                                       \
         relaxedPower(x, y, CONVERT(int##N, N, fabs(y) < 0x1p24f ? y : (T)0)))
FOR_EACH(FLOAT, WIDTHS, DEFINE_RELAXED)

#define DEFINE_RELAXED_SINCOS(Space, T, N)                                     \
  DEFINE(T __oclc_relaxed_sincos(T x, Space T *cosine),                        \
         *cosine = native_cos(x), native_sin(x))
FOR_EACH(FLOAT, WIDTHS, IN_WRITABLE_SPACES, DEFINE_RELAXED_SINCOS)
