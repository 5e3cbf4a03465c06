// The math functions that the specification defines by a rule, and those with
// a second result, in each address space.

#include "Math/Reference.h"

#include <climits>

using namespace utest;

static void expectValue(Case &C, Real Value, unsigned Output = 0) {
  C.expect(C.out(Output).type().from(Value), Output);
}

/// The first or the second operand, but not a NaN; of two zeros, either.
static void expectOperand(Case &C, bool First) {
  Scalar X = C.in(0), Y = C.in(1);
  if (X.real() == Y.real())
    First = C.out().matches(X);
  C.expect(Y.isNaN() || (First && !X.isNaN()) ? X : Y);
}

static void checkFmax(Case &C) {
  expectOperand(C, C.in(0).real() > C.in(1).real());
}

static void checkFmin(Case &C) {
  expectOperand(C, C.in(0).real() < C.in(1).real());
}

static void checkMaxmag(Case &C) {
  Real A = std::fabs(C.in(0).real()), B = std::fabs(C.in(1).real());
  A == B ? checkFmax(C) : expectOperand(C, A > B);
}

static void checkMinmag(Case &C) {
  Real A = std::fabs(C.in(0).real()), B = std::fabs(C.in(1).real());
  A == B ? checkFmin(C) : expectOperand(C, A < B);
}

static void checkCopysign(Case &C) {
  expectValue(C, std::fabs(C.in(0).real()) * (C.in(1).topBit() ? -1 : 1));
}

static void checkNextafter(Case &C) {
  Real X = C.in(0).real(), Y = C.in(1).real();
  if (std::isunordered(X, Y) || X == Y)
    return expectValue(C, X == Y ? Y : NAN);
  C.expect(C.out().type().round(std::nextafter(X, Y),
                                X < Y ? Rounding::Up : Rounding::Down));
}

static void checkMad(Case &C) {
  const Type &T = C.out().type();
  Scalar Fused = T.round(Reference(mpfr_fma)(C).Value);
  Scalar Product = T.round(Reference(mpfr_mul)(C).Value);
  // Real would round a sum of doubles twice.
  Scalar Unfused = T.round(static_cast<double>(Product.real()) +
                           static_cast<double>(C.in(2).real()));
  C.expect(C.out().matches(Unfused) ? Unfused : Fused);
}

static void checkIlogb(Case &C) {
  Real X = C.in(0).real();
  if (X == 0)
    C.expectThat(C.out().integer() <= -INT_MAX, "FP_ILOGB0");
  else if (std::isnan(X))
    C.expectThat(C.out().integer() == INT_MAX || C.out().integer() == INT_MIN,
                 "FP_ILOGBNAN");
  else
    expectValue(C, std::isinf(X) ? INT_MAX : std::ilogb(X));
}

static void checkNan(Case &C) {
  uint64_t QuietBit = uint64_t(1) << (C.out().type().Precision - 2);
  C.expectThat(C.out().isNaN() && C.out().bits() & QuietBit, "a quiet NaN");
}

static int logGamma(mpfr_ptr Result, mpfr_srcptr X, mpfr_rnd_t Mode) {
  int Sign = 0;
  return mpfr_lgamma(Result, &Sign, X, Mode);
}

/// The specification sets no bound. Ours is that of tgamma, and for a negative
/// x it is in units of the terms that cancel in the reflection formula.
static void checkLgamma(Case &C) {
  Real X = C.in(0).real();
  Truth Wanted = Reference(logGamma)(C);
  const Type &T = C.out().type();
  double Ulps = T == Half ? 4 : 16;
  if (!(X < 0))
    return expectAccurate(C, Wanted, Ulps);
  Real Terms = 1 + std::fabs(Wanted.Value) + std::fabs(std::lgamma(1 - X));
  C.expectNear(Wanted.Value, Ulps * T.ulp(Terms));
}

static void checkLgammaAndSign(Case &C) {
  checkLgamma(C);
  Real X = C.in(0).real();
  Number Result;
  int Sign = 0;
  mpfr_lgamma(Result, &Sign, Number(X), MPFR_RNDN);
  if (std::isfinite(X))
    expectValue(C, X <= 0 && std::trunc(X) == X ? 0 : Sign, 1);
}

static int fractionalPart(mpfr_ptr Result, mpfr_srcptr X, mpfr_rnd_t Mode) {
  Number Floor;
  mpfr_rint_floor(Floor, X, Mode);
  return mpfr_sub(Result, X, Floor, Mode);
}

static void checkFract(Case &C) {
  Real X = C.in(0).real();
  const Type &T = C.out().type();
  Scalar Part = T.round(Reference(fractionalPart)(C).Value);
  if (X == 0 || std::isinf(X))
    expectValue(C, std::copysign(Real(0), X));
  else
    C.expect(Part.real() == 1 ? T.wrap(Part.bits() - 1) : Part);
  expectValue(C, std::floor(X), 1);
}

static void checkModf(Case &C) {
  Real Whole = 0;
  expectValue(C, std::modf(C.in(0).real(), &Whole));
  expectValue(C, Whole, 1);
}

static void checkFrexp(Case &C) {
  int Exponent = 0;
  Real Mantissa = std::frexp(C.in(0).real(), &Exponent);
  expectValue(C, Mantissa);
  expectValue(C, std::isfinite(Mantissa) ? Exponent : 0, 1);
}

static void checkRemquo(Case &C) {
  Number Result;
  long Quotient = 0;
  mpfr_remquo(Result, &Quotient, Number(C.in(0).real()), Number(C.in(1).real()),
              MPFR_RNDN);
  Real Rest = mpfr_get_ld(Result, MPFR_RNDN);
  expectValue(C, Rest);
  Wide Actual = C.out(1).integer();
  if (std::isnan(Rest))
    return expectValue(C, 0, 1);
  bool Negative = C.in(0).topBit() != C.in(1).topBit();
  C.expectThat((Actual - Quotient) % 128 == 0 &&
                   (Negative ? Actual <= 0 : Actual >= 0),
               "the sign and low seven bits of the quotient", 1);
}

static void checkSincos(Case &C) {
  double Ulps = C.out().type() == Half ? 2 : 4;
  expectAccurate(C, Reference(mpfr_sin)(C), Ulps);
  expectAccurate(C, Reference(mpfr_cos)(C), Ulps, 1);
}

/// Call has `P` where the pointer goes. The other spaces take two widths each.
static void addWithPointer(Operation Op, const std::string &Call) {
  std::string Name = Op.Name, Second = Op.Outputs[1].Element.name() + "#";
  auto Add = [&](const char *Suffix, const std::string &Statement) {
    Op.Name = Name + Suffix;
    Op.Statement = Statement;
    addMathTests(Op);
  };
  auto Through = [&](const std::string &Pointer) {
    return "*r0 = " + replaceAll(Call, "P", Pointer) + "; ";
  };
  Add("", Through("r1"));
  Op.Widths = {1, 3};
  std::string Private =
      Second + " second; " + Through("&second") + "*r1 = second;";
  Add("_private", Private);
  // The group's size is unknown, so its work-items take turns at the slots.
  Add("_local", "local " + Second +
                    " slots[64];\n"
                    "  for (size_t k = 0; k < get_local_size(0); k += 64) {\n"
                    "    size_t slot = get_local_id(0) - k;\n"
                    "    if (slot < 64) { " +
                    Through("slots + slot") +
                    "*r1 = slots[slot]; }\n"
                    "    barrier(CLK_LOCAL_MEM_FENCE);\n  }");
  Op.Kernels = {.Standard = OpenCLC3,
                .Needs = "__opencl_c_generic_address_space"};
  Add("_generic", Through("(generic " + Second + " *)r1"));
}

static void addRules(const Type &T) {
  using Check = void(Case &);
  Operand Any = realOperand(T), Gamma = realOperand(T, {-20, 20});
  auto Add = [&](const char *Name, const std::string &Call, Check *Rule,
                 std::vector<Operand> Inputs, const Type &Result,
                 std::vector<unsigned> Widths = {}) {
    addMathTests({Name,
                  T,
                  "*r0 = " + Call + ";",
                  std::move(Inputs),
                  {{Result}},
                  Rule,
                  std::move(Widths)});
  };
  Add("copysign", "copysign(a, b)", checkCopysign, {Any, Any}, T);
  Add("fmax", "fmax(a, b)", checkFmax, {Any, Any}, T);
  Add("fmin", "fmin(a, b)", checkFmin, {Any, Any}, T);
  Add("maxmag", "maxmag(a, b)", checkMaxmag, {Any, Any}, T);
  Add("minmag", "minmag(a, b)", checkMinmag, {Any, Any}, T);
  Add("nextafter", "nextafter(a, b)", checkNextafter, {Any, Any}, T);
  Add("mad", "mad(a, b, c)", checkMad, operandsOf(mpfr_fma, T), T);
  Add("ilogb", "ilogb(a)", checkIlogb, {Any}, Int);
  Add("nan", "nan(a)", checkNan, {{integerType(T.Bits, false)}}, T);
  Add("lgamma", "lgamma(a)", checkLgamma, {Gamma}, T);
  Operand One = realOperand(T, {}, 1);
  Add("fmax_scalar", "fmax(a, b)", checkFmax, {Any, One}, T, {2, 3, 4, 8, 16});
  Add("fmin_scalar", "fmin(a, b)", checkFmin, {Any, One}, T, {2, 3, 4, 8, 16});

  auto AddTwo = [&](const char *Name, Check *Rule, std::vector<Operand> Inputs,
                    const Type &Second) {
    std::string Call =
        Name + std::string(Inputs.size() == 1 ? "(a, P)" : "(a, b, P)");
    addWithPointer({Name, T, "", std::move(Inputs), {{T}, {Second}}, Rule},
                   Call);
  };
  AddTwo("fract", checkFract, {Any}, T);
  AddTwo("modf", checkModf, {Any}, T);
  AddTwo("sincos", checkSincos, {Any}, T);
  AddTwo("frexp", checkFrexp, {Any}, Int);
  AddTwo("lgamma_r", checkLgammaAndSign, {Gamma}, Int);
  AddTwo("remquo", checkRemquo, {realOperand(T, {-1000, 1000}), Any}, Int);
}

MAKE_UTESTS(math_rules) {
  for (const Type *T : FloatTypes)
    addRules(*T);
}
