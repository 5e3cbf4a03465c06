// Division of 128-bit integers. The divisor is not zero: see GuardDivision.

#include "Builtins/Routines/Pairs.h"

/// Each step divides the top 64 bits of the rest by the top 32 of the divisor,
/// rounded up. That never takes too much, and gains 30 bits of the quotient.
HELPER Pair divide(Pair rest, Pair divisor, bool wantsRest) {
  int divisorShift = MAX(96 - leadingZeros(divisor), 0);
  ulong top = down(divisor, divisorShift).lo + (divisorShift > 0);
  Pair quotient = 0;
  while (!less(rest, divisor)) {
    int restShift = MAX(64 - leadingZeros(rest), 0);
    Pair step = pairOf(down(rest, restShift).lo / top);
    int scale = restShift - divisorShift;
    step = down(up(step, MAX(scale, 0)), MAX(-scale, 0));
    step.lo |= isZero(step);
    rest = minus(rest, lowProduct(step, divisor));
    quotient = plus(quotient, step);
  }
  return wantsRest ? rest : quotient;
}

SHARED Pair ROUTINE(udiv)(Pair a, Pair b) { return divide(a, b, false); }
SHARED Pair ROUTINE(urem)(Pair a, Pair b) { return divide(a, b, true); }

HELPER bool isNegative(Pair a) { return a.hi >> 63; }
HELPER Pair sizeOf(Pair a) { return negatedIf(isNegative(a), a); }

Pair ROUTINE(sdiv)(Pair a, Pair b) {
  return negatedIf(isNegative(a ^ b), ROUTINE(udiv)(sizeOf(a), sizeOf(b)));
}
Pair ROUTINE(srem)(Pair a, Pair b) {
  return negatedIf(isNegative(a), ROUTINE(urem)(sizeOf(a), sizeOf(b)));
}
