// pow, powr, pown and rootn. x^y is 2^(y log2 x), where the logarithm needs as
// many extra bits as the result's exponent has.

/// Adds a b to a sum whose high part is zero or the larger.
HELPER Wide addProduct(Wide sum, real a, real b) {
  real high = mad(a, b, sum.high);
  return (Wide){high, sum.low + fma(a, b, sum.high - high)};
}

/// log2 x = exponent + 2 log2(e) atanh s. The low part may reach a hundredth of
/// the high one, and is NaN for a special x.
HELPER Wide wideLog2(real x) {
  Binade b = splitBinade(x);
  real f = b.fraction, inverse = roughQuotient(1, 2 + f), s = f * inverse;
  real sLow = fma(-s, f, mad(s, (real)-2, f)) * inverse;
  real square = s * s;
  real slope = 2 * Log2OfE[0], slopeLow = 2 * Log2OfE[1];
  Wide sum = addProduct((Wide){b.exponent, -0.0f}, s, slope);
  sum.low = mad(sLow, mad(square, slope, slope), sum.low);
#if FRACTION_BITS < 52
  real tail = mad(square, POLYNOMIAL(square, WideLog2), slopeLow);
  return (Wide){sum.high, mad(s, tail, sum.low)};
#else
  real cube = square * s;
  real cubeLow = mad(fma(s, s, -square), s, fma(square, s, -cube));
  sum = addProduct(sum, cube, TwoThirdsLog2OfE[0]);
  real low = mad(cubeLow, TwoThirdsLog2OfE[0], mad(s, slopeLow, sum.low));
  real tail = mad(square, POLYNOMIAL(square, WideLog2), TwoThirdsLog2OfE[1]);
  return (Wide){sum.high, mad(cube, tail, low)};
#endif
}

/// factor 2^(a b + small). The rest is large only where the result is zero or
/// infinite anyway, and must then just leave the polynomial positive.
HELPER real exp2OfProduct(real a, real b, real small, real factor) {
  real n = mad(a, b, small);
  bool saturates = __oclc_has_avx512();
  real rounded = (saturates ? n : within(n, SATURATED_EXPONENT)) + SCALE_ROUNDER;
  real rest = fma(a, b, SCALE_ROUNDER - rounded) + small;
  Octaves o = {rounded, saturates ? within(rest, 1) : atLeast(rest, -1)};
  return OCTAVES_AND_REST(o, factor, Exp2);
}

/// |x|^y for finite operands and x != 0. Otherwise it may be NaN.
HELPER real ordinaryPower(real x, real y, real yLow) {
  Wide l = wideLog2(fabs(x));
  real small = y * l.low;
  if (!__builtin_constant_p(yLow))
    small = mad(yLow, l.high + l.low, small);
  return exp2OfProduct(y, l.high, small, 1);
}

HELPER bool needsSpecialCases(real x, real ordinary) {
  return !(x > 0) || ordinary != ordinary;
}

/// |x|^y for all operands. 0^0, infinity^0 and 1^infinity are NaN.
HELPER real completePower(real x, real y, real ordinary) {
  real direction = y * (fabs(x) - 1);
  real limit = direction > 0 ? INFINITY : direction < 0 ? 0 : NAN;
  return ordinary == ordinary ? ordinary : limit;
}

HELPER bool isFiniteNegative(real x) { return x < 0 && x > -INFINITY; }

OUT_OF_LINE real specialPowr(real x, real y, real ordinary) {
  return x < 0 ? NAN : completePower(x, y, ordinary);
}

LONG_BUILTIN real powr(real x, real y) {
  real result = ordinaryPower(x, y, 0);
  return RARELY(needsSpecialCases(x, result)) ? specialPowr(x, y, result)
                                              : result;
}

OUT_OF_LINE real specialPow(real x, real y, real ordinary) {
  bool whole = trunc(y) == y, odd = whole && trunc(y / 2) != y / 2;
  bool one = y == 0 || x == 1 || (x == -1 && whole);
  real result = one ? 1 : completePower(x, y, ordinary);
  result = odd ? copysign(result, x) : result;
  return isFiniteNegative(x) && !whole ? NAN : result;
}

LONG_BUILTIN real pow(real x, real y) {
  real result = ordinaryPower(x, y, 0);
  return RARELY(needsSpecialCases(x, result)) ? specialPow(x, y, result)
                                              : result;
}

OUT_OF_LINE real anyIntegerPower(real x, int n) {
  // A float holds n only in two parts.
  real y = n, yLow = 0;
  if (FRACTION_BITS < 31)
    yLow = (real)(n & 255) - (y - (real)(n & ~255));
  real result = ordinaryPower(x, y, yLow);
  if (RARELY(needsSpecialCases(x, result))) {
    result = n == 0 ? 1 : completePower(x, y, result);
    result = n & 1 ? copysign(result, x) : result;
  }
  return result;
}

/// Repeated squaring adds less than an ulp for each unit of n, and folds to a
/// few multiplications if n is constant.
BUILTIN real pown(real x, int n) {
  uint count = abs(n);
  real product = 1, square = x;
#pragma unroll
  for (uint bit = 1; bit < 16; bit *= 2, square *= square)
    product = choose(count & bit, product * square, product);
  real result = choose(n < 0, 1 / product, product);
  if (RARELY((count > 12) | ((n < 0) & !isPositiveNormal(fabs(product)))))
    result = anyIntegerPower(x, n);
  return result;
}

LONG_BUILTIN real rootn(real x, int n) {
  real y = 1 / (real)n;
  real result = ordinaryPower(x, y, fma(-y, (real)n, (real)1) * y);
  if (RARELY(needsSpecialCases(x, result))) {
    result = completePower(x, y, result);
    result = n & 1 ? copysign(result, x) : x < 0 || n == 0 ? NAN : result;
  }
  return result;
}
