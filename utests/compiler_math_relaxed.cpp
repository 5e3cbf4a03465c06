// The less accurate forms of the math functions: half_, native_, and those that
// -cl-fast-relaxed-math chooses.

#include "Math/Reference.h"

#include <limits>

using namespace utest;

static constexpr double LooseUlps = 8192;
static constexpr double LeastNormal = std::numeric_limits<float>::min();

namespace {

struct HalfForm {
  const char *Name;
  Reference Exact;
  Interval Likely = {};
  /// Finite arguments beyond this have no defined result.
  Real Limit = INFINITY;
};

enum class Bound {
  /// 3 + floor(|2x|) ulp.
  Exponential,
  /// 2^-21 in [0.5, 2], and 3 ulp elsewhere.
  Logarithmic,
  /// 2^-11.
  Absolute,
  Loose,
};

struct RelaxedForm {
  const char *Name;
  Reference Exact;
  Bound Allowed;
  std::vector<Interval> Domain;
  bool HasNative = true, HasRelaxed = true;
};

} // namespace

static const HalfForm HalfForms[] = {
    {"cos", mpfr_cos, {}, 0x1p16},        {"divide", mpfr_div},
    {"exp", mpfr_exp, {-90, 90}},         {"exp2", mpfr_exp2, {-130, 130}},
    {"exp10", mpfr_exp10, {-40, 40}},     {"log", mpfr_log, {0.5, 2}},
    {"log2", mpfr_log2, {0.5, 2}},        {"log10", mpfr_log10, {0.5, 2}},
    {"powr", powerOfPositive, {0, 1000}}, {"recip", reciprocal},
    {"rsqrt", reciprocalRoot, {0, 4}},    {"sin", mpfr_sin, {}, 0x1p16},
    {"sqrt", mpfr_sqrt, {0, 4}},          {"tan", mpfr_tan, {}, 0x1p16},
};

/// Denormal arguments and results may be taken as zero.
static void checkHalfForm(const HalfForm &F, Case &C) {
  for (unsigned I = 0; I < F.Exact.Arity; ++I)
    if (C.in(I).isDenormal())
      return;
  if (std::isfinite(C.in(0).real()) && std::fabs(C.in(0).real()) > F.Limit)
    return;
  Truth Wanted = F.Exact(C);
  bool MayFlush =
      std::fabs(Wanted.Value) < LeastNormal * (1 + LooseUlps * 0x1p-23);
  if (MayFlush && C.out().real() == 0)
    Wanted.Value = std::copysign(Real(0), Wanted.Value);
  expectAccurate(C, Wanted, LooseUlps);
}

static constexpr Interval Positive = {LeastNormal, 1e38}, Turn = {-M_PI, M_PI};
static constexpr Interval Moderate = {0x1p-62, 0x1p62};

// clang-format off
static const RelaxedForm RelaxedForms[] = {
  {"cos", mpfr_cos, Bound::Absolute, {Turn}},
  {"sin", mpfr_sin, Bound::Absolute, {Turn}},
  {"tan", mpfr_tan, Bound::Loose, {{0.01, 1.56}}},
  {"exp", mpfr_exp, Bound::Exponential, {{-87, 88.7}}},
  {"exp2", mpfr_exp2, Bound::Exponential, {{-125.9, 127.9}}},
  {"exp10", mpfr_exp10, Bound::Loose, {{-37.9, 38.5}}},
  {"log", mpfr_log, Bound::Logarithmic, {Positive}},
  {"log2", mpfr_log2, Bound::Logarithmic, {Positive}},
  {"log10", mpfr_log10, Bound::Logarithmic, {Positive}},
  {"powr", powerOfPositive, Bound::Loose, {{0.001, 1000}, {-12, 12}}},
  {"pow", mpfr_pow, Bound::Loose, {{0.001, 1000}, {-12, 12}}, false},
  {"divide", mpfr_div, Bound::Loose, {Moderate, Moderate}, true, false},
  {"recip", reciprocal, Bound::Loose, {Moderate}, true, false},
  {"rsqrt", reciprocalRoot, Bound::Loose, {Positive}, true, false},
  {"sqrt", mpfr_sqrt, Bound::Loose, {Positive}, true, false},
};
// clang-format on

static void expectWithin(Case &C, Real Value, Bound Allowed,
                         unsigned Output = 0) {
  Real X = C.in(0).real();
  switch (Allowed) {
  case Bound::Exponential:
    return C.expectUlps(Value, 3 + std::floor(std::fabs(2 * X)), Output);
  case Bound::Logarithmic:
    return 0.5 <= X && X <= 2 ? C.expectNear(Value, 0x1p-21, Output)
                              : C.expectUlps(Value, 3, Output);
  case Bound::Absolute:
    return C.expectNear(Value, 0x1p-11, Output);
  case Bound::Loose:
    return C.expectUlps(Value, LooseUlps, Output);
  }
}

/// The specification leaves the accuracy open, so this asks for ten bits.
static void expectNative(Case &C, Real Value, Bound Relaxed) {
  if (Relaxed == Bound::Absolute ||
      (Relaxed == Bound::Logarithmic && std::fabs(Value) < 1))
    return C.expectNear(Value, 0x1p-10);
  C.expectUlps(Value, LooseUlps);
}

static const Program FastMath = {.Options = "-cl-fast-relaxed-math"};

static void addRelaxedForm(const RelaxedForm &F, bool Native) {
  std::string Name = F.Name, Called = Native ? "native_" + Name : Name;
  std::vector<Operand> Inputs;
  Inputs.reserve(F.Domain.size());
  for (Interval Domain : F.Domain)
    Inputs.push_back(boundedOperand(Domain));
  addMathTests({.Name = Native ? Called : "relaxed_" + Name,
                .Over = Float,
                .Statement = "*r0 = " + F.Exact.call(Called) + ";",
                .Inputs = Inputs,
                .Outputs = {{Float}},
                .Check =
                    [&F, Native](Case &C) {
                      Real Value = F.Exact(C).Value;
                      Native ? expectNative(C, Value, F.Allowed)
                             : expectWithin(C, Value, F.Allowed);
                    },
                .Kernels = Native ? Program() : FastMath});
}

/// Relaxed powers of negative numbers keep their sign.
static void addIntegerPower(const char *Name, const char *Statement) {
  Operand Exponent = {Int, 0, {Int.from(2)}, [](Random &Source) {
                        return Int.from(Source.between(-12, 12));
                      }};
  addMathTests({.Name = Name,
                .Over = Float,
                .Statement = Statement,
                .Inputs = {boundedOperand({-1000, -0.001}), Exponent},
                .Outputs = {{Float}},
                .Check =
                    [](Case &C) {
                      C.expectUlps(Reference(mpfr_pow_si)(C).Value, LooseUlps);
                    },
                .Kernels = FastMath});
}

MAKE_UTESTS(math_relaxed) {
  for (const HalfForm &F : HalfForms) {
    std::string Name = std::string("half_") + F.Name;
    addMathTests({.Name = Name,
                  .Over = Float,
                  .Statement = "*r0 = " + F.Exact.call(Name) + ";",
                  .Inputs = operandsOf(F.Exact, Float, F.Likely),
                  .Outputs = {{Float}},
                  .Check = [&F](Case &C) { checkHalfForm(F, C); }});
  }
  for (const RelaxedForm &F : RelaxedForms) {
    if (F.HasNative)
      addRelaxedForm(F, true);
    if (F.HasRelaxed)
      addRelaxedForm(F, false);
  }
  addIntegerPower("relaxed_pown", "*r0 = pown(a, b);");
  addIntegerPower("relaxed_pow_negative", "*r0 = pow(a, convert_float#(b));");
  addMathTests(
      {.Name = "relaxed_sincos",
       .Over = Float,
       .Statement = "*r0 = sincos(a, r1);",
       .Inputs = {boundedOperand(Turn)},
       .Outputs = {{Float}, {Float}},
       .Check =
           [](Case &C) {
             expectWithin(C, Reference(mpfr_sin)(C).Value, Bound::Absolute);
             expectWithin(C, Reference(mpfr_cos)(C).Value, Bound::Absolute, 1);
           },
       .Kernels = FastMath});
}
