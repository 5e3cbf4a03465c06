// Geometric functions.

#include "Builtins/Generic.h"

#pragma OPENCL FP_CONTRACT ON

#define UP_TO_FOUR(S, ...) SCALAR(S, __VA_ARGS__) SHORT_VECTORS(S, __VA_ARGS__)

#define DEFINE_DOT(T, S, N)                                                    \
  BUILTIN S dot(T p, T q) {                                                    \
    S sum = -0.0f;                                                             \
    FOR_ELEMENTS(i, N) sum = ELEMENT(p, N, i) * ELEMENT(q, N, i) + sum;        \
    return sum;                                                                \
  }
FOR_EACH(FLOATS, UP_TO_FOUR, DEFINE_DOT)

#define DEFINE_SCALAR(T, S, N)                                                 \
  BUILTIN T length(T p) { return fabs(p); }                                    \
  BUILTIN T distance(T p, T q) { return fabs(p - q); }                         \
  BUILTIN T normalize(T p) { return p == p ? sign(p) : p; }                    \
  BUILTIN S##3 cross(S##3 p, S##3 q) { return p.yzx * q.zxy - p.zxy * q.yzx; } \
  BUILTIN S##4 cross(S##4 p, S##4 q) { return (S##4)(cross(p.xyz, q.xyz), 0); }
FOR_EACH(FLOATS, SCALAR, DEFINE_SCALAR)

// A sum of squares is safe if it is finite, and so far above the denormals that
// their rounding does not matter. Scaling makes any other finite vector's safe.
// Down is no smaller than it must be, or normalize would lose small elements.
#define DEFINE_SCALING(S, LeastSafe, Up, Down)                                 \
  HELPER bool isUnsafe(S sum) { return (sum < LeastSafe) | isinf(sum); }       \
  HELPER S scaleFor(S sum) { return sum < 1 ? Up : Down; }                     \
  HELPER S unscaleFor(S sum) { return sum < 1 ? 1 / Up : 1 / Down; }
DEFINE_SCALING(float, 0x1p-110f, 0x1p100f, 0x1p-65f)
DEFINE_SCALING(double, 0x1p-1000, 0x1p600, 0x1p-513)

#define DEFINE_LENGTH(T, S, N)                                                 \
  BUILTIN S length(T p) {                                                      \
    S sum = dot(p, p), unscale = 1;                                            \
    if (__builtin_expect(isUnsafe(sum), 0)) {                                  \
      p *= scaleFor(sum);                                                      \
      unscale = unscaleFor(sum);                                               \
      sum = dot(p, p);                                                         \
    }                                                                          \
    return sqrt(sum) * unscale;                                                \
  }                                                                            \
  BUILTIN S distance(T p, T q) { return length(p - q); }                       \
  BUILTIN T normalize(T p) {                                                   \
    S sum = dot(p, p);                                                         \
    if (__builtin_expect(isUnsafe(sum), 0)) {                                  \
      p *= scaleFor(sum);                                                      \
      if (isinf(dot(p, p)))                                                    \
        p = copysign(isinf(p) ? (T)1 : (T)0, p);                               \
      sum = dot(p, p);                                                         \
      sum = sum == 0 ? 1 : sum;                                                \
    }                                                                          \
    return p * rsqrt(sum);                                                     \
  }
FOR_EACH(FLOAT_AND_DOUBLE, SHORT_VECTORS, DEFINE_LENGTH)

#define DEFINE_HALF_LENGTH(T, S, N)                                            \
  BUILTIN S length(T p) { return length(convert_float##N(p)); }                \
  BUILTIN S distance(T p, T q) {                                               \
    return distance(convert_float##N(p), convert_float##N(q));                 \
  }                                                                            \
  BUILTIN T normalize(T p) {                                                   \
    return convert_##T(normalize(convert_float##N(p)));                        \
  }
FOR_EACH(HALF, SHORT_VECTORS, DEFINE_HALF_LENGTH)

#define DEFINE_FAST(T, S, N)                                                   \
  BUILTIN S fast_length(T p) { return half_sqrt(dot(p, p)); }                  \
  BUILTIN S fast_distance(T p, T q) { return fast_length(p - q); }             \
  BUILTIN T fast_normalize(T p) {                                              \
    S sum = dot(p, p);                                                         \
    S factor = half_rsqrt(sum);                                                \
    return p * (sum < FLT_MIN ? 1 : factor);                                   \
  }
FOR_EACH(FLOAT, UP_TO_FOUR, DEFINE_FAST)
