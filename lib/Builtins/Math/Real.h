// Tools for one floating-point format, which the including file describes with
// REAL (float or double), FRACTION_BITS and BIAS.
//
// Math functions run in SIMD lanes, so they choose with selects, look nothing
// up by value, and branch only around work that few arguments need. `mad` may
// round once or twice; `fma` stands where the result depends on one rounding.

#ifndef OCLC_BUILTINS_MATH_REAL_H
#define OCLC_BUILTINS_MATH_REAL_H

#include "Builtins/Math/Overloads.h"

typedef REAL real;
typedef JOIN(REAL, 2) real2;
typedef UNSIGNED(REAL, ) word;
typedef SIGNED(REAL, ) signedWord;

#define RARELY(Condition) __builtin_expect(Condition, 0)
/// A function that few arguments reach.
#define RARE_PATH OUT_OF_LINE __attribute__((cold))

/// Expands M(address space, type, width) for a function with a second result.
#define FOR_OUTPUT_POINTERS(M) APPLY(WIDTHS, REAL, IN_WRITABLE_SPACES, M)

#define SIGN_BIT ((word)1 << (BITS(real) - 1))
#define FRACTION_MASK (((word)1 << FRACTION_BITS) - 1)
#define EXPONENT_MASK (~SIGN_BIT & ~FRACTION_MASK)

/// 2^FRACTION_BITS, from which on every number is an integer.
#define INTEGRAL ((real)((word)1 << FRACTION_BITS))
/// Adding this rounds a number to an integer, which the sum's low bits hold in
/// two's complement. It stands in for conversions, which are slow for 64 bits.
#define ROUNDER (INTEGRAL * 3 / 2)
#define EPSILON (1 / INTEGRAL)
#define LEAST_NORMAL powerOfTwo(1 - BIAS)

HELPER word bitsOf(real x) { return AS(word, x); }
HELPER real fromBits(word bits) { return AS(real, bits); }

/// 2^n, for a normal result.
HELPER real powerOfTwo(int n) {
  return fromBits((word)(uint)(n + BIAS) << FRACTION_BITS);
}

/// x, negated if the sign bit of `bits` is set.
HELPER real flipSign(real x, word bits) {
  return fromBits(bitsOf(x) ^ (bits & SIGN_BIT));
}

/// Unlike `?:`, this evaluates both values, so it never becomes a branch.
HELPER real choose(bool condition, real then, real otherwise) {
  return condition ? then : otherwise;
}

// Unlike fmin and fmax, these keep an x that is NaN.
HELPER real atMost(real x, real high) { return high < x ? high : x; }
HELPER real atLeast(real x, real low) { return low > x ? low : x; }
HELPER real within(real x, real limit) {
  return atLeast(atMost(x, limit), -limit);
}

/// One more in the exponent carries infinities and NaNs into the sign.
HELPER bool isPositiveNormal(real x) {
  signedWord least = bitsOf(LEAST_NORMAL);
  return (signedWord)(bitsOf(x) + least) >= 2 * least;
}

/// A number of about twice the precision, as a sum.
typedef struct {
  real high, low;
} Wide;

HELPER Wide exactSum(real a, real b) {
  real sum = a + b;
  real partOfB = sum - a;
  return (Wide){sum, (a - (sum - partOfB)) + (b - partOfB)};
}

/// a + b, rounded to the neighbour with an odd last bit if it is inexact, so
/// that rounding it again to fewer bits gives the correctly rounded sum.
HELPER real sumToOdd(real a, real b) {
  Wide sum = exactSum(a, b);
  word bits = bitsOf(sum.high);
  word truncated = bits - ((bits ^ bitsOf(sum.low)) >> (BITS(real) - 1));
  return choose(sum.low < 0 || sum.low > 0, fromBits(truncated | 1), sum.high);
}

HELPER real multiplyAdd(real a, real b, real c) {
#pragma OPENCL FP_CONTRACT ON
  return a * b + c;
}

/// Horner's rule on every stride-th coefficient from `first`.
HELPER real horner(real x, constant real *c, int count, int first, int stride) {
  int last = count - 1 - (count - 1 - first) % stride;
  real sum = c[last];
#pragma unroll
  for (int i = last - stride; i >= first; i -= stride)
    sum = multiplyAdd(sum, x, c[i]);
  return sum;
}

/// A long polynomial runs as two chains, to halve its latency. The leading
/// terms, which decide the rounding error, stay in order.
HELPER real polynomial(real x, constant real *c, int count) {
  if (count < 9)
    return horner(x, c, count, 0, 1);
  real square = x * x;
  real tail = multiplyAdd(horner(square, c, count, 2, 2), x,
                          horner(square, c, count, 1, 2));
  return multiplyAdd(tail, x, c[0]);
}

HELPER real roughQuotient(real a, real b) {
  return sizeof(real) == sizeof(float) ? __oclc_rough_divide(a, b) : a / b;
}
HELPER real roughRoot(real x) {
  return sizeof(real) == sizeof(float) ? __oclc_rough_sqrt(x) : sqrt(x);
}
HELPER real roughReciprocal(real x) {
  return sizeof(real) == sizeof(float) ? roughQuotient(1, x)
                                       : __oclc_rough_reciprocal(x);
}

/// For a target that has its own way with some arguments of these functions.
BUILTIN real __oclc_any_sinh(real x);
BUILTIN real __oclc_any_tgamma(real x);

#define LENGTH(Table) ((int)(sizeof(Table) / sizeof((Table)[0])))
#define POLYNOMIAL(X, Table) polynomial(X, Table, LENGTH(Table))
#define QUOTIENT(X, Name)                                                      \
  roughQuotient(POLYNOMIAL(X, Name##Above), POLYNOMIAL(X, Name##Below))

#endif
