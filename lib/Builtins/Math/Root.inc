// rsqrt, cbrt and hypot.

/// Corrects a guess y by a series in 1 - x y^2. That is NaN for a zero or an
/// infinite x, and then y is kept.
HELPER real improveRsqrt(real x, real y, constant real *series, int count) {
  real error = fma(x * y, -y, (real)1);
  error = error < 1 ? error : 1;
  return mad(y * error, polynomial(error, series, count), y);
}

/// Multiplications are faster than a root and a division, which share one unit.
/// Halving the bits halves the exponent, and gives a guess within 5%.
BUILTIN real rsqrt(real x) {
  if (__oclc_has_avx512())
    return improveRsqrt(x, estimateRsqrt(x), RsqrtOfEstimate, LENGTH(RsqrtOfEstimate));
  static constant real Taylor[] = {0.5f, 0.375f};
  real y = fromBits(bitsOf(1.40625f * powerOfTwo(BIAS / 2)) - (bitsOf(x) >> 1));
  y = improveRsqrt(x, y, Rsqrt, LENGTH(Rsqrt));
  if (sizeof(real) == sizeof(double))
    y = improveRsqrt(x, y, Taylor, LENGTH(Taylor));
  if (RARELY(!isPositiveNormal(x)))
    y = 1 / sqrt(x);
  return y;
}

/// |x| = 8^n m. One step of Halley's method triples the bits of a guess.
BUILTIN real cbrt(real x) {
  Binade b = splitBinade(fabs(x));
  real rounded = mad(b.exponent, (real)1 / 3, ROUNDER + BIAS);
  real left = mad(rounded - (ROUNDER + BIAS), (real)-3, b.exponent);
  // These parabolas pass through 2^left and its cube root at -1, 0 and 1.
  real power = mad(left, mad(left, (real)0.25, (real)0.75), (real)1);
  real root =
      mad(left, mad(left, (real)0.026810788, (real)0.233110262), (real)1);
  real m = mad(b.fraction, power, power);
  real y = POLYNOMIAL(b.fraction, Cbrt) * root;
  real excess = mad(y * y, y, -m);
  y = mad(-y, excess / mad(m, (real)3, 2 * excess), y);
  y *= fromBits(bitsOf(rounded) << FRACTION_BITS);
  return choose(isFiniteNonZero(x), copysign(y, x), x + x);
}

BUILTIN real hypot(real x, real y) {
  real square = mad(x, x, y * y);
  real unit = 1;
  if (RARELY(!isPositiveNormal(square))) {
    bool infinite = fmax(fabs(x), fabs(y)) == INFINITY;
    real down = powerOfTwo(-BIAS * 3 / 4), up = powerOfTwo(BIAS * 3 / 4);
    unit = square > 1 ? up : down;
    x *= square > 1 ? down : up;
    y *= square > 1 ? down : up;
    square = choose(infinite, INFINITY, mad(x, x, y * y));
  }
  return roughRoot(square) * unit;
}
