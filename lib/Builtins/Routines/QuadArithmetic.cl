// `long double`, which is binary128, in integer operations: what IEEE 754
// rounds correctly. The conversions also serve 128-bit integers.

#include "Builtins/Routines/Number.h"

/// The sum of c and a number whose bit 255 has the given exponent.
HELPER Number roundedSum(TwoPairs digits, int exponent, bool negative, Number c,
                         bool nan) {
  nan |= c.nan || (exponent > FAR / 2 && isInfinite(c) && negative != c.negative);
  // One bit is left free for a carry.
  int top = MAX(exponent, c.exponent) + 1;
  TwoPairs x = downSticky(digits, top - exponent);
  TwoPairs y = downSticky((TwoPairs){0, c.digits}, top - c.exponent);
  bool subtracts = negative != c.negative, flips = subtracts && less(x, y);
  TwoPairs sum = negatedIf(flips, plus(x, negatedIf(subtracts, y)));
  return normalized(sum, top,
                    isZero(sum) ? negative && c.negative : negative != flips,
                    nan);
}

SHARED Pair ROUTINE(faddl)(Pair x, Pair y) {
  Number a = unpack(x, QUAD);
  return pack(roundedSum((TwoPairs){0, a.digits}, a.exponent, a.negative,
                         unpack(y, QUAD), a.nan),
              QUAD);
}

HELPER bool hasNoProduct(Number a, Number b) {
  return a.nan || b.nan || (isZero(a) && isInfinite(b)) ||
         (isInfinite(a) && isZero(b));
}

SHARED Pair ROUTINE(fmull)(Pair x, Pair y) {
  Number a = unpack(x, QUAD), b = unpack(y, QUAD);
  return pack(normalized(product(a.digits, b.digits),
                         a.exponent + b.exponent + 1, a.negative != b.negative,
                         hasNoProduct(a, b)),
              QUAD);
}

SHARED Pair ROUTINE(fmal)(Pair x, Pair y, Pair z) {
  Number a = unpack(x, QUAD), b = unpack(y, QUAD);
  return pack(roundedSum(product(a.digits, b.digits),
                         a.exponent + b.exponent + 1, a.negative != b.negative,
                         unpack(z, QUAD), hasNoProduct(a, b)),
              QUAD);
}

/// Finds \p steps bits of the quotient of the digits, from that of the units
/// on. Returns the last 128 of them, and below them what is left.
HELPER TwoPairs longDivision(Number a, Number b, int steps) {
  Pair rest = down(a.digits, 1), divisor = down(b.digits, 1), quotient = 0;
  ROLLED for (; steps > 0; --steps) {
    bool fits = !less(rest, divisor);
    quotient = sticky(up(quotient, 1), fits);
    rest = up(fits ? minus(rest, divisor) : rest, 1);
  }
  return (TwoPairs){rest, quotient};
}

SHARED Pair ROUTINE(fdivl)(Pair x, Pair y) {
  Number a = unpack(x, QUAD), b = unpack(y, QUAD);
  TwoPairs done = longDivision(a, b, 117);
  bool nan = a.nan || b.nan || (isZero(a) && isZero(b)) ||
             (isInfinite(a) && isInfinite(b));
  return pack(normalized(sticky(done.high, !isZero(done.low)),
                         a.exponent - b.exponent - 116 + 127,
                         a.negative != b.negative, nan),
              QUAD);
}

HELPER bool hasNoRemainder(Number a, Number b) {
  return a.nan || b.nan || isInfinite(a) || isZero(b);
}
HELPER TwoPairs wholeDivision(Number a, Number b) {
  return longDivision(a, b,
                      hasNoRemainder(a, b) ? 0 : a.exponent - b.exponent + 1);
}

SHARED Pair ROUTINE(fmodl)(Pair x, Pair y) {
  Number a = unpack(x, QUAD), b = unpack(y, QUAD);
  Pair rest = a.exponent < b.exponent ? a.digits : wholeDivision(a, b).low;
  return pack(normalized(rest, MIN(a.exponent, b.exponent), a.negative,
                         hasNoRemainder(a, b)),
              QUAD);
}

/// The lowest seven bits of the quotient that fmod takes, without its sign.
SHARED int ROUTINE(fmod_quotientl)(Pair x, Pair y) {
  return wholeDivision(unpack(x, QUAD), unpack(y, QUAD)).high.lo & 127;
}

SHARED Pair ROUTINE(sqrtl)(Pair x) {
  Number a = unpack(x, QUAD);
  Pair pending = down(a.digits, ~a.exponent & 1), rest = 0, root = 0;
  ROLLED for (int step = 0; step < 116; ++step) {
    rest = up(rest, 2) | down(pending, 126);
    pending = up(pending, 2);
    Pair trial = sticky(up(root, 2), true);
    bool fits = !less(rest, trial);
    root = sticky(up(root, 1), fits);
    rest = fits ? minus(rest, trial) : rest;
  }
  return pack(normalized(sticky(root, !isZero(rest)),
                         (a.exponent >> 1) - 115 + 127, a.negative,
                         a.nan || (a.negative && !isZero(a))),
              QUAD);
}

SHARED Pair ROUTINE(ldexpl)(Pair x, int n) {
  Number a = unpack(x, QUAD);
  a.exponent += MIN(MAX(n, -FAR / 4), FAR / 4);
  return pack(a, QUAD);
}

int ROUTINE(ilogbl)(Pair x) {
  Number a = unpack(x, QUAD);
  return a.nan           ? FP_ILOGBNAN
         : isInfinite(a) ? INT_MAX
         : isZero(a)     ? FP_ILOGB0
                         : a.exponent;
}

HELPER Pair sizeOf(Pair x) { return (Pair)(x.lo, x.hi & LONG_MAX); }
#define QUAD_INFINITY ((Pair)(0, 0x7fffUL << 48))

/// The bit that LLVM's predicates have for the outcome: 1 for equal, 2 for
/// greater, 4 for less, and 8 for unordered.
int ROUTINE(comparel)(Pair x, Pair y) {
  Pair a = sizeOf(x), b = sizeOf(y);
  if (less(QUAD_INFINITY, a) || less(QUAD_INFINITY, b))
    return 8;
  if (isZero(x ^ y) || isZero(a | b))
    return 1;
  bool negative = x.hi >> 63, sameSign = negative == y.hi >> 63;
  return negative != (sameSign && less(a, b)) ? 4 : 2;
}

/// The bit that LLVM's FPClassTest has for the class.
int ROUTINE(classifyl)(Pair x) {
  Pair a = sizeOf(x);
  if (less(QUAD_INFINITY, a))
    return a.hi >> 47 & 1 ? 2 : 1;
  int rank = !isZero(a) + (a.hi >> 48 != 0) + !less(a, QUAD_INFINITY);
  return x.hi >> 63 ? 32 >> rank : 64 << rank;
}

SHARED Pair ROUTINE(convert)(Pair x, int from, int to) {
  return pack(unpack(x, from), to);
}

SHARED Pair ROUTINE(from_integer)(Pair x, int isSigned, int to) {
  bool negative = isSigned && x.hi >> 63;
  return pack(normalized(negatedIf(negative, x), 127, negative, false), to);
}

SHARED Pair ROUTINE(to_integer)(Pair x, int from) {
  Number a = unpack(x, from);
  return negatedIf(a.negative, down(a.digits, MAX(127 - a.exponent, 0)));
}
