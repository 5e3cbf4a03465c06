// The float functions that the hardware's 2^x makes faster. It is within 2 ulp.

#define REAL float
#define FRACTION_BITS 23
#define BIAS 127
#include "Builtins/GPU/Hardware.h"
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
  return exp2OfProduct(x, 1.442695f, 1.925963e-08f);
}

BUILTIN float exp10(float x) {
  return exp2OfProduct(x, 3.321928f, 7.0595371e-08f);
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
