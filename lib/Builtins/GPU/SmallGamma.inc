// tgamma for the usual arguments. A warp that has no others saves most of the
// work, where SIMD lanes would only do both.

/// Gamma(x) = (x - 1) (x - 2) ... (1 + f) Gamma(1 + f), with exact factors.
BUILTIN real tgamma(real x) {
  if (!(x >= 0.5f && x < 10))
    return __oclc_any_tgamma(x);
  real product = 1;
  for (; x > 1.5f; product *= x)
    x -= 1;
  real f = x - 1;
  return roughQuotient(product, fma(f, POLYNOMIAL(f, InverseGamma), (real)1));
}
