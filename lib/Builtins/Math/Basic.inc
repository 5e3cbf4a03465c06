// Math functions of a few instructions, as vector code at every width.

#define DEFINE_BASIC(T, S, N, ...)                                             \
  BUILTIN T fabs(T x) { return __builtin_elementwise_abs(x); }                 \
  BUILTIN T ceil(T x) { return __builtin_elementwise_ceil(x); }                \
  BUILTIN T floor(T x) { return __builtin_elementwise_floor(x); }              \
  BUILTIN T trunc(T x) { return __builtin_elementwise_trunc(x); }              \
  BUILTIN T rint(T x) { return __builtin_elementwise_roundeven(x); }           \
  BUILTIN T sqrt(T x) { return __builtin_elementwise_sqrt(x); }                \
  BUILTIN T copysign(T x, T y) {                                               \
    return __builtin_elementwise_copysign(x, y);                               \
  }                                                                            \
  BUILTIN T fmax(T x, T y) { return __builtin_elementwise_maxnum(x, y); }      \
  BUILTIN T fmin(T x, T y) { return __builtin_elementwise_minnum(x, y); }      \
  BUILTIN T fma(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }  \
  BUILTIN T mad(T a, T b, T c) {                                               \
    _Pragma("OPENCL FP_CONTRACT ON") return a * b + c;                         \
  }                                                                            \
  BUILTIN T fdim(T x, T y) { return x <= y ? (T)0 : x - y; }                   \
  BUILTIN T maxmag(T x, T y) {                                                 \
    T a = fabs(x), b = fabs(y), tie = fmax(x, y);                              \
    return a > b ? x : b > a ? y : tie;                                        \
  }                                                                            \
  BUILTIN T minmag(T x, T y) {                                                 \
    T a = fabs(x), b = fabs(y), tie = fmin(x, y);                              \
    return a < b ? x : b < a ? y : tie;                                        \
  }                                                                            \
  /* Adding 1/2 itself would round the number before 1/2 up to 1. */           \
  BUILTIN T round(T x) {                                                       \
    return trunc(x + copysign((T)((2 - EPSILON) / 4), x));                     \
  }
APPLY(WIDTHS, REAL, DEFINE_BASIC)
