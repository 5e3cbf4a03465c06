// The double functions that the hardware's float functions make faster.

#define REAL double
#define FRACTION_BITS 52
#define BIAS 1023
#include "Builtins/GPU/Hardware.h"
#include "Builtins/Math/Real.h"

#include "Builtins/Math/Exponent.h"

/// |x| = 8^n m. Each step of Newton's method adds the 20 bits of the guess.
BUILTIN double cbrt(double x) {
  int n = 0;
  if (RARELY(!isNormal(x))) {
    if (!isFiniteNonZero(x))
      return x + x;
    x *= 0x1p54;
    n = -18;
  }
  int eights = (uint)biasedExponent(x) / 3 - BIAS / 3;
  double m = fromBits(bitsOf(fabs(x)) - ((word)(3 * eights) << FRACTION_BITS));
  float inverseSquare = native_exp2(__oclc_log2(m) * (-2.0f / 3));
  double y = m * inverseSquare, slope = inverseSquare * (-1.0f / 3);
  y = fma(fma(y * y, y, -m), slope, y);
  y = fma(fma(y * y, y, -m), slope, y);
  word scaled = bitsOf(y) + ((word)(n + eights) << FRACTION_BITS);
  return copysign(fromBits(scaled), x);
}

// (sinh x - x) / x^3 in x^2, |x| <= 1: 2^-61.3
static constant double Sinh[] = {
    0.16666666666666666, 0.008333333333333299, 0.00019841269841324198,
    2.7557319191381816e-06, 2.5052117695907823e-08, 1.6057679623801638e-10,
    7.746178593018827e-13};

BUILTIN double sinh(double x) {
  double a = fabs(x), square = a * a;
  if (!(a < 1))
    return __oclc_any_sinh(x);
  return copysign(fma(a * square, POLYNOMIAL(square, Sinh), a), x);
}

// (1 / Gamma(1 + f) - 1) / f, |f| <= 1/2: 2^-55.9
static constant double InverseGamma[] = {
    0.5772156649015329, -0.6558780715202539, -0.042002635034095515,
    0.1665386113822915, -0.04219773455552084, -0.00962197152787899,
    0.007218943245911072, -0.0011651675917944975, -0.00021524166229467653,
    0.0001280502813722699, -2.01349556850396e-05, -1.250484796492716e-06,
    1.1335045480626792e-06, -2.056750434568255e-07, 4.939580133523849e-09,
    5.1041498417163275e-09};

#include "Builtins/GPU/SmallGamma.inc"
