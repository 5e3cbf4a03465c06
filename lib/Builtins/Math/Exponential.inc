// exp, exp2, exp10 and expm1: the result is 2^n times a polynomial in what is
// left of the argument.

/// Beyond this binary exponent a result is zero or infinite, even after
/// multiplication by a factor between 2^-FRACTION_BITS and 2^FRACTION_BITS.
#define SATURATED_EXPONENT ((real)(BIAS + 2 * FRACTION_BITS + 4))

/// A table that fits two registers shortens the polynomials of double.
HELPER bool usesSixteenths(void) {
  return sizeof(real) == sizeof(double) && __oclc_has_avx512();
}

/// Adding this rounds n as OCTAVES_AND_REST takes it: to sixteenths, or to an
/// integer, with n + 2 BIAS in the sum's low bits.
#define SCALE_ROUNDER (usesSixteenths() ? ROUNDER / 16 : ROUNDER + 2 * BIAS)

/// x 2^floor(n). Two factors let the result be denormal or infinite.
HELPER real scale(real x, real roundedN) {
  if (__oclc_has_avx512())
    return hardwareScale(x, roundedN - SCALE_ROUNDER);
  word first = bitsOf(roundedN) >> 1 << FRACTION_BITS;
  word second = (bitsOf(roundedN) << FRACTION_BITS) - first;
  return x * fromBits(first) * fromBits(second);
}

/// An argument as n log(2) + rest, in the function's own base.
typedef struct {
  real roundedN, rest;
} Octaves;

HELPER Octaves splitOctaves(real x, real perUnit, constant real *octave,
                            real rounder) {
  real rounded = mad(x, perUnit, rounder);
  real n = rounded - rounder;
  return (Octaves){rounded, mad(n, -octave[1], fma(n, -octave[0], x))};
}

HELPER Octaves splitNatural(real x, real rounder) {
  return splitOctaves(x, Log2OfE[0], Ln2, rounder);
}

/// factor 2^n base^rest, from the polynomials Table and TableOfStep.
#if FRACTION_BITS == 52
#define OCTAVES_AND_REST(O, Factor, Table)                                     \
  scale((usesSixteenths() ? withStep(O, POLYNOMIAL((O).rest, Table##OfStep)) : POLYNOMIAL((O).rest, Table)) * (Factor), (O).roundedN)
HELPER real withStep(Octaves o, real slope) {
  real step = lookUp(Sixteenths, bitsOf(o.roundedN));
  return mad(step * o.rest, slope, step);
}
#else
#define OCTAVES_AND_REST(O, Factor, Table)                                     \
  scale(POLYNOMIAL((O).rest, Table) * (Factor), (O).roundedN)
#endif

/// factor e^x, for an x that is not beyond saturation.
HELPER real expTimes(real x, real factor) {
  Octaves o = splitNatural(x, SCALE_ROUNDER);
  return OCTAVES_AND_REST(o, factor, Exp);
}

BUILTIN real exp(real x) {
  return expTimes(within(x, SATURATED_EXPONENT * Ln2[0]), 1);
}

BUILTIN real exp2(real x) {
  x = within(x, SATURATED_EXPONENT);
  real rounded = x + SCALE_ROUNDER;
  Octaves o = {rounded, x - (rounded - SCALE_ROUNDER)};
  return OCTAVES_AND_REST(o, 1, Exp2);
}

BUILTIN real exp10(real x) {
  Octaves o = splitOctaves(within(x, SATURATED_EXPONENT * Log10Of2[0]),
                           M_LN10 / M_LN2, Log10Of2, SCALE_ROUNDER);
  return OCTAVES_AND_REST(o, 1, Exp10);
}

/// (e^x - 1) / 2^shift, where 2^(n - shift) is normal.
HELPER real shiftedExpm1(real x, int shift) {
  Octaves o = splitNatural(x, ROUNDER + (BIAS - shift));
  real power = fromBits(bitsOf(o.roundedN) << FRACTION_BITS);
  real excess = mad(o.rest * o.rest, POLYNOMIAL(o.rest, Expm1), o.rest);
  return mad(power, excess, power - powerOfTwo(-shift));
}

BUILTIN real expm1(real x) {
  real bounded = atLeast(atMost(x, (BIAS + 1.25f) * Ln2[0]), -FRACTION_BITS);
  return choose(fabs(x) < EPSILON / 2, x, 2 * shiftedExpm1(bounded, 1));
}
