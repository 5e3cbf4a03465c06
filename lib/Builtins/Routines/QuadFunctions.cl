// The elementary functions of `long double`, by series and identities. They are
// written to be small, not fast. At least 96 of the 113 bits are right, and
// powers of small integers are exact, as are their roots and logarithms.

#include "Builtins/Routines/Routine.h"

#define PI 3.14159265358979323846264338327950288L
#define LN2 0.693147180559945309417232121458176568L
#define LN10 2.30258509299404568401799145468436421L
/// Past this power of two, every result overflows or vanishes.
#define LAST_POWER 17000

#define ABS __builtin_fabsl
#define SIGNED_LIKE __builtin_copysignl

HELPER Quad limited(Quad x, Quad limit) {
  return ABS(x) > limit ? SIGNED_LIKE(limit, x) : x;
}

/// e^x - 1 for |x| <= 1/2.
SHARED Pair ROUTINE(exp_seriesl)(Pair x) {
  Quad sum = 0;
  ROLLED for (int n = 27; n > 0; --n)
    sum = taken(x) / n * (1 + sum);
  return passed(sum);
}

/// 2^(whole + rest), where \p whole is an integer and |rest| <= 0.7.
HELPER Quad powerOfTwo(Quad whole, Quad rest) {
  return __builtin_ldexpl(1 + taken(ROUTINE(exp_seriesl)(passed(rest * LN2))),
                          whole == whole ? (int)whole : 0);
}

OF_QUAD(exp2l) {
  x = limited(x, LAST_POWER);
  Quad whole = __builtin_rintl(x);
  return powerOfTwo(whole, x - whole);
}
OF_QUAD(expl) { return __builtin_exp2l(x / LN2); }
OF_QUAD(expm1l) {
  return ABS(x) <= 0.5L ? taken(ROUTINE(exp_seriesl)(passed(x)))
                        : __builtin_expl(x) - 1;
}

/// x + x s / 3 + x s^2 / 5 + ... for |s| <= 1/25.
SHARED Pair ROUTINE(odd_seriesl)(Pair x, Pair s) {
  Quad sum = 0;
  ROLLED for (int n = 49; n > 0; n -= 2)
    sum = 1 / (Quad)n + taken(s) * sum;
  return passed(taken(x) * sum);
}
HELPER Quad oddSeries(Quad x, Quad s) {
  return taken(ROUTINE(odd_seriesl)(passed(x), passed(s)));
}

/// log2 of a finite, positive number, as an integer and at most 1/2 beside it.
HELPER Quad logarithmBeside(Quad x, private int *whole) {
  Quad near = __builtin_frexpl(x, whole);
  if (near < 0.7071L) {
    near += near;
    --*whole;
  }
  Quad ratio = (near - 1) / (near + 1);
  return oddSeries(ratio, ratio * ratio) * (2 / LN2);
}

OF_QUAD(log2l) {
  if (!(x > 0 && x < INFINITY))
    return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
  int whole;
  Quad rest = logarithmBeside(x, &whole);
  return whole + rest;
}
OF_QUAD(logl) { return __builtin_log2l(x) * LN2; }
OF_QUAD(log1pl) {
  // The quotient makes up for the rounding of the sum.
  Quad sum = 1 + x;
  return sum == 1 || x == INFINITY ? x : __builtin_logl(sum) * (x / (sum - 1));
}

/// By squaring, which is exact if the result can be.
HELPER Quad wholePower(Quad x, uint n) {
  Quad result = 1;
  ROLLED for (; n; n /= 2, x *= x)
    if (n & 1)
      result *= x;
  return result;
}

OF_QUAD(log10l) {
  Quad result = __builtin_log2l(x) * (LN2 / LN10);
  Quad whole = __builtin_rintl(result);
  return whole > 0 && whole < 49 && wholePower(10, whole) == x ? whole : result;
}

HELPER Quad positivePower(Quad x, Quad y) {
  if (x == 1)
    return 1;
  if (x == 0 || x == INFINITY || ABS(y) == INFINITY)
    return (x > 1) == (y > 0) ? INFINITY : 0;
  if (y == 0.5L)
    return __builtin_sqrtl(x);
  int scale;
  Quad rest = y * logarithmBeside(x, &scale), high = y * scale;
  if (ABS(high + rest) < 16000 && ABS(y) <= 113 && y == __builtin_rintl(y)) {
    Quad power = wholePower(x, ABS(y));
    return y < 0 ? 1 / power : power;
  }
  if (!(ABS(high + rest) < LAST_POWER))
    return (x > 1) == (y > 0) ? INFINITY : 0;
  Quad whole = __builtin_rintl(high + rest);
  return powerOfTwo(whole, high - whole + rest);
}

OF_QUADS(powl) {
  if (x == 1 || y == 0)
    return 1;
  bool isWhole = y == __builtin_rintl(y);
  if (x != x || y != y || (x < 0 && x > -INFINITY && !isWhole))
    return NAN;
  Quad size = positivePower(ABS(x), y);
  bool isOdd = isWhole && y / 2 != __builtin_rintl(y / 2);
  return isOdd ? SIGNED_LIKE(size, x) : size;
}
Pair ROUTINE(powil)(Pair x, int n) { return ROUTINE(powl)(x, passed((Quad)n)); }
OF_QUAD(exp10l) { return taken(ROUTINE(powl)(passed(10.0L), passed(x))); }

OF_QUAD(cbrtl) {
  if (x == 0 || !__builtin_isfinite(x))
    return x;
  Quad root = SIGNED_LIKE(__builtin_exp2l(__builtin_log2l(ABS(x)) / 3), x);
  return root - (root - x / (root * root)) / 3;
}

OF_QUADS(hypotl) {
  if (__builtin_isinf(x) || __builtin_isinf(y))
    return INFINITY;
  int scale;
  __builtin_frexpl(__builtin_fmaxl(ABS(x), ABS(y)), &scale);
  x = __builtin_ldexpl(x, -scale);
  y = __builtin_ldexpl(y, -scale);
  return __builtin_ldexpl(__builtin_sqrtl(x * x + y * y), scale);
}

int ROUTINE(quadrantl)(Pair x);
Pair ROUTINE(beside_quadrantl)(Pair x);

/// The sine of |x| and \p quadrant more quarter turns.
SHARED Pair ROUTINE(turned_sinl)(Pair x, int quadrant) {
  Quad angle = ABS(taken(x));
  if (!(angle < 0.75L)) {
    quadrant += ROUTINE(quadrantl)(x);
    angle = taken(ROUTINE(beside_quadrantl)(x)) * (PI / 2);
  }
  bool isCosine = quadrant & 1;
  Quad sum = 1, square = angle * angle;
  ROLLED for (int n = 31 - isCosine; n > 1; n -= 2)
    sum = 1 - square / (n * (n - 1)) * sum;
  sum = isCosine ? sum : angle * sum;
  return passed(quadrant & 2 ? -sum : sum);
}

OF_QUAD(sinl) {
  return taken(ROUTINE(turned_sinl)(passed(x), __builtin_signbitl(x) ? 2 : 0));
}
Pair ROUTINE(cosl)(Pair x) { return ROUTINE(turned_sinl)(x, 1); }
OF_QUAD(tanl) { return __builtin_sinl(x) / __builtin_cosl(x); }

OF_QUAD(atanl) {
  Quad size = ABS(x), small = size > 1 ? 1 / size : size;
  if (size < 0x1p-60L)
    return x;
  // Each step halves the angle.
  ROLLED for (int step = 0; step < 2; ++step)
    small /= 1 + __builtin_sqrtl(1 + small * small);
  Quad angle = 4 * oddSeries(small, -small * small);
  return SIGNED_LIKE(size > 1 ? PI / 2 - angle : angle, x);
}

/// Here the ordinate is x.
OF_QUADS(atan2l) {
  Quad slope = ABS(x) != ABS(y) ? ABS(x / y) : x != 0;
  Quad angle = __builtin_atanl(slope);
  return SIGNED_LIKE(__builtin_signbitl(y) ? PI - angle : angle, x);
}

HELPER Quad otherLeg(Quad x) { return __builtin_sqrtl((1 - x) * (1 + x)); }
OF_QUAD(asinl) { return __builtin_atan2l(x, otherLeg(x)); }
OF_QUAD(acosl) { return __builtin_atan2l(otherLeg(x), x); }

/// e^|x| / 2, which overflows only if the result does.
HELPER Quad halfPower(Quad x) { return __builtin_exp2l(ABS(x) / LN2 - 1); }

OF_QUAD(coshl) {
  Quad power = halfPower(x);
  return power + 0.25L / power;
}
OF_QUAD(sinhl) {
  if (ABS(x) > 50)
    return SIGNED_LIKE(halfPower(x), x);
  Quad less = __builtin_expm1l(ABS(x));
  return SIGNED_LIKE((less + less / (less + 1)) / 2, x);
}
OF_QUAD(tanhl) {
  Quad less = __builtin_expm1l(2 * ABS(limited(x, 50)));
  return SIGNED_LIKE(less / (less + 2), x);
}

OF_QUAD(asinhl) {
  Quad size = ABS(x), square = x * x;
  return SIGNED_LIKE(
      size > 0x1p60L
          ? __builtin_logl(size) + LN2
          : __builtin_log1pl(size + square / (1 + __builtin_sqrtl(1 + square))),
      x);
}
OF_QUAD(acoshl) {
  if (!(x >= 1))
    return NAN;
  return x > 0x1p60L ? __builtin_logl(x) + LN2
                     : __builtin_log1pl(x - 1 + __builtin_sqrtl((x - 1) * (x + 1)));
}
OF_QUAD(atanhl) {
  return SIGNED_LIKE(__builtin_log1pl(2 * ABS(x) / (1 - ABS(x))) / 2, x);
}
