// fmod, remainder and remquo, which are exact.

/// remquo gives this many low bits of the quotient.
#define QUOTIENT_BITS 7

typedef struct {
  real quotient, rest;
} Division;

/// Divides a >= 0 by b > 0, with a / b <= 2^FRACTION_BITS. The rounded quotient
/// is at most one too large, and either way the rest is representable.
HELPER Division divideShort(real a, real b) {
  real quotient = trunc(a / b);
  real rest = choose(quotient == 0, a, fma(-quotient, b, a));
  bool over = rest < 0;
  return (Division){over ? quotient - 1 : quotient, over ? rest + b : rest};
}

/// Takes multiples of 2^QUOTIENT_BITS b from a until the quotient is short.
RARE_PATH real shortenDividend(real a, real b) {
  if (b == 0 || a == INFINITY)
    return NAN;
  real mantissa = mantissaOf(b);
  while (a > b * INTEGRAL) {
    int exponent = exponentOf(a) + 1 - FRACTION_BITS + QUOTIENT_BITS;
    a = divideShort(a, timesPowerOfTwo(mantissa, exponent)).rest;
  }
  return a;
}

/// Only the low QUOTIENT_BITS of the quotient are right.
HELPER Division divideMagnitudes(real x, real y) {
  real a = fabs(x), b = fabs(y);
  if (RARELY(a > b * INTEGRAL))
    a = shortenDividend(a, b);
  return divideShort(a, b);
}

BUILTIN real fmod(real x, real y) {
  return copysign(divideMagnitudes(x, y).rest, x);
}

/// Rounds the quotient of the magnitudes to nearest, ties to even.
HELPER Division divideToNearest(real x, real y) {
  Division d = divideMagnitudes(x, y);
  real missing = fabs(y) - d.rest;
  bool odd = bitsOf(d.quotient + INTEGRAL) & 1;
  bool tie = d.rest == missing;
  bool up = (d.rest > missing) | (tie & odd);
  return (Division){up ? d.quotient + 1 : d.quotient,
                    flipSign(up ? -missing : d.rest, bitsOf(x))};
}

BUILTIN real remainder(real x, real y) { return divideToNearest(x, y).rest; }

OUT_OF_LINE real2 remainderAndQuotient(real x, real y) {
  Division d = divideToNearest(x, y);
  real period = 1 << QUOTIENT_BITS;
  real low = mad(trunc(d.quotient / period), -period, d.quotient);
  return (real2)(d.rest,
                 choose(low == low, flipSign(low, bitsOf(x) ^ bitsOf(y)), 0));
}

#define DEFINE_REMQUO(Space, T, N)                                             \
  BUILTIN T remquo(T x, T y, Space int##N *quotient) {                         \
    FOR_ELEMENTS(i, N) {                                                       \
      real2 both = remainderAndQuotient(ELEMENT(x, N, i), ELEMENT(y, N, i));   \
      ELEMENT(x, N, i) = both.x;                                               \
      ELEMENT(y, N, i) = both.y;                                               \
    }                                                                          \
    *quotient = CONVERT(int##N, N, y);                                         \
    return x;                                                                  \
  }
FOR_OUTPUT_POINTERS(DEFINE_REMQUO)
