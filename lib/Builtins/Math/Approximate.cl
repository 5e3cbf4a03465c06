// The short approximations behind the native_ and half_ functions. GPUs replace
// the native_ ones with instructions, so what builds on them is in another
// file, Relaxed.cl.

#define REAL float
#define FRACTION_BITS 23
#define BIAS 127
#include "Builtins/Math/Binade.h"

// 2^r, r in [0, 1]: 2^-23.5
static constant float Exp2[] = {1.0f,         0.6931513f,   0.24016458f,
                                0.055799577f, 0.009017395f, 0.0018669899f};
// log2(1 + f) / f, 1 + f in [sqrt(1/2), sqrt(2)]: 2^-22.5
static constant float Log2[] = {1.4426949f, -0.7213528f, 0.48092324f, -0.36023962f, 0.28709874f, -0.24887691f, 0.23404221f, -0.1458113f};
// sin(2 pi r) / r in 1/16 - r^2, |r| <= 1/4, exact at the peak: 2^-19.8
static constant float SinOfTurns[] = {4.0f, 32.00156f, 68.01305f, 71.290924f};

/// Denormal results may be zero.
BUILTIN float native_exp2(float x) {
  x = atLeast(atMost(x, BIAS + 1), __oclc_has_avx512() ? -2 * BIAS : -BIAS);
  float n = __builtin_elementwise_floor(x);
  float power = POLYNOMIAL(x - n, Exp2);
  if (__oclc_has_avx512())
    return hardwareScale(power, n);
  return power * fromBits(bitsOf(n + (ROUNDER + BIAS)) << FRACTION_BITS);
}

BUILTIN float half_log2(float x) {
  Binade b = splitBinade(x);
  return multiplyAdd(b.fraction, POLYNOMIAL(b.fraction, Log2), b.exponent);
}

BUILTIN float half_rsqrt(float x) {
  return __oclc_has_avx512() ? estimateRsqrt(x) : native_rsqrt(x);
}

BUILTIN float native_log2(float x) { return half_log2(x); }

HELPER float withinHalfTurn(float x) {
  float turns = x * (M_1_PI_F / 2);
  return turns - __builtin_elementwise_roundeven(turns);
}

HELPER float sinOfTurns(float r) {
  return r * POLYNOMIAL(multiplyAdd(-r, r, 0.0625f), SinOfTurns);
}

BUILTIN float native_sin(float x) {
  float t = withinHalfTurn(x);
  return sinOfTurns(atLeast(atMost(t, 0.5f - t), -0.5f - t));
}

BUILTIN float native_cos(float x) {
  return sinOfTurns(0.25f - __builtin_elementwise_abs(withinHalfTurn(x)));
}

BUILTIN float native_sqrt(float x) { return sqrt(x); }
BUILTIN float native_rsqrt(float x) { return rsqrt(x); }
BUILTIN float native_recip(float x) { return 1 / x; }
BUILTIN float native_divide(float x, float y) { return x / y; }
