// log, log2, log10 and log1p.

#include "Builtins/Math/Binade.h"

/// ln(1 + f) - f + addend. Double precision would need too long a polynomial
/// in f, so it takes ln(1 + f) = 2 atanh s, where 2s = f - s f.
HELPER real logBeyondFraction(real f, real addend, constant real *c,
                              int count) {
  if (sizeof(real) == sizeof(float))
    return mad(f * f, polynomial(f, c, count), addend);
  real s = f / (2 + f), square = s * s;
  return mad(s, mad(square, polynomial(square, c, count), -f), addend);
}

BUILTIN real log(real x) {
  Binade b = splitBinade(x);
  return mad(b.exponent, Ln2[0],
             logBeyondFraction(b.fraction, b.fraction, Log, LENGTH(Log)));
}

/// addend + factor ln(1 + f)
HELPER real addScaledLog(real addend, real factor, real f) {
  real beyond = logBeyondFraction(f, -0.0f, Log, LENGTH(Log));
  return mad(f, factor, mad(beyond, factor, addend));
}

BUILTIN real log2(real x) {
  Binade b = splitBinade(x);
  return b.exponent + addScaledLog(-0.0f, Log2OfE[0], b.fraction);
}

BUILTIN real log10(real x) {
  Binade b = splitBinade(x);
  real low = b.exponent * Log10Of2[1];
  return mad(b.exponent, Log10Of2[0], addScaledLog(low, M_LOG10E, b.fraction));
}

/// ln(2^octaves (1 + x)). With 1 + fraction between 3/4 and 3/2, the fraction
/// follows exactly from x, however 1 + x rounds.
HELPER real log1pPlusOctaves(real x, real octaves) {
  real sum = 1 + x;
  word bits = rebase(sum, 0.75f);
  word down = bitsOf(1) - (bits & EXPONENT_MASK);
  // 2^-exponent itself may not be normal.
  real fourOverPower = fromBits(bitsOf(4) + down);
  real f =
      fromBits(bitsOf(x) + down) - mad(fourOverPower, (real)-0.25, (real)1);
  // Negated, so that an x of -0 keeps its sign.
  real negatedExponent = INTEGRAL + BIAS - octaves - exponentField(bits);
  real result = mad(negatedExponent, -Ln2[0],
                    logBeyondFraction(f, f, Log1p, LENGTH(Log1p)));
  if (RARELY(!isPositiveNormal(sum)))
    result = logOfSpecial(sum);
  return result;
}

BUILTIN real log1p(real x) { return log1pPlusOctaves(x, 0); }
