// The float functions that the hardware's 2^x makes faster. It is within 2 ulp.

#define REAL float
#define FRACTION_BITS 23
#define BIAS 127
#include "Builtins/Math/Real.h"

bool __oclc_has_avx512(void) { return false; }

BUILTIN float exp2(float x) { return __builtin_elementwise_exp2(x); }

/// 2^(x (high + low)) for positive terms, as 2^n 2^rest. The rest is small, and
/// so adds under half an ulp, unless the result is denormal or overflows.
HELPER float exp2OfProduct(float x, float high, float low) {
  float rounded = fma(x, high, ROUNDER + BIAS);
  rounded = fmin(fmax(rounded, ROUNDER + 1), ROUNDER + 2 * BIAS);
  float rest = fma(x, low, fma(x, high, ROUNDER + BIAS - rounded));
  return native_exp2(rest) * fromBits(bitsOf(rounded) << FRACTION_BITS);
}

BUILTIN float exp(float x) {
  return exp2OfProduct(x, 1.442695f, 1.925963e-08f);
}

BUILTIN float exp10(float x) {
  return exp2OfProduct(x, 3.321928f, 7.0595371e-08f);
}
