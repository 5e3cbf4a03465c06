// Unsigned arithmetic of 128 and 256 bits, in 64-bit operations that vectorise.

#ifndef OCLC_BUILTINS_ROUTINES_PAIRS_H
#define OCLC_BUILTINS_ROUTINES_PAIRS_H

#include "Builtins/Routines/Routine.h"

#define MAX __builtin_elementwise_max
#define MIN __builtin_elementwise_min

HELPER Pair pairOf(ulong low) { return (Pair)(low, 0); }
HELPER bool isZero(Pair a) { return (a.lo | a.hi) == 0; }
HELPER bool less(Pair a, Pair b) {
  return a.hi == b.hi ? a.lo < b.lo : a.hi < b.hi;
}

HELPER Pair plus(Pair a, Pair b) {
  ulong low = a.lo + b.lo;
  return (Pair)(low, a.hi + b.hi + (low < a.lo));
}
HELPER Pair minus(Pair a, Pair b) {
  return (Pair)(a.lo - b.lo, a.hi - b.hi - (a.lo < b.lo));
}
HELPER Pair negatedIf(bool wanted, Pair a) {
  return wanted ? minus(pairOf(0), a) : a;
}

/// Shifts take any count from 0 up. OpenCL C takes that of a ulong modulo 64.
HELPER Pair up(Pair a, int n) {
  ulong low = a.lo << n, high = a.hi << n | a.lo >> 1 >> ~n;
  return (Pair)(n < 64 ? low : 0, n < 64 ? high : n < 128 ? low : 0);
}
HELPER Pair down(Pair a, int n) {
  ulong high = a.hi >> n, low = a.lo >> n | a.hi << 1 << ~n;
  return (Pair)(n < 64 ? low : n < 128 ? high : 0, n < 64 ? high : 0);
}

/// The lowest bit of an inexact number is sticky: it is set for all that was
/// lost, so that a later rounding to fewer bits is that of the exact number.
HELPER Pair sticky(Pair a, bool lost) { return (Pair)(a.lo | lost, a.hi); }
HELPER Pair downSticky(Pair a, int n) {
  return sticky(down(a, n), !isZero(up(a, MAX(128 - n, 0))));
}

HELPER int leadingZeros(Pair a) {
  return a.hi ? __builtin_clzl(a.hi) : 64 + __builtin_clzg(a.lo, 64);
}

HELPER Pair product(ulong a, ulong b) {
  ulong a0 = (uint)a, a1 = a >> 32, b0 = (uint)b, b1 = b >> 32;
  ulong left = a1 * b0 + (a0 * b0 >> 32), right = a0 * b1 + (uint)left;
  return (Pair)(a * b, a1 * b1 + (left >> 32) + (right >> 32));
}
HELPER Pair lowProduct(Pair a, Pair b) {
  Pair low = product(a.lo, b.lo);
  return (Pair)(low.lo, low.hi + a.lo * b.hi + a.hi * b.lo);
}

typedef struct {
  Pair low, high;
} TwoPairs;

HELPER bool isZero(TwoPairs a) { return isZero(a.low | a.high); }
HELPER bool less(TwoPairs a, TwoPairs b) {
  return isZero(a.high ^ b.high) ? less(a.low, b.low) : less(a.high, b.high);
}
HELPER TwoPairs plus(TwoPairs a, TwoPairs b) {
  Pair low = plus(a.low, b.low);
  return (TwoPairs){low, plus(plus(a.high, b.high), pairOf(less(low, a.low)))};
}
HELPER TwoPairs negatedIf(bool wanted, TwoPairs a) {
  Pair high = plus(a.high, pairOf(wanted && !isZero(a.low)));
  return (TwoPairs){negatedIf(wanted, a.low), negatedIf(wanted, high)};
}

HELPER TwoPairs downSticky(TwoPairs a, int n) {
  Pair near = downSticky(a.low, n) | up(a.high, MAX(128 - n, 0));
  Pair far = sticky(downSticky(a.high, MAX(n - 128, 0)), !isZero(a.low));
  return (TwoPairs){n <= 128 ? near : far, down(a.high, n)};
}

HELPER TwoPairs product(Pair a, Pair b) {
  Pair left = product(a.hi, b.lo), right = product(a.lo, b.hi);
  TwoPairs outer = {product(a.lo, b.lo), product(a.hi, b.hi)};
  return plus(plus(outer, (TwoPairs){up(left, 64), down(left, 64)}),
              (TwoPairs){up(right, 64), down(right, 64)});
}

#endif
