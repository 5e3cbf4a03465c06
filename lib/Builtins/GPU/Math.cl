// The float functions that the hardware's 2^x and logarithm make faster. The
// former is within 2 ulp.

#define REAL float
#define FRACTION_BITS 23
#define BIAS 127
#include "Builtins/GPU/Hardware.h"
#include "Builtins/Math/FloatTables.h"
#include "Builtins/Math/Real.h"

bool __oclc_has_avx512(void) { return false; }

BUILTIN float exp2(float x) { return __builtin_elementwise_exp2(x); }

/// 2^(x (high + low)) for positive terms, as 2^n 2^rest. The rest is small, and
/// so adds under half an ulp, unless the result is denormal or overflows.
HELPER float exp2OfProduct(float x, float high, float low) {
  const float exponents = 2 * BIAS - 1;
  float share = fma(x, high / exponents, (BIAS - 1) / exponents);
  float rounded = fma(__oclc_saturate(share), exponents, ROUNDER + 1);
  float rest = fma(x, low, fma(x, high, ROUNDER + BIAS - rounded));
  return native_exp2(rest) * fromBits(bitsOf(rounded) << FRACTION_BITS);
}

BUILTIN float exp(float x) {
  return exp2OfProduct(x, Log2OfE[0], Log2OfE[1]);
}

BUILTIN float exp10(float x) {
  return exp2OfProduct(x, 3.321928f, 7.0595371e-08f);
}

/// ROUNDER plus the n that puts x / 2^n between 3/4 and 3/2. The logarithm of a
/// zero, an infinity or a negative number takes the place of that sum.
HELPER float roundedOctaves(float x) {
  const float log2OfMiddle = 0.0849625f;
  return __oclc_log2(x) - log2OfMiddle + ROUNDER;
}

HELPER float withoutOctaves(float x, float rounded) {
  return fromBits(bitsOf(x) - (bitsOf(rounded) << FRACTION_BITS));
}

/// ln(1 + f). An infinite f would give a result of the wrong sign.
HELPER float logNearOne(float f) {
  f = fmin(f, 1.0f);
  return fma(f * f, horner(f, Log1p, LENGTH(Log1p), 0, 1), f);
}

/// ln x = octaves ln 2 + rest
typedef struct {
  float octaves, rest;
} Logarithm;

HELPER Logarithm splitLogarithm(float x) {
  bool isTiny = x < LEAST_NORMAL;
  x = isTiny ? x * INTEGRAL : x;
  float rounded = roundedOctaves(x);
  return (Logarithm){rounded - (isTiny ? ROUNDER + FRACTION_BITS : ROUNDER),
                     logNearOne(withoutOctaves(x, rounded) - 1)};
}

BUILTIN float log(float x) {
  Logarithm l = splitLogarithm(x);
  return fma(l.octaves, Ln2[0], l.rest);
}

BUILTIN float log2(float x) {
  Logarithm l = splitLogarithm(x);
  return fma(l.rest, Log2OfE[0], l.octaves);
}

BUILTIN float log10(float x) {
  Logarithm l = splitLogarithm(x);
  float low = fma(l.octaves, Log10Of2[1], l.rest * M_LOG10E_F);
  return fma(l.octaves, Log10Of2[0], low);
}

/// As in Logarithm.inc, the fraction is exact, and -0 keeps its sign.
BUILTIN float log1p(float x) {
  float rounded = roundedOctaves(1 + x);
  float f = withoutOctaves(x, rounded) -
            fma(withoutOctaves(4, rounded), -0.25f, 1.0f);
  return fma(ROUNDER - rounded, -Ln2[0], logNearOne(f));
}

// (tanh x - x) / x^3 in x^2, |x| <= 0.6: 2^-23.5
static constant float Tanh[] = {-0.33332597f, 0.13313112f, -0.052211523f, 0.015612161f};

BUILTIN float tanh(float x) {
  float a = fabs(x), square = a * a;
  float near = fma(a * square, POLYNOMIAL(square, Tanh), a);
  float growth = native_exp2(a * (2 * M_LOG2E_F));
  float far = fma(__oclc_reciprocal(growth + 1), -2.0f, 1.0f);
  return copysign(choose(a < 0.6f, near, far), x);
}

/// cosh a for a `sign` of 1 and sinh a for -1. A quarter of e^a overflows only
/// where they do.
HELPER float hyperbolic(float a, float sign) {
  const float rounder = ROUNDER + (BIAS - 2);
  a = atMost(a, 90);
  float rounded = fma(a, Log2OfE[0], rounder);
  float rest = fma(a, Log2OfE[1], fma(a, Log2OfE[0], rounder - rounded));
  float quarter =
      native_exp2(rest) * fromBits(bitsOf(rounded) << FRACTION_BITS);
  return fma(quarter, 2.0f, sign / 8 * __oclc_reciprocal(quarter));
}

// (sinh x - x) / x^3 in x^2, |x| <= 1: 2^-25.0
static constant float Sinh[] = {0.16666718f, 0.008330252f, 0.00020374375f};

BUILTIN float cosh(float x) { return hyperbolic(fabs(x), 1); }

BUILTIN float sinh(float x) {
  float a = fabs(x), square = a * a;
  if (a < 1)
    return copysign(fma(a * square, POLYNOMIAL(square, Sinh), a), x);
  return copysign(hyperbolic(a, -1), x);
}

/// One step of Newton's method mends the hardware's guess, which takes no
/// denormals.
BUILTIN float cbrt(float x) {
  bool isTiny = fabs(x) < LEAST_NORMAL;
  float a = fabs(isTiny ? x * 0x1p24f : x);
  float y = native_exp2(__oclc_log2(a) * (1.0f / 3));
  y = fma(fma(a, __oclc_reciprocal(y * y), -y), 1.0f / 3, y);
  // The step gives a NaN for zeros and infinities.
  return y == y ? copysign(isTiny ? y * 0x1p-8f : y, x) : x;
}

// (1 / Gamma(1 + f) - 1) / f, |f| <= 1/2: 2^-24.9
static constant float InverseGamma[] = {
    0.5772157f, -0.65587807f, -0.042003512f, 0.1665391f, -0.042180225f,
    -0.009631929f, 0.0071079195f, -0.0011013678f};

#include "Builtins/GPU/SmallGamma.inc"
