// The common functions but step, and clamp, min and max on integers too. A name
// that ends in _scalar is the form whose bounds or weight serve all lanes.

#include "Framework/Elementwise.h"

#include <cmath>

using namespace utest;

static const std::vector<unsigned> &vectorWidths() {
  static const std::vector<unsigned> Widths{2, 3, 4, 8, 16};
  return Widths;
}

/// Either zero will do: the specification does not order -0 and +0.
static void expectValue(Case &C, Scalar Value) {
  if (Value.real() == 0)
    C.expectThat(C.out().real() == 0, "0");
  else
    C.expect(Value);
}

static void checkClamp(Case &C) {
  Scalar X = C.in(0), Low = C.in(1), High = C.in(2);
  if (!(Low.real() <= High.real()))
    return;
  // As fmin(fmax(x, low), high), which gives the lower bound for a NaN.
  expectValue(C, X.real() > High.real()   ? High
                 : X.real() >= Low.real() ? X
                                          : Low);
}

static void checkExtreme(Case &C, bool Max) {
  Real A = C.in(0).real(), B = C.in(1).real();
  if (std::isfinite(A) && std::isfinite(B))
    expectValue(C, C.in(Max ? A < B : B < A));
}

MAKE_UTESTS(bounds) {
  for (const Type *T : AllTypes)
    for (unsigned Bound : {0, 1}) {
      std::string Suffix = Bound ? "_scalar" : "";
      std::vector<unsigned> Widths;
      if (Bound)
        Widths = vectorWidths();
      addTests({.Name = "clamp" + Suffix,
                .Over = *T,
                .Statement = "*r0 = clamp(a, b, c);",
                .Inputs = {{*T}, {*T, Bound}, {*T, Bound}},
                .Outputs = {{*T}},
                .Check = checkClamp,
                .Widths = Widths});
      if (!T->isFloat() && !Bound)
        continue;
      for (bool Max : {false, true})
        addTests({.Name = (Max ? "max" : "min") + Suffix,
                  .Over = *T,
                  .Statement = Max ? "*r0 = max(a, b);" : "*r0 = min(a, b);",
                  .Inputs = {{*T}, {*T, Bound}},
                  .Outputs = {{*T}},
                  .Check = [Max](Case &C) { checkExtreme(C, Max); },
                  .Widths = Widths});
    }
}

static void checkSign(Case &C) {
  Scalar X = C.in(0);
  C.expect(X.real() == 0 ? X : X.type().from((X.real() > 0) - (X.real() < 0)));
}

MAKE_UTESTS(unary_common) {
  static constexpr Real Pi = 3.141592653589793238462643383279502884L;
  static constexpr struct {
    const char *Name;
    void (*Check)(Case &);
  } Functions[] = {
      {"degrees", [](Case &C) { C.expectUlps(C.in(0).real() * 180 / Pi, 2); }},
      {"radians", [](Case &C) { C.expectUlps(C.in(0).real() * Pi / 180, 2); }},
      {"sign", checkSign},
  };
  for (const auto &F : Functions)
    for (const Type *T : FloatTypes)
      addTests({.Name = F.Name,
                .Over = *T,
                .Statement = format("*r0 = %s(a);", F.Name),
                .Inputs = {{*T}},
                .Outputs = {{*T}},
                .Check = F.Check});
}

static Operand between(const Type &T, unsigned Width, double Low, double High) {
  return {T,
          Width,
          {T.from(Low), T.from(High), T.from((Low + High) / 2)},
          [&T, Low, High](Random &Source) {
            return T.from(Source.between(Low, High));
          }};
}

// The specification gives these two a loose absolute bound in float and none in
// the other types. The bounds here cover a rounding after each operation.

static void checkMix(Case &C) {
  Real X = C.in(0).real(), Y = C.in(1).real();
  C.expectNear(X + (Y - X) * C.in(2).real(),
               4 * C.out().type().ulp(std::fabs(X) + std::fabs(Y)));
}

static void checkSmoothstep(Case &C) {
  Real Low = C.in(0).real(), High = C.in(1).real();
  Real T = std::fmin(std::fmax((C.in(2).real() - Low) / (High - Low), 0), 1);
  C.expectNear(T * T * (3 - 2 * T), 16 * C.out().type().ulp(1));
}

MAKE_UTESTS(interpolation) {
  for (const Type *T : FloatTypes)
    for (unsigned Shared : {0, 1}) {
      std::vector<unsigned> Widths;
      if (Shared)
        Widths = vectorWidths();
      addTests({.Name = Shared ? "mix_scalar" : "mix",
                .Over = *T,
                .Statement = "*r0 = mix(a, b, c);",
                .Inputs = {between(*T, 0, -500, 500), between(*T, 0, -90, 700),
                           between(*T, Shared, 0, 1)},
                .Outputs = {{*T}},
                .Check = checkMix,
                .Widths = Widths});
      addTests({.Name = Shared ? "smoothstep_scalar" : "smoothstep",
                .Over = *T,
                .Statement = "*r0 = smoothstep(a, b, c);",
                .Inputs = {between(*T, Shared, -8, 1),
                           between(*T, Shared, 2, 8), between(*T, 0, -8, 8)},
                .Outputs = {{*T}},
                .Check = checkSmoothstep,
                .Widths = Widths});
    }
}
