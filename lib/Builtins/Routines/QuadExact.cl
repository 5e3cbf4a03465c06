// The functions of `long double` whose results are exact or correctly rounded.

#include "Builtins/Routines/Pairs.h"

#define SIGN (1UL << 63)

Pair ROUTINE(fnegl)(Pair x) { return (Pair)(x.lo, x.hi ^ SIGN); }
Pair ROUTINE(fabsl)(Pair x) { return (Pair)(x.lo, x.hi & ~SIGN); }
Pair ROUTINE(copysignl)(Pair x, Pair y) {
  return (Pair)(x.lo, (x.hi & ~SIGN) | (y.hi & SIGN));
}

Pair ROUTINE(faddl)(Pair x, Pair y);
Pair ROUTINE(fsubl)(Pair x, Pair y) {
  return ROUTINE(faddl)(x, ROUTINE(fnegl)(y));
}
Pair ROUTINE(fmuladdl)(Pair x, Pair y, Pair z) {
  return passed(taken(x) * taken(y) + taken(z));
}
OF_QUADS(fdiml) { return x <= y ? 0 : x - y; }

HELPER bool isBelow(Quad x, Quad y) {
  return x == y ? __builtin_signbitl(x) : x < y;
}
OF_QUADS(fminl) { return y != y || isBelow(x, y) ? x : y; }
OF_QUADS(fmaxl) { return y != y || isBelow(y, x) ? x : y; }
OF_QUADS(minimuml) { return x != x || isBelow(x, y) ? x : y; }
OF_QUADS(maximuml) { return x != x || isBelow(y, x) ? x : y; }

// Adding 2^112 leaves no bits for a fraction.
OF_QUAD(rintl) {
  Quad size = __builtin_fabsl(x);
  return __builtin_copysignl(
      size < 0x1p112L ? size + 0x1p112L - 0x1p112L : size, x);
}
OF_QUAD(floorl) {
  Quad near = __builtin_rintl(x);
  return near > x ? near - 1 : near;
}
OF_QUAD(ceill) { return __builtin_copysignl(__builtin_floorl(-x), x); }
OF_QUAD(truncl) {
  return __builtin_copysignl(__builtin_floorl(__builtin_fabsl(x)), x);
}
OF_QUAD(modf_fractionl) {
  return __builtin_copysignl(__builtin_isinf(x) ? 0 : x - __builtin_truncl(x),
                             x);
}
OF_QUAD(roundl) {
  Quad cut = __builtin_truncl(x);
  return cut + __builtin_copysignl(__builtin_fabsl(x - cut) >= 0.5L, x);
}

int ROUTINE(frexp_exponentl)(Pair x) {
  Quad a = taken(x);
  return __builtin_isfinite(a) && a != 0 ? __builtin_ilogbl(a) + 1 : 0;
}
OF_QUAD(frexp_fractionl) {
  return __builtin_ldexpl(x, -ROUTINE(frexp_exponentl)(passed(x)));
}
OF_QUAD(logbl) {
  if (x == 0)
    return -INFINITY;
  return __builtin_isfinite(x) ? __builtin_ilogbl(x) : __builtin_fabsl(x);
}

OF_QUADS(nextafterl) {
  if (x != x || y != y || x == y)
    return x != x ? x : y;
  if (x == 0)
    return __builtin_copysignl(__LDBL_DENORM_MIN__, y);
  return taken(plus(passed(x), negatedIf((x < y) != (x > 0), pairOf(1))));
}

int ROUTINE(fmod_quotientl)(Pair x, Pair y);

/// Whether the nearest quotient is one more than that which left \p rest.
HELPER bool roundsUp(Quad x, Quad y, Quad rest) {
  Quad size = __builtin_fabsl(rest), other = __builtin_fabsl(y) - size;
  return size > other ||
         (size == other && ROUTINE(fmod_quotientl)(passed(x), passed(y)) & 1);
}
OF_QUADS(remainderl) {
  Quad rest = __builtin_fmodl(x, y);
  return roundsUp(x, y, rest) ? rest - __builtin_copysignl(y, x) : rest;
}
int ROUTINE(remquo_quotientl)(Pair x, Pair y) {
  Quad a = taken(x), b = taken(y);
  int size =
      (ROUTINE(fmod_quotientl)(x, y) + roundsUp(a, b, __builtin_fmodl(a, b))) &
      127;
  return (x.hi ^ y.hi) & SIGN ? -size : size;
}
