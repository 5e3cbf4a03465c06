// sin, cos and tan, of radians and of half-turns.

#include "Builtins/Math/HugeAngle.h"

/// x - n pi. The terms of Pi are positive, which keeps the sign of a zero.
HELPER real subtractHalfTurns(real x, real n) {
  return fma(n, -Pi[2], fma(n, -Pi[1], fma(n, -Pi[0], x)));
}

HELPER word oddAsSignBit(real rounded) {
  return bitsOf(rounded) << (BITS(real) - 1);
}

/// The r in [-pi/2, pi/2] with sin r = sin(x + quarterTurns pi/2).
RARE_PATH real foldHugeAngle(real x, int quarterTurns) {
  Quadrants q = splitQuadrants(x);
  word quadrant = q.quadrant + quarterTurns;
  double r = quadrant & 1 ? M_PI_2 - __builtin_elementwise_abs(q.rest) : q.rest;
  return flipSign(r, quadrant << (BITS(real) - 2));
}

/// sin(x + quarterTurns pi/2), for 0 or 1 of them.
HELPER real shiftedSine(real x, int quarterTurns) {
  real rounded = quarterTurns ? mad(x, (real)M_1_PI, (real)0.5) + ROUNDER
                              : mad(x, (real)M_1_PI, ROUNDER);
  real n = rounded - ROUNDER - (real)quarterTurns / 2;
  real r = flipSign(subtractHalfTurns(x, n), oddAsSignBit(rounded));
  if (RARELY(fabs(x) > LargestPlainAngle))
    r = foldHugeAngle(x, quarterTurns);
  real square = r * r;
  // Adding zero makes a zero cube positive, so that r alone decides the sign.
  real cube = mad(r, square, (real)0);
  return within(mad(cube, POLYNOMIAL(square, Sin), r), 1);
}

BUILTIN real sin(real x) { return shiftedSine(x, 0); }
BUILTIN real cos(real x) { return shiftedSine(x, 1); }

/// tan(r + pi/2) if `odd`, else tan r, for |r| <= pi/4.
HELPER real shiftedTangent(real r, bool odd) {
  real square = r * r;
  real above = mad(mad(r, square, (real)0), POLYNOMIAL(square, TanAbove), r);
  real below = mad(square, POLYNOMIAL(square, TanBelow), (real)1);
  return roughQuotient(odd ? -below : above, odd ? above : below);
}

RARE_PATH real tanOfHugeAngle(real x) {
  Quadrants q = splitQuadrants(x);
  return shiftedTangent(q.rest, q.quadrant & 1);
}

BUILTIN real tan(real x) {
  // Half of ROUNDER rounds to halves.
  real rounded = mad(x, (real)M_1_PI, ROUNDER / 2);
  real result = shiftedTangent(subtractHalfTurns(x, rounded - ROUNDER / 2),
                               (signedWord)oddAsSignBit(rounded) < 0);
  if (RARELY(fabs(x) > LargestPlainAngle))
    result = tanOfHugeAngle(x);
  return result;
}

/// |x| less the nearest even number, which is exact.
HELPER real withinTurn(real x) {
  return mad(rint(fabs(x) / 2), (real)-2, fabs(x));
}

/// For |r| <= 1/2.
HELPER real sinPiNearZero(real r) {
  return within(r * POLYNOMIAL(r * r, SinPi), 1);
}

BUILTIN real sinpi(real x) {
  real h = withinTurn(x);
  return flipSign(sinPiNearZero(atLeast(atMost(h, 1 - h), -1 - h)), bitsOf(x));
}

BUILTIN real cospi(real x) { return sinPiNearZero(0.5f - fabs(withinTurn(x))); }

// The signs of the zeros and poles follow from those of sinpi and cospi.
BUILTIN real tanpi(real x) { return sinpi(x) / cospi(x); }
