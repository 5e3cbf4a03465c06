// Correctly rounded fused multiply-add for CPUs without the instruction, after
// Boldo and Melquiond. The back end calls these in place of llvm.fma.

#define REAL double
#define FRACTION_BITS 52
#define BIAS 1023
#include "Builtins/Math/Exponent.h"

float __oclc_soft_fmaf(float a, float b, float c);
double __oclc_soft_fma(double a, double b, double c);

// The product is exact in double.
float __oclc_soft_fmaf(float a, float b, float c) {
  return sumToOdd((double)a * b, c);
}

/// Veltkamp's split into two numbers of 26 bits.
HELPER Wide halves(double x) {
  double spread = x * (0x1p27 + 1), high = spread - (spread - x);
  return (Wide){high, x - high};
}

/// a b + c, barring overflow and underflow. The high part is the rounded
/// result, and the low part has the sign of what it lacks.
HELPER Wide moderateFma(double a, double b, double c) {
  Wide x = halves(a), y = halves(b);
  double product = a * b;
  double error = x.high * y.high - product + x.high * y.low + x.low * y.high +
                 x.low * y.low;
  Wide sum = exactSum(product, c);
  return exactSum(sum.high, sumToOdd(sum.low, error));
}

RARE_PATH double extremeFma(double a, double b, double c) {
  if (!isFiniteNonZero(a) || !isFiniteNonZero(b))
    return a * b + c;
  int exponent = exponentOf(a) + exponentOf(b) + 2;
  int gap = exponentOf(c) + 1 - exponent;
  if (c != 0 && (!isFiniteNonZero(c) || gap > 60))
    return c + 0;
  // Far enough below the product, only the sign of c matters.
  gap = __builtin_elementwise_max(gap, -200);
  Wide exact = moderateFma(mantissaOf(a), mantissaOf(b),
                           c == 0 ? 0 : mantissaOf(c) * powerOfTwo(gap));
  double result = timesPowerOfTwo(exact.high, exponent);
  // A denormal result is rounded again. If that broke a tie which the low part
  // decides the other way, the other neighbour is right.
  double lost = exact.high - timesPowerOfTwo(result, -exponent);
  double other = timesPowerOfTwo(exact.high + lost, exponent);
  bool tie = timesPowerOfTwo(other, -exponent) == exact.high + lost;
  return tie && isDenormalOrZero(result * 0.5) && lost * exact.low > 0 ? other
                                                                       : result;
}

__attribute__((noinline)) double __oclc_soft_fma(double a, double b, double c) {
  double product = a * b, size = __builtin_elementwise_abs(product);
  double result = a == 0 || b == 0 ? product + c : moderateFma(a, b, c).high;
  // An overflow on the way leaves no finite result.
  if (RARELY((size < 0x1p-900 && a != 0 && b != 0) |
             !(__builtin_elementwise_abs(result) < INFINITY)))
    result = extremeFma(a, b, c);
  return result;
}
