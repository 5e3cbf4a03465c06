// The hyperbolic functions and their inverses.

/// cosh |x| for a `sign` of 1 and sinh |x| for -1, by the addition theorem on
/// n ln 2 + rest. It works at half scale, as 2^(n - 1) may overflow.
HELPER real hyperbolic(real x, real sign) {
  Octaves o = splitNatural(atMost(fabs(x), (BIAS + 2.25f) * Ln2[0]),
                           ROUNDER + (BIAS - 2));
  real growing = fromBits(bitsOf(o.roundedN) << FRACTION_BITS);
  real fading = fromBits(2 * bitsOf(0.25f) - bitsOf(atMost(growing, INTEGRAL)));
  real same = growing + sign * fading, other = growing - sign * fading;
  real square = o.rest * o.rest;
  real coshExcess = square * POLYNOMIAL(square, Cosh);
  real sinhOfRest = mad(o.rest * square, POLYNOMIAL(square, Sinh), o.rest);
  return 2 * (same + mad(other, sinhOfRest, same * coshExcess));
}

BUILTIN real cosh(real x) { return hyperbolic(x, 1); }

HELPER real anySinh(real x) {
  return choose(fabs(x) < EPSILON, x, copysign(hyperbolic(x, -1), x));
}
BUILTIN real sinh(real x) { return anySinh(x); }
BUILTIN real __oclc_any_sinh(real x) { return anySinh(x); }

BUILTIN real tanh(real x) {
  real excess = shiftedExpm1(atMost(2 * fabs(x), FRACTION_BITS), 0);
  return copysign(excess / (excess + 2), x);
}

// Above INTEGRAL, where squares may overflow, both are ln 2x.
BUILTIN real asinh(real x) {
  real a = fabs(x);
  bool large = a > INTEGRAL;
  real excess = mad(a, a / (1 + sqrt(mad(a, a, (real)1))), a);
  return copysign(log1pPlusOctaves(large ? a : excess, large ? 1 : 0), x);
}

BUILTIN real acosh(real x) {
  real t = x < 1 ? NAN : x - 1;
  bool large = x > INTEGRAL;
  real excess = t + sqrt(mad(t, t, 2 * t));
  return log1pPlusOctaves(large ? t : excess, large ? 1 : 0);
}

BUILTIN real atanh(real x) {
  real a = fabs(x);
  return copysign(log1p(2 * (a / (1 - a))) / 2, x);
}
