// What the math tests share: MPFR as the reference, and inputs that reach the
// hard places of a function.

#ifndef OCLC_UTESTS_MATH_REFERENCE_H
#define OCLC_UTESTS_MATH_REFERENCE_H

#include "Framework/Elementwise.h"

#include <array>
#include <cmath>
// The macros would not convert a Number.
#define MPFR_USE_NO_MACRO
#include <mpfr.h>

namespace utest {

/// A number with the precision of Real and an unbounded exponent.
class Number {
public:
  explicit Number(Real Initial = 0);
  Number(const Number &) = delete;
  ~Number() { mpfr_clear(Value); }

  operator mpfr_ptr() { return Value; }

private:
  mpfr_t Value;
};

/// A function's value, rounded to odd, so that rounding it to an OpenCL type
/// gives the correctly rounded result.
struct Truth {
  Real Value;
  /// Zero and infinite arguments, and exact zeros, allow no error.
  bool IsPrescribed;
};

/// One of MPFR's functions of one to three numbers, or a look-alike.
class Reference {
public:
  using Unary = int(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  using Binary = int(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
  using WithInteger = int(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t);
  using Ternary = int(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr,
                      mpfr_rnd_t);

  Reference(Unary *Function);
  Reference(Binary *Function);
  Reference(WithInteger *Function);
  Reference(Ternary *Function);

  using Arguments = std::array<Real, 3>;
  Truth at(const Arguments &In) const;
  /// At the inputs of the case.
  Truth operator()(const Case &C) const;
  /// "name(a)", "name(a, b)" or "name(a, b, c)".
  std::string call(const std::string &Name) const;

  unsigned Arity;
  bool TakesInteger = false;

private:
  std::function<int(mpfr_ptr, const Arguments &)> Compute;
};

/// OpenCL's rsqrt, which unlike MPFR's keeps the sign of a zero.
Reference::Unary reciprocalRoot;
Reference::Unary reciprocal;
/// OpenCL's powr.
Reference::Binary powerOfPositive;

/// Expects the result within Ulps, or correctly rounded if that is 0. A zero
/// must have the right sign.
void expectAccurate(Case &C, Truth Wanted, double Ulps, unsigned Output = 0);

struct Interval {
  double Low = -8, High = 8;
};

/// Edge values, then in turns: any number, one from the interval, one close to
/// a short binary fraction, and one close to a multiple of pi/2.
Operand realOperand(const Type &T, Interval Likely = {}, unsigned Width = 0);
/// The edge values of int, then small and large ones.
Operand integerOperand(unsigned Width = 0);
/// Values from the interval alone, of all magnitudes.
Operand boundedOperand(Interval Domain);

/// The operands that Function takes.
std::vector<Operand> operandsOf(const Reference &Function, const Type &T,
                                Interval First = {}, Interval Others = {});

/// addTests, with every half tried only in a thorough run, as MPFR is slow.
void addMathTests(Operation Op);

} // namespace utest

#endif
