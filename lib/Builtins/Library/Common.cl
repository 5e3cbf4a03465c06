// Common functions.

#include "Builtins/Generic.h"

#pragma OPENCL FP_CONTRACT ON

#define DEFINE_COMMON(T, S, N)                                                 \
  BUILTIN T clamp(T x, T low, T high) {                                        \
    return __builtin_elementwise_minnum(__builtin_elementwise_maxnum(x, low),  \
                                        high);                                 \
  }                                                                            \
  BUILTIN T degrees(T x) { return x * (S)(180 / M_PI); }                       \
  BUILTIN T radians(T x) { return x * (S)(M_PI / 180); }                       \
  BUILTIN T max(T x, T y) { return x < y ? y : x; }                            \
  BUILTIN T min(T x, T y) { return y < x ? y : x; }                            \
  BUILTIN T mix(T x, T y, T a) { return x + (y - x) * a; }                     \
  BUILTIN T step(T edge, T x) { return x < edge ? (T)0 : (T)1; }               \
  BUILTIN T smoothstep(T edge0, T edge1, T x) {                                \
    T t = clamp((x - edge0) / (edge1 - edge0), (T)0, (T)1);                    \
    return t * t * ((T)3 - (T)2 * t);                                          \
  }                                                                            \
  BUILTIN T sign(T x) {                                                        \
    T unit = __builtin_elementwise_copysign(x == (T)0 ? (T)0 : (T)1, x);       \
    return x == x ? unit : (T)0;                                               \
  }
FOR_EACH(FLOATS, WIDTHS, DEFINE_COMMON)

#define DEFINE_SCALAR_LIMITS(T, S, N)                                          \
  BUILTIN T clamp(T x, S low, S high) { return clamp(x, (T)low, (T)high); }    \
  BUILTIN T max(T x, S y) { return max(x, (T)y); }                             \
  BUILTIN T min(T x, S y) { return min(x, (T)y); }
FOR_EACH(NUMBERS, VECTORS, DEFINE_SCALAR_LIMITS)

#define DEFINE_SCALAR_EDGES(T, S, N)                                           \
  BUILTIN T mix(T x, T y, S a) { return mix(x, y, (T)a); }                     \
  BUILTIN T step(S edge, T x) { return step((T)edge, x); }                     \
  BUILTIN T smoothstep(S edge0, S edge1, T x) {                                \
    return smoothstep((T)edge0, (T)edge1, x);                                  \
  }
FOR_EACH(FLOATS, VECTORS, DEFINE_SCALAR_EDGES)
