// The error and gamma functions.

BUILTIN real erf(real x) {
  real a = fabs(x);
  return copysign(choose(a > ErfLimit, 1, atMost(a * QUOTIENT(a * a, Erf), 1)),
                  x);
}

LONG_BUILTIN real erfc(real x) {
  real a = atMost(fabs(x), ErfcLimit);
  real square = a * a, factor = QUOTIENT(a, Erfc);
  real tail = expTimes(-square, mad(factor, fma(-a, a, square), factor));
  return x < 0 ? 2 - tail : tail;
}

/// With a = |x| and t = 1 + a, Stirling's formula gives
///   Gamma(1 + a) = QUOTIENT(1/t) sqrt(t) (t/e)^a e^(a - t),
/// in which the rounding of t cancels. Gamma(a) is that over a, and
/// Gamma(-a) is pi / (sinpi(-a) Gamma(1 + a)).
HELPER real anyGamma(real x) {
  real a = atMost(fabs(x), 200), t = 1 + a;
  Wide l = wideLog2(t);
  Wide base = exactSum(l.high, -Log2OfE[0]);
  real small = mad(a, l.low + (base.low - Log2OfE[1]), (a - t) * Log2OfE[0]);
  real inverse = roughQuotient(1, t);
  real above = POLYNOMIAL(inverse, GammaAbove) * roughRoot(t);
  real below = POLYNOMIAL(inverse, GammaBelow);
  real factor = roughQuotient(above, below * a);
  if (x < 0) {
    real sine = sinpi(x);
    factor = choose(sine == 0, NAN,
                    roughQuotient((real)M_PI * below, above * sine));
  }
  real result = exp2OfProduct(flipSign(a, bitsOf(x)), base.high,
                              flipSign(small, bitsOf(x)), factor);
  // This makes the small factorials exact.
  result = trunc(x) == x ? rint(result) : result;
  if (RARELY(a < EPSILON / 2))
    result = 1 / x;
  return result;
}
LONG_BUILTIN real tgamma(real x) { return anyGamma(x); }
BUILTIN real __oclc_any_tgamma(real x) { return anyGamma(x); }

/// The error is a few ulp for x > 0, and that of the largest term for x < 0.
LONG_BUILTIN real lgamma(real x) {
  real a = fabs(x), logarithm = log(a);
  // Below 1/2, this is ln Gamma(1 + a).
  bool small = a < 0.5f;
  real near = (a - 1) * (small ? a : a - 2) *
              QUOTIENT(small ? a + 0.5f : a - 0.5f, LogGamma);
  real inverse = roughQuotient(1, a);
  real series = mad(inverse, POLYNOMIAL(inverse * inverse, Stirling),
                    (real)0.4189385332046727); // (ln(2 pi) - 1) / 2
  real result = choose(a >= 8, mad(a - 0.5f, logarithm - 1, series),
                       near + (small ? -logarithm : 0));
  if (x < 0) {
    real sine = fabs(sinpi(a));
    real ofSuccessor = small ? near : result + logarithm;
    result =
        choose(sine > 0, -log(sine * (real)M_1_PI) - ofSuccessor, INFINITY);
  }
  return result;
}

/// The specification asks for 0 at the poles.
#define DEFINE_LGAMMA_R(Space, T, N)                                           \
  BUILTIN T lgamma_r(T x, Space int##N *sign) {                                \
    T below = floor(x);                                                        \
    T left = floor(below / 2) * 2 == below ? (T)1 : (T) - 1;                   \
    left = below < x ? left : (T)0;                                            \
    *sign = CONVERT(int##N, N, x > 0 ? (T)1 : left);                           \
    return lgamma(x);                                                          \
  }
FOR_OUTPUT_POINTERS(DEFINE_LGAMMA_R)
