// Explicit conversions. Each pair of types has one helper, which takes the
// rounding mode as a constant; its first argument only names the result's type.

#include "Builtins/Generic.h"

typedef enum { ToNearest, ToZero, Upward, Downward } Rounding;

#define DIGITS(S) (sizeof(S) == 8 ? 53 : sizeof(S) == 4 ? 24 : 11)
/// The bits of an integer type's magnitude, and two to that power.
#define VALUE_BITS(S) (BITS(S) - IS_SIGNED(S))
#define LIMIT(S) (2 * (double)(GREATEST(S) / 2 + 1))

// `redirect` takes the nearest value, and whether it lies above or below the
// exact one. Adding one to its bits moves away from zero, also to infinity.
#define DEFINE_ROUNDING(T, S, N)                                               \
  HELPER T toIntegral(T x, Rounding mode) {                                    \
    return mode == ToNearest  ? __builtin_elementwise_roundeven(x)             \
           : mode == Upward   ? __builtin_elementwise_ceil(x)                  \
           : mode == Downward ? __builtin_elementwise_floor(x)                 \
                              : x;                                             \
  }                                                                            \
  HELPER T redirect(T nearest, SIGNED(S, N) above, SIGNED(S, N) below,         \
                    Rounding mode) {                                           \
    typedef SIGNED(S, N) Bits;                                                 \
    Bits bits = AS(Bits, nearest), up = bits >> (BITS(S) - 1) | (Bits)1;       \
    if (mode == Upward)                                                        \
      bits += below ? up : (Bits)0;                                            \
    if (mode == Downward)                                                      \
      bits -= above ? up : (Bits)0;                                            \
    if (mode == ToZero)                                                        \
      bits -= (bits < (Bits)0 ? below : above) ? (Bits)1 : (Bits)0;            \
    return AS(T, bits);                                                        \
  }
FOR_EACH(FLOATS, WIDTHS, DEFINE_ROUNDING)

#define INTEGER_TO_INTEGER(T, S, N, D)                                         \
  HELPER D##N to(D type, T x, Rounding mode, bool saturate) {                  \
    S low = (long)LEAST(D) > (long)LEAST(S) ? (S)LEAST(D) : LEAST(S);          \
    S high = VALUE_BITS(D) < VALUE_BITS(S) ? (S)GREATEST(D) : GREATEST(S);     \
    if (saturate)                                                              \
      x = __builtin_elementwise_min(__builtin_elementwise_max(x, (T)low),      \
                                    (T)high);                                  \
    return CONVERT(D##N, N, x);                                                \
  }

// `high` is the greatest value of S that D can hold.
#define FLOAT_TO_INTEGER(T, S, N, D)                                           \
  HELPER D##N to(D type, T x, Rounding mode, bool saturate) {                  \
    x = toIntegral(x, mode);                                                   \
    if (!saturate)                                                             \
      return CONVERT(D##N, N, x);                                              \
    bool exact = VALUE_BITS(D) <= DIGITS(S);                                   \
    S high = exact ? (S)GREATEST(D) : LIMIT(D) - LIMIT(D) / (1L << DIGITS(S)); \
    T y = x > (T)LEAST(D) ? x : (T)LEAST(D);                                   \
    y = y < (T)high ? y : (T)high;                                             \
    if (IS_SIGNED(D))                                                          \
      y = x == x ? y : (T)0;                                                   \
    D##N result = CONVERT(D##N, N, y);                                         \
    return exact ? result                                                      \
                 : CHOOSE(D, N, x > (T)high, (D##N)GREATEST(D), result);       \
  }

#define HALF_TO_INTEGER(T, S, N, D)                                            \
  HELPER D##N to(D type, T x, Rounding mode, bool saturate) {                  \
    return to(type, CONVERT(float##N, N, x), mode, saturate);                  \
  }

// With the first bit that does not fit cleared, a magnitude converts to its
// truncated value.
#define INTEGER_TO_FLOAT(T, S, N, D)                                           \
  HELPER D##N to(D type, T x, Rounding mode, bool saturate) {                  \
    typedef UNSIGNED(S, N) Size;                                               \
    typedef SIGNED(D, N) Bits;                                                 \
    if (mode == ToNearest || VALUE_BITS(S) <= DIGITS(D))                       \
      return CONVERT(D##N, N, x);                                              \
    Size size = abs(x);                                                        \
    D##N cut = CONVERT(D##N, N, size & ~(size >> DIGITS(D) % BITS(S)));        \
    Bits negative = CONVERT(Bits, N, x < (T)0);                                \
    Bits inexact = CONVERT(Bits, N, CONVERT(Size, N, cut) != size);            \
    Bits away = mode == Upward ? !negative : mode == Downward ? negative : 0;  \
    cut = AS(D##N, AS(Bits, cut) + (away & inexact & 1));                      \
    return negative ? -cut : cut;                                              \
  }

// Rounding twice does no harm: float is exact throughout the range of half.
#define INTEGER_TO_HALF(T, S, N, D)                                            \
  HELPER D##N to(D type, T x, Rounding mode, bool saturate) {                  \
    return to(type, CONVERT(float##N, N, x), mode, saturate);                  \
  }

#define FLOAT_TO_FLOAT(T, S, N, D)                                             \
  HELPER D##N to(D type, T x, Rounding mode, bool saturate) {                  \
    D##N nearest = CONVERT(D##N, N, x);                                        \
    if (sizeof(S) <= sizeof(D))                                                \
      return nearest;                                                          \
    T back = CONVERT(T, N, nearest);                                           \
    return redirect(nearest, CONVERT(SIGNED(D, N), N, back > x), CONVERT(SIGNED(D, N), N, back < x), mode); \
  }

// Few processors do this in one step. A float that is rounded to odd keeps all
// that the second rounding needs.
#define DOUBLE_TO_HALF(T, S, N, D)                                             \
  HELPER D##N to(D type, T x, Rounding mode, bool saturate) {                  \
    float##N cut = to(0.0f, x, ToZero, false);                                 \
    int##N inexact = CONVERT(int##N, N, CONVERT(T, N, cut) != x) & 1;          \
    return to(type, AS(float##N, AS(int##N, cut) | inexact), mode, saturate);  \
  }

#define EXPORT(T, N, D, Suffix, Mode, Saturate)                                \
  BUILTIN D##N convert_##D##N##Suffix(T x) {                                   \
    return to((D)0, x, Mode, Saturate);                                        \
  }
#define EXPORT_MODES(T, S, N, D, Sat, Default, Saturate)                       \
  EXPORT(T, N, D, Sat, Default, Saturate)                                      \
  EXPORT(T, N, D, Sat##_rte, ToNearest, Saturate)                              \
  EXPORT(T, N, D, Sat##_rtz, ToZero, Saturate)                                 \
  EXPORT(T, N, D, Sat##_rtp, Upward, Saturate)                                 \
  EXPORT(T, N, D, Sat##_rtn, Downward, Saturate)

#define DEFINE_TO_INTEGER(D)                                                   \
  FOR_EACH(INTEGERS, WIDTHS, INTEGER_TO_INTEGER, D)                            \
  FOR_EACH(FLOAT_AND_DOUBLE, WIDTHS, FLOAT_TO_INTEGER, D)                      \
  FOR_EACH(HALF, WIDTHS, HALF_TO_INTEGER, D)                                   \
  FOR_EACH(NUMBERS, WIDTHS, EXPORT_MODES, D, , ToZero, false)                  \
  FOR_EACH(NUMBERS, WIDTHS, EXPORT_MODES, D, _sat, ToZero, true)
DEFINE_TO_INTEGER(char)
DEFINE_TO_INTEGER(uchar)
DEFINE_TO_INTEGER(short)
DEFINE_TO_INTEGER(ushort)
DEFINE_TO_INTEGER(int)
DEFINE_TO_INTEGER(uint)
DEFINE_TO_INTEGER(long)
DEFINE_TO_INTEGER(ulong)

#define DEFINE_TO_FLOAT(D, FromDouble, FromInteger)                            \
  FOR_EACH(HALF, WIDTHS, FLOAT_TO_FLOAT, D)                                    \
  FOR_EACH(FLOAT, WIDTHS, FLOAT_TO_FLOAT, D)                                   \
  FOR_EACH(DOUBLE, WIDTHS, FromDouble, D)                                      \
  FOR_EACH(INTEGERS, WIDTHS, FromInteger, D)                                   \
  FOR_EACH(NUMBERS, WIDTHS, EXPORT_MODES, D, , ToNearest, false)
DEFINE_TO_FLOAT(double, FLOAT_TO_FLOAT, INTEGER_TO_FLOAT)
DEFINE_TO_FLOAT(float, FLOAT_TO_FLOAT, INTEGER_TO_FLOAT)
DEFINE_TO_FLOAT(half, DOUBLE_TO_HALF, INTEGER_TO_HALF)
