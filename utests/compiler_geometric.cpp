// The geometric functions, within the bounds of the specification's tables of
// relative error. The references' wider exponent neither overflows nor
// underflows.

#include "Framework/Elementwise.h"

#include <cmath>

using namespace utest;

namespace {

/// An error bound in ulp for a vector of n elements.
struct Bound {
  double Fixed, PerElement;
};

struct NormFunction {
  const char *Name;
  unsigned Arity;
  bool Normalizes;
  Bound OfHalf, OfFloat, OfDouble, OfFast;
};

} // namespace

static constexpr NormFunction NormFunctions[] = {
    {"length", 1, false, {0.25, 0.5}, {2.75, 0.5}, {5.5, 1}, {8191.5, 1}},
    {"distance", 2, false, {0, 2}, {2.5, 2}, {5.5, 2}, {8191.5, 2}},
    {"normalize", 1, true, {1, 1}, {2, 1}, {4.5, 1}, {8192, 1}},
};

static void checkNorm(Case &C, const NormFunction &F, Bound Allowed) {
  unsigned Width = C.width();
  Real Vector[4] = {}, Square = 0;
  bool HasInfinity = false, HasNaN = false;
  for (unsigned L = 0; L < Width; ++L) {
    Vector[L] = C.in(0, L).real() - (F.Arity == 2 ? C.in(1, L).real() : 0);
    HasInfinity |= std::isinf(C.out().type().round(Vector[L]).real());
    HasNaN |= std::isnan(Vector[L]);
  }
  // The sum of squares is a NaN, where hypot would give infinity.
  if (HasInfinity && HasNaN && !F.Normalizes)
    return;
  for (Real &X : Vector) {
    if (F.Normalizes && HasInfinity)
      X = std::isinf(X) ? std::copysign(Real(1), X) : 0 * X;
    Square += X * X;
  }
  double Ulps = Allowed.Fixed + Allowed.PerElement * Width;
  if (!F.Normalizes)
    return C.expectUlps(std::sqrt(Square), Ulps);
  for (unsigned L = 0; L < Width; ++L)
    C.expectUlps(Square == 0 ? 0 : Vector[L] / std::sqrt(Square), Ulps, 0, L);
}

/// Values whose products neither overflow nor underflow.
static Operand moderate(const Type &T) {
  Operand Values{T, 0, {}, [&T](Random &Source) {
                   double Magnitude = std::exp2(Source.between(-5, 6));
                   return T.from(Source.below(2) ? Magnitude : -Magnitude);
                 }};
  for (Real Edge : {0.0, 1.0, -1.0, 0.25, 3.0, -48.0})
    Values.Edges.push_back(T.from(Edge));
  return Values;
}

static void addNorm(const NormFunction &F, const char *Prefix,
                    const Operand &Input, Bound Allowed) {
  std::string Name = Prefix + std::string(F.Name);
  addTests({.Name = Name,
            .Over = Input.Element,
            .Statement = "*r0 = " + Name + (F.Arity == 2 ? "(a, b);" : "(a);"),
            .Inputs = std::vector<Operand>(F.Arity, Input),
            .Outputs = {{Input.Element, F.Normalizes ? 0u : 1u}},
            .Check = [&F, Allowed](Case &C) { checkNorm(C, F, Allowed); },
            .Widths = {1, 2, 3, 4},
            .AcrossLanes = true});
}

/// The unit in which the error of a sum of products is bounded.
static Real productError(Case &C) {
  Real Largest = 0;
  for (unsigned L = 0; L < 2 * C.width(); ++L)
    Largest = std::fmax(Largest, std::fabs(C.in(L % 2, L / 2).real()));
  return Largest * Largest * C.out().type().ulp(1);
}

static void checkDot(Case &C) {
  Real Sum = 0;
  for (unsigned L = 0; L < C.width(); ++L)
    Sum += C.in(0, L).real() * C.in(1, L).real();
  C.expectNear(Sum, (2 * C.width() - 1) * productError(C));
}

static void checkCross(Case &C) {
  for (unsigned L = 0; L < 3; ++L) {
    unsigned J = (L + 1) % 3, K = (L + 2) % 3;
    C.expectNear(C.in(0, J).real() * C.in(1, K).real() -
                     C.in(0, K).real() * C.in(1, J).real(),
                 3 * productError(C), 0, L);
  }
  if (C.width() == 4)
    C.expectNear(0, 0, 0, 3);
}

MAKE_UTESTS(geometric) {
  for (const NormFunction &F : NormFunctions) {
    addNorm(F, "", {Half}, F.OfHalf);
    addNorm(F, "", {Float}, F.OfFloat);
    addNorm(F, "", {Double}, F.OfDouble);
    addNorm(F, "fast_", moderate(Float), F.OfFast);
  }
  for (const Type *T : FloatTypes) {
    addTests({.Name = "dot",
              .Over = *T,
              .Statement = "*r0 = dot(a, b);",
              .Inputs = {moderate(*T), moderate(*T)},
              .Outputs = {{*T, 1}},
              .Check = checkDot,
              .Widths = {1, 2, 3, 4},
              .AcrossLanes = true});
    addTests({.Name = "cross",
              .Over = *T,
              .Statement = "*r0 = cross(a, b);",
              .Inputs = {moderate(*T), moderate(*T)},
              .Outputs = {{*T}},
              .Check = checkCross,
              .Widths = {3, 4},
              .AcrossLanes = true});
  }
}
