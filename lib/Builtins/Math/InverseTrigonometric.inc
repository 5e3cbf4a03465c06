// asin, acos, atan and atan2, in radians and in half-turns.

typedef struct {
  real perRadian, rightAngle;
} Unit;

#define RADIANS ((Unit){1, M_PI_2})
#define HALF_TURNS ((Unit){M_1_PI, 0.5f})

/// asin |x| for |x| <= 1/2, and otherwise half of acos |x|, which is
/// asin sqrt((1 - |x|) / 2).
HELPER real smallArcSine(real x, Unit unit) {
  real a = fabs(x);
  real square = atMost(a * a, mad(a, (real)-0.5, (real)0.5));
  real s = a > 0.5f ? roughRoot(square) : a;
  return mad(s * square, POLYNOMIAL(square, Asin), s) * unit.perRadian;
}

HELPER real arcSine(real x, Unit unit) {
  real angle = smallArcSine(x, unit);
  return copysign(
      fabs(x) > 0.5f ? mad(angle, (real)-2, unit.rightAngle) : angle, x);
}

HELPER real arcCosine(real x, Unit unit) {
  real angle = flipSign(smallArcSine(x, unit), bitsOf(x));
  return choose(fabs(x) > 0.5f,
                mad(angle, (real)2, x < 0 ? 2 * unit.rightAngle : 0),
                unit.rightAngle - angle);
}

/// For t in [0, 1].
HELPER real smallArcTangent(real t, Unit unit) {
  real square = t * t;
  return mad(t * square, POLYNOMIAL(square, Atan), t) * unit.perRadian;
}

HELPER real arcTangent(real x, Unit unit) {
  real a = fabs(x);
  real angle = smallArcTangent(atMost(a, roughReciprocal(a)), unit);
  return copysign(a > 1 ? unit.rightAngle - angle : angle, x);
}

HELPER real angleOfPoint(real x, real y, Unit unit) {
  real across = fabs(x), up = fabs(y);
  bool steep = up > across;
  real slope = (steep ? across : up) / (steep ? up : across);
  real angle = smallArcTangent(slope, unit);
  // This also settles two zeros and two infinities.
  real diagonal = up == 0 ? 0 : unit.rightAngle / 2;
  angle = up == across ? diagonal : angle;
  angle = steep ? unit.rightAngle - angle : angle;
  angle = (signedWord)bitsOf(x) < 0 ? 2 * unit.rightAngle - angle : angle;
  return copysign(angle, y);
}

BUILTIN real asin(real x) { return arcSine(x, RADIANS); }
BUILTIN real acos(real x) { return arcCosine(x, RADIANS); }
BUILTIN real atan(real x) { return arcTangent(x, RADIANS); }
BUILTIN real atan2(real y, real x) { return angleOfPoint(x, y, RADIANS); }
BUILTIN real asinpi(real x) { return arcSine(x, HALF_TURNS); }
BUILTIN real acospi(real x) { return arcCosine(x, HALF_TURNS); }
BUILTIN real atanpi(real x) { return arcTangent(x, HALF_TURNS); }
BUILTIN real atan2pi(real y, real x) { return angleOfPoint(x, y, HALF_TURNS); }
