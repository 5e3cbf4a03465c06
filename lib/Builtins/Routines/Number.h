// Numbers of IEEE 754's binary formats, taken apart. A format is named by the
// bits of its fraction. A NaN keeps its sign but not its payload.

#ifndef OCLC_BUILTINS_ROUTINES_NUMBER_H
#define OCLC_BUILTINS_ROUTINES_NUMBER_H

#include "Builtins/Routines/Pairs.h"

/// digits * 2^(exponent - 127), with the top digit set. Zero has no digits and
/// the exponent -FAR, and infinity the exponent FAR, so that most operations
/// get them right by underflow and overflow.
typedef struct {
  Pair digits;
  int exponent;
  bool negative, nan;
} Number;

#define FAR (1 << 24)

HELPER bool isZero(Number a) { return isZero(a.digits); }
HELPER bool isInfinite(Number a) { return a.exponent > FAR / 2; }

#define QUAD 112

/// The least format is bfloat16, which has the range of float.
HELPER int sizeOf(int fraction) {
  return fraction <= 10 ? 16 : fraction == 23 ? 32 : fraction == 52 ? 64 : 128;
}
HELPER int biasOf(int fraction) {
  return (1 << (sizeOf(fraction) - fraction - 2)) - 1;
}

/// \p exponent is that of bit 127.
HELPER Number normalized(Pair digits, int exponent, bool negative, bool nan) {
  int zeros = leadingZeros(digits);
  return (Number){up(digits, zeros), zeros == 128 ? -FAR : exponent - zeros,
                  negative, nan};
}

/// \p exponent is that of bit 255. The result is sticky.
HELPER Number normalized(TwoPairs digits, int exponent, bool negative,
                         bool nan) {
  int zeros = leadingZeros(digits.high);
  return normalized(downSticky(digits, 128 - zeros).low, exponent - zeros,
                    negative, nan);
}

HELPER Number unpack(Pair bits, int fraction) {
  int size = sizeOf(fraction), bias = biasOf(fraction), full = 2 * bias + 1;
  int field = down(bits, fraction).lo & full;
  Pair digits = down(up(bits, 128 - fraction), 1);
  bool nan = field == full && !isZero(digits);
  digits.hi |= (ulong)(field != 0) << 63;
  return normalized(digits, field == full ? FAR : MAX(field, 1) - bias,
                    down(bits, size - 1).lo & 1, nan);
}

/// Rounds to the nearest, ties to even.
HELPER Pair pack(Number a, int fraction) {
  int size = sizeOf(fraction), bias = biasOf(fraction), full = 2 * bias + 1;
  int field = a.exponent + bias;
  // Two more digits than will stay.
  Pair kept = downSticky(a.digits, 125 - fraction + MAX(1 - field, 0));
  Pair rounded = down(plus(kept, pairOf(1 + (kept.lo >> 2 & 1))), 2);
  // The top digit, and a carry out of it, add to the exponent.
  Pair bits = plus(up(pairOf(MAX(field - 1, 0)), fraction), rounded);
  if (a.nan || field >= full)
    bits = up(pairOf(2 * full + a.nan), fraction - 1);
  return bits | up(pairOf(a.negative), size - 1);
}

#endif
