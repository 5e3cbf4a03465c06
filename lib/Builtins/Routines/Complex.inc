// Complex functions of REAL, which routines take as PASSED. The names of the C
// library end in SUFFIX, and those of the support library in MODE.
//
// The functions follow Kahan's formulas, which keep the sides of branch cuts
// apart. Products and quotients keep infinities, as C's annex G describes.

#define Z _Complex REAL
#define MATH(Name) JOIN(__builtin_##Name, SUFFIX)
#define OWN(Name) ROUTINE(JOIN(Name, SUFFIX))
#define RE(z) __real__(z)
#define IM(z) __imag__(z)
#define MAKE(a, b) __builtin_complex((REAL)(a), (REAL)(b))
#define SIGNED_LIKE MATH(copysign)

HELPER bool isInfinite(Z z) {
  return __builtin_isinf(RE(z)) || __builtin_isinf(IM(z));
}
/// Has ones for the infinite parts, and zeros for the others.
HELPER Z direction(Z z) {
  return MAKE(SIGNED_LIKE(__builtin_isinf(RE(z)) != 0, RE(z)),
              SIGNED_LIKE(__builtin_isinf(IM(z)) != 0, IM(z)));
}
HELPER Z withoutNaN(Z z) {
  return MAKE(RE(z) == RE(z) ? RE(z) : 0, IM(z) == IM(z) ? IM(z) : 0);
}
HELPER bool isLost(Z z) { return RE(z) != RE(z) && IM(z) != IM(z); }
HELPER Z times(Z x, Z y) {
  return MAKE(RE(x) * RE(y) - IM(x) * IM(y), RE(x) * IM(y) + IM(x) * RE(y));
}
HELPER Z times(Z z, REAL factor) { return MAKE(RE(z) * factor, IM(z) * factor); }
HELPER Z scaled(Z z, int n) {
  return MAKE(MATH(ldexp)(RE(z), n), MATH(ldexp)(IM(z), n));
}
HELPER int scaleOf(Z z) {
  int scale;
  MATH(frexp)(MATH(fmax)(MATH(fabs)(RE(z)), MATH(fabs)(IM(z))), &scale);
  return scale;
}
HELPER Z conjugate(Z z) { return MAKE(RE(z), -IM(z)); }
HELPER Z turnedLeft(Z z) { return MAKE(-IM(z), RE(z)); }
HELPER Z turnedRight(Z z) { return MAKE(IM(z), -RE(z)); }

Z ROUTINE(JOIN(__mul, MODE))(PASSED a, PASSED b, PASSED c, PASSED d) {
  Z x = MAKE(taken(a), taken(b)), y = MAKE(taken(c), taken(d));
  Z result = times(x, y);
  if (!isLost(result) || !(isInfinite(x) || isInfinite(y)))
    return result;
  return times(times(isInfinite(x) ? direction(x) : withoutNaN(x),
                     isInfinite(y) ? direction(y) : withoutNaN(y)),
               (REAL)INFINITY);
}

Z ROUTINE(JOIN(__div, MODE))(PASSED a, PASSED b, PASSED c, PASSED d) {
  Z x = MAKE(taken(a), taken(b)), y = MAKE(taken(c), taken(d));
  if (RE(y) == 0 && IM(y) == 0)
    return times(x, SIGNED_LIKE(INFINITY, RE(y)));
  if (isInfinite(x) && !isInfinite(y))
    return times(times(direction(x), conjugate(y)), (REAL)INFINITY);
  if (isInfinite(y))
    return times(times(x, (REAL)0), conjugate(direction(y)));
  int above = scaleOf(x), below = scaleOf(y);
  y = scaled(y, -below);
  Z top = times(scaled(x, -above), conjugate(y));
  REAL norm = RE(y) * RE(y) + IM(y) * IM(y);
  return scaled(MAKE(RE(top) / norm, IM(top) / norm), above - below);
}

PASSED OWN(cabs)(Z z) { return passed(MATH(hypot)(RE(z), IM(z))); }
PASSED OWN(carg)(Z z) { return passed(MATH(atan2)(IM(z), RE(z))); }
Z OWN(cproj)(Z z) {
  return isInfinite(z) ? MAKE(INFINITY, SIGNED_LIKE(0, IM(z))) : z;
}

Z OWN(csqrt)(Z z) {
  if (__builtin_isinf(IM(z)) || (RE(z) == 0 && IM(z) == 0))
    return MAKE(MATH(fabs)(IM(z)), IM(z));
  int halfScale = scaleOf(z) / 2;
  Z near = scaled(z, -2 * halfScale);
  REAL large = MATH(ldexp)(
      MATH(sqrt)((MATH(fabs)(RE(near)) + taken(OWN(cabs)(near))) / 2),
      halfScale);
  REAL small = IM(z) / large / 2;
  return RE(z) >= 0 ? MAKE(large, small)
                    : MAKE(MATH(fabs)(small), SIGNED_LIKE(large, IM(z)));
}

/// a cos(angle) + i b sin(angle), which is real for no angle even if b is
/// infinite.
HELPER Z onEllipse(REAL a, REAL b, REAL angle) {
  return MAKE(a * MATH(cos)(angle),
              (angle == 0 ? SIGNED_LIKE(1, b) : b) * MATH(sin)(angle));
}

Z OWN(cexp)(Z z) {
  REAL size = MATH(exp)(RE(z));
  return onEllipse(size, size, IM(z));
}
Z OWN(clog)(Z z) {
  return MAKE(MATH(log)(taken(OWN(cabs)(z))), taken(OWN(carg)(z)));
}
Z OWN(cpow)(Z x, Z y) {
  if (RE(y) == 0 && IM(y) == 0)
    return 1;
  if (RE(x) == 0 && IM(x) == 0 && RE(y) > 0)
    return 0;
  return OWN(cexp)(times(y, OWN(clog)(x)));
}

Z OWN(csinh)(Z z) {
  return onEllipse(MATH(sinh)(RE(z)), MATH(cosh)(RE(z)), IM(z));
}
Z OWN(ccosh)(Z z) {
  return onEllipse(MATH(cosh)(RE(z)), MATH(sinh)(RE(z)), IM(z));
}
Z OWN(ctanh)(Z z) {
  REAL slope = MATH(tan)(IM(z)), rise = MATH(tanh)(RE(z));
  REAL stretch = MATH(cosh)(RE(z)), both = slope * rise;
  REAL below = 1 + both * both;
  return MAKE(rise * (1 + slope * slope) / below,
              slope / stretch / stretch / below);
}
Z OWN(csin)(Z z) { return turnedRight(OWN(csinh)(turnedLeft(z))); }
Z OWN(ccos)(Z z) { return OWN(ccosh)(turnedLeft(z)); }
Z OWN(ctan)(Z z) { return turnedRight(OWN(ctanh)(turnedLeft(z))); }

HELPER Z rootOfOneLess(Z z) { return OWN(csqrt)(MAKE(1 - RE(z), -IM(z))); }
HELPER Z rootOfOneMore(Z z) { return OWN(csqrt)(MAKE(1 + RE(z), IM(z))); }

Z OWN(casin)(Z z) {
  Z less = rootOfOneLess(z), more = rootOfOneMore(z);
  return MAKE(MATH(atan2)(RE(z), RE(times(less, more))),
              MATH(asinh)(IM(times(conjugate(less), more))));
}
Z OWN(cacos)(Z z) {
  Z less = rootOfOneLess(z), more = rootOfOneMore(z);
  return MAKE(2 * MATH(atan2)(RE(less), RE(more)),
              MATH(asinh)(IM(times(conjugate(more), less))));
}
Z OWN(cacosh)(Z z) {
  Z angle = OWN(cacos)(z);
  return MAKE(MATH(fabs)(IM(angle)), SIGNED_LIKE(RE(angle), IM(z)));
}
Z OWN(catanh)(Z z) {
  REAL x = MATH(fabs)(RE(z)), y = IM(z), gap = MATH(hypot)(1 - x, y);
  return MAKE(SIGNED_LIKE(MATH(log1p)(x / gap * 4 / gap) / 4, RE(z)),
              MATH(atan2)(y, ((1 - x) * (1 + x) - y * y) / 2) / 2);
}
Z OWN(casinh)(Z z) { return turnedRight(OWN(casin)(turnedLeft(z))); }
Z OWN(catan)(Z z) { return turnedRight(OWN(catanh)(turnedLeft(z))); }

#undef REAL
#undef PASSED
#undef SUFFIX
#undef MODE
