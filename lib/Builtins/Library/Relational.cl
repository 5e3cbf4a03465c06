// Relational functions and shuffles. The language's comparisons already give 1
// for a scalar and -1 for a vector's element, as these must.

#include "Builtins/Generic.h"

#define SMALLEST_NORMAL(S)                                                     \
  (S)(sizeof(S) == 8 ? DBL_MIN : sizeof(S) == 4 ? FLT_MIN : HALF_MIN)

#define DEFINE_TESTS(T, S, N, R)                                               \
  HELPER T magnitude(T x) { return __builtin_elementwise_abs(x); }             \
  BUILTIN R isequal(T x, T y) { return x == y; }                               \
  BUILTIN R isnotequal(T x, T y) { return x != y; }                            \
  BUILTIN R isgreater(T x, T y) { return x > y; }                              \
  BUILTIN R isgreaterequal(T x, T y) { return x >= y; }                        \
  BUILTIN R isless(T x, T y) { return x < y; }                                 \
  BUILTIN R islessequal(T x, T y) { return x <= y; }                           \
  BUILTIN R islessgreater(T x, T y) { return (x < y) | (x > y); }              \
  BUILTIN R isordered(T x, T y) { return (x == x) & (y == y); }                \
  BUILTIN R isunordered(T x, T y) { return (x != x) | (y != y); }              \
  BUILTIN R isnan(T x) { return x != x; }                                      \
  BUILTIN R isinf(T x) { return magnitude(x) == GREATEST(S); }                 \
  BUILTIN R isfinite(T x) { return magnitude(x) < GREATEST(S); }               \
  BUILTIN R isnormal(T x) {                                                    \
    return isfinite(x) & (magnitude(x) >= SMALLEST_NORMAL(S));                 \
  }                                                                            \
  BUILTIN R signbit(T x) { return AS(SIGNED(S, N), x) < (SIGNED(S, N))0; }
#define DEFINE_FLOAT_TESTS(T, S, N)                                            \
  DEFINE_TESTS(T, S, N, IF_SCALAR(N, int, SIGNED(S, N)))
FOR_EACH(FLOATS, WIDTHS, DEFINE_FLOAT_TESTS)

#define DEFINE_VOTE(T, S, N, Name, Operator)                                   \
  BUILTIN int Name(T x) {                                                      \
    S bits = ELEMENT(x, N, 0);                                                 \
    FOR_ELEMENTS(i, N) bits = bits Operator ELEMENT(x, N, i);                  \
    return bits < 0;                                                           \
  }
FOR_EACH(SIGNED_INTEGERS, WIDTHS, DEFINE_VOTE, any, |)
FOR_EACH(SIGNED_INTEGERS, WIDTHS, DEFINE_VOTE, all, &)

#define DEFINE_SELECT(T, S, N)                                                 \
  BUILTIN T select(T a, T b, SIGNED(S, N) c) { return c ? b : a; }             \
  BUILTIN T select(T a, T b, UNSIGNED(S, N) c) {                               \
    return select(a, b, AS(SIGNED(S, N), c));                                  \
  }                                                                            \
  BUILTIN T bitselect(T a, T b, T c) {                                         \
    typedef UNSIGNED(S, N) Bits;                                               \
    Bits mask = AS(Bits, c);                                                   \
    return AS(T, (Bits)((AS(Bits, a) & ~mask) | (AS(Bits, b) & mask)));        \
  }
FOR_EACH(NUMBERS, WIDTHS, DEFINE_SELECT)

// N is the width of the result, and M that of the inputs. Each bit of an index
// halves the candidates, so that nothing is looked up by value.
#define DEFINE_SHUFFLE(T, S, N, M)                                             \
  BUILTIN T shuffle(S##M x, UNSIGNED(S, N) mask) {                             \
    typedef UNSIGNED(S, N) Mask;                                               \
    T left[M];                                                                 \
    FOR_ELEMENTS(i, M) left[i] = (T)x[i];                                      \
    FOR_ELEMENTS(level, 4) FOR_ELEMENTS(i, M) {                                \
      int bit = M / 2 >> level;                                                \
      if (i < bit)                                                             \
        left[i] = (mask & (Mask)bit) == (Mask)0 ? left[i] : left[i + bit];     \
    }                                                                          \
    return left[0];                                                            \
  }                                                                            \
  BUILTIN T shuffle2(S##M x, S##M y, UNSIGNED(S, N) mask) {                    \
    typedef UNSIGNED(S, N) Mask;                                               \
    return (mask & (Mask)M) == (Mask)0 ? shuffle(x, mask) : shuffle(y, mask);  \
  }
FOR_EACH(NUMBERS, EVEN_VECTORS, DEFINE_SHUFFLE, 2)
FOR_EACH(NUMBERS, EVEN_VECTORS, DEFINE_SHUFFLE, 4)
FOR_EACH(NUMBERS, EVEN_VECTORS, DEFINE_SHUFFLE, 8)
FOR_EACH(NUMBERS, EVEN_VECTORS, DEFINE_SHUFFLE, 16)
