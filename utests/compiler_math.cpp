// The math functions with one result, against MPFR and the specification's
// tables of ULP values.

#include "Math/Reference.h"

using namespace utest;

namespace {

struct Function {
  const char *Name;
  Reference Exact;
  /// The bounds in half and in the other two types. 0 is correct rounding.
  double HalfUlps, Ulps;
  /// Where the first argument is most interesting. With Scaled, that is for
  /// each unit of the type's greatest exponent.
  Interval Likely = {};
  bool Scaled = false;
};

} // namespace

static int binaryExponent(mpfr_ptr Result, mpfr_srcptr X, mpfr_rnd_t Mode) {
  if (mpfr_regular_p(X))
    return mpfr_set_si(Result, mpfr_get_exp(X) - 1, Mode);
  mpfr_abs(Result, X, Mode);
  return mpfr_log2(Result, Result, Mode);
}

static constexpr Interval Unit = {-1, 1}, NearOne = {0.5, 2};

// clang-format off
static const Function Functions[] = {
  {"acos", mpfr_acos, 2, 4, Unit},
  {"acosh", mpfr_acosh, 2, 4, {1, 2}},
  {"acospi", mpfr_acospi, 2, 5, Unit},
  {"asin", mpfr_asin, 2, 4, Unit},
  {"asinh", mpfr_asinh, 2, 4, Unit},
  {"asinpi", mpfr_asinpi, 2, 5, Unit},
  {"atan", mpfr_atan, 2, 5, {-2, 2}},
  {"atan2", mpfr_atan2, 2, 6},
  {"atan2pi", mpfr_atan2pi, 2, 6},
  {"atanh", mpfr_atanh, 2, 5, Unit},
  {"atanpi", mpfr_atanpi, 2, 5, {-2, 2}},
  {"cbrt", mpfr_cbrt, 2, 2},
  {"ceil", mpfr_rint_ceil, 0, 0},
  {"cos", mpfr_cos, 2, 4},
  {"cosh", mpfr_cosh, 2, 4, {-0.72, 0.72}, true},
  {"cospi", mpfr_cospi, 2, 4},
  {"erf", mpfr_erf, 4, 16, {-6, 6}},
  {"erfc", mpfr_erfc, 4, 16, {-2, 28}},
  {"exp", mpfr_exp, 2, 3, {-0.84, 0.72}, true},
  {"exp2", mpfr_exp2, 2, 3, {-1.2, 1.03}, true},
  {"exp10", mpfr_exp10, 2, 3, {-0.37, 0.31}, true},
  {"expm1", mpfr_expm1, 2, 3, {-0.15, 0.72}, true},
  {"fabs", mpfr_abs, 0, 0},
  {"fdim", mpfr_dim, 0, 0},
  {"floor", mpfr_rint_floor, 0, 0},
  {"fma", mpfr_fma, 0, 0},
  {"fmod", mpfr_fmod, 0, 0, {-1000, 1000}},
  {"hypot", mpfr_hypot, 2, 4},
  {"ldexp", mpfr_mul_2si, 0, 0},
  {"log", mpfr_log, 2, 3, NearOne},
  {"log2", mpfr_log2, 2, 3, NearOne},
  {"log10", mpfr_log10, 2, 3, NearOne},
  {"log1p", mpfr_log1p, 2, 2, Unit},
  {"logb", binaryExponent, 0, 0},
  {"pow", mpfr_pow, 4, 16, NearOne},
  {"pown", mpfr_pow_si, 4, 16, NearOne},
  {"powr", powerOfPositive, 4, 16, NearOne},
  {"remainder", mpfr_remainder, 0, 0, {-1000, 1000}},
  {"rint", mpfr_rint_roundeven, 0, 0},
  {"rootn", mpfr_rootn_si, 4, 16},
  {"round", mpfr_rint_round, 0, 0},
  {"rsqrt", reciprocalRoot, 1, 2, {0, 4}},
  {"sin", mpfr_sin, 2, 4},
  {"sinh", mpfr_sinh, 2, 4, {-0.72, 0.72}, true},
  {"sinpi", mpfr_sinpi, 2, 4},
  {"sqrt", mpfr_sqrt, 1, 3, {0, 4}},
  {"tan", mpfr_tan, 2, 5},
  {"tanh", mpfr_tanh, 2, 5, Unit},
  {"tanpi", mpfr_tanpi, 2, 6},
  {"tgamma", mpfr_gamma, 4, 16, {-0.33, 0.3}, true},
  {"trunc", mpfr_rint_trunc, 0, 0},
};
// clang-format on

static void addFunction(const Function &F, const Type &T) {
  std::string_view Name = F.Name;
  double Ulps = T == Half ? F.HalfUlps : F.Ulps;
  if (T == Double && Name == "sqrt")
    Ulps = 0;
  double Range = T.maxExponent(), Scale = F.Scaled ? Range : 1;
  bool IsPower = Name.starts_with("pow");
  // Powers are hardest where the result is about to overflow.
  Interval Second = IsPower ? Interval{-2.5 * Range, 2.5 * Range} : Interval{};
  addMathTests(
      {.Name = F.Name,
       .Over = T,
       .Statement = "*r0 = " + F.Exact.call(F.Name) + ";",
       .Inputs = operandsOf(
           F.Exact, T, {F.Likely.Low * Scale, F.Likely.High * Scale}, Second),
       .Outputs = {{T}},
       .Check = [&F, Ulps, IsPower](Case &C) {
         bool PowerOfOne =
             IsPower && !F.Exact.TakesInteger && C.in(0).real() == 1;
         expectAccurate(C, F.Exact(C), PowerOfOne ? 0 : Ulps);
       }});
}

/// Tries every float in a thorough run, and some blocks of them otherwise. The
/// device's double function only points out the worst argument of each block;
/// MPFR judges it.
static void addEveryFloat(const Function &F) {
  addTests({.Name = format("%s_every", F.Name),
            .Over = Float,
            .Statement = format("FIND_WORST(%s, a, r0, r1);", F.Name),
            .Inputs = {{UShort}},
            .Outputs = {{Float}, {Float}},
            .Check =
                [&F](Case &C) {
                  expectAccurate(C, F.Exact.at({C.out(0).real()}), F.Ulps, 1);
                },
            .Widths = {1},
            .Kernels = {.File = "compiler_math.cl", .Needs = "cl_khr_fp64"},
            .RandomCases = 48,
            .ExhaustiveBits = 0});
}

/// A compiler may multiply these out.
static void addConstantPowers(const Type &T) {
  static constexpr std::array Exponents = {-12, -1, 0, 1, 2, 3, 11, 13};
  Operation Op{.Name = "pow_constant",
               .Over = T,
               .Inputs = {realOperand(T)},
               .Widths = {1, 2}};
  for (int Exponent : Exponents) {
    Op.Statement += format("*r%zu = pow(a, (%s#)%d); ", Op.Outputs.size(),
                           T.Name, Exponent);
    Op.Outputs.push_back({T});
  }
  Op.Check = [&T](Case &C) {
    for (unsigned I = 0; I < Exponents.size(); ++I)
      expectAccurate(C,
                     Reference(mpfr_pow_si)
                         .at({C.in(0).real(), static_cast<Real>(Exponents[I])}),
                     T == Half ? 4 : 16, I);
  };
  addMathTests(std::move(Op));
}

MAKE_UTESTS(math) {
  for (const Function &F : Functions)
    if (F.Exact.Arity == 1 && F.Ulps != 0)
      addEveryFloat(F);
  for (const Type *T : FloatTypes)
    addConstantPowers(*T);
  for (const Function &F : Functions)
    for (const Type *T : FloatTypes)
      addFunction(F, *T);
  for (const Type *T : FloatTypes)
    addMathTests(
        {.Name = "ldexp_scalar",
         .Over = *T,
         .Statement = "*r0 = ldexp(a, b);",
         .Inputs = {realOperand(*T), integerOperand(1)},
         .Outputs = {{*T}},
         .Check =
             [](Case &C) { expectAccurate(C, Reference(mpfr_mul_2si)(C), 0); },
         .Widths = {2, 3, 4, 8, 16}});
}
