#include "Math/Reference.h"

#include <limits>

namespace utest {

static constexpr int RealBits = 64;
static constexpr Real HalfPi = 1.57079632679489661923132169163975144L;

Number::Number(Real Initial) {
  mpfr_init2(Value, RealBits);
  mpfr_set_ld(Value, Initial, MPFR_RNDN);
}

Reference::Reference(Unary *Function)
    : Arity(1), Compute([=](mpfr_ptr Result, const Arguments &In) {
        return Function(Result, Number(In[0]), MPFR_RNDZ);
      }) {}

Reference::Reference(Binary *Function)
    : Arity(2), Compute([=](mpfr_ptr Result, const Arguments &In) {
        return Function(Result, Number(In[0]), Number(In[1]), MPFR_RNDZ);
      }) {}

Reference::Reference(WithInteger *Function)
    : Arity(2), TakesInteger(true),
      Compute([=](mpfr_ptr Result, const Arguments &In) {
        return Function(Result, Number(In[0]), static_cast<long>(In[1]),
                        MPFR_RNDZ);
      }) {}

Reference::Reference(Ternary *Function)
    : Arity(3), Compute([=](mpfr_ptr Result, const Arguments &In) {
        return Function(Result, Number(In[0]), Number(In[1]), Number(In[2]),
                        MPFR_RNDZ);
      }) {}

Truth Reference::at(const Arguments &In) const {
  Number Result;
  bool IsExact = Compute(Result, In) == 0;
  if (!IsExact && mpfr_min_prec(Result) < RealBits)
    (mpfr_signbit(Result) ? mpfr_nextbelow : mpfr_nextabove)(Result);
  bool IsPrescribed = IsExact && mpfr_zero_p(Result);
  for (unsigned I = 0; I < Arity; ++I)
    IsPrescribed |= In[I] == 0 || std::isinf(In[I]);
  return {mpfr_get_ld(Result, MPFR_RNDN), IsPrescribed};
}

Truth Reference::operator()(const Case &C) const {
  Arguments In = {};
  for (unsigned I = 0; I < Arity; ++I)
    In[I] = C.in(I).real();
  return at(In);
}

std::string Reference::call(const std::string &Name) const {
  return Name + std::string("(a, b, c", 3 * Arity - 1) + ")";
}

int reciprocalRoot(mpfr_ptr Result, mpfr_srcptr X, mpfr_rnd_t Mode) {
  return mpfr_zero_p(X) ? reciprocal(Result, X, Mode)
                        : mpfr_rec_sqrt(Result, X, Mode);
}

int reciprocal(mpfr_ptr Result, mpfr_srcptr X, mpfr_rnd_t Mode) {
  return mpfr_ui_div(Result, 1, X, Mode);
}

int powerOfPositive(mpfr_ptr Result, mpfr_srcptr X, mpfr_srcptr Y,
                    mpfr_rnd_t Mode) {
  // MPFR makes 1 of powr(1, NaN).
  return mpfr_nan_p(Y) ? mpfr_set(Result, Y, Mode)
                       : mpfr_powr(Result, X, Y, Mode);
}

void expectAccurate(Case &C, Truth Wanted, double Ulps, unsigned Output) {
  Scalar Result = C.out(Output);
  if (Ulps == 0 || Wanted.IsPrescribed)
    return C.expect(Result.type().round(Wanted.Value), Output);
  C.expectUlps(Wanted.Value, Ulps, Output);
  if (Result.real() == 0)
    C.expectThat(Result.topBit() == std::signbit(Wanted.Value),
                 "the other sign", Output);
}

/// Uniform in [-1, 1], times 2^-k for a k below Octaves.
static Real anyMagnitude(Random &Source, unsigned Octaves) {
  return std::ldexp(Source.between(-1, 1),
                    -static_cast<int>(Source.below(Octaves)));
}

static Real generate(const Type &T, Interval Likely, Random &Source) {
  switch (Source.below(8)) {
  case 0:
  case 1:
  case 2:
    return T.random(Source).real();
  case 3:
    return std::rint(Source.between(-9, 9)) / 4 +
           anyMagnitude(Source, T.Precision + 8);
  case 4:
    return std::rint(anyMagnitude(Source, 44) * 0x1p44) * HalfPi;
  default:
    return Source.between(Likely.Low, Likely.High);
  }
}

Operand realOperand(const Type &T, Interval Likely, unsigned Width) {
  std::vector<Scalar> Edges = T.edges();
  Real Integral = std::ldexp(Real(1), T.Precision - 1);
  // The last two are the float and the double nearest to a multiple of pi/2.
  for (Real Value :
       {2.0L, 3.0L, 1.5L, 0.5L - 0.25L / Integral, Integral - 0.5L,
        Integral + 1, 16367173 * 0x1p72L, 6381956970095103 * 0x1p797L})
    if (Value < T.largest())
      for (Real Signed : {Value, -Value})
        Edges.push_back(T.round(Signed));
  return {T, Width, Edges, [&T, Likely](Random &Source) {
            return T.round(generate(T, Likely, Source));
          }};
}

Operand integerOperand(unsigned Width) {
  return {Int, Width, {}, [](Random &Source) {
            return Source.below(4) ? Int.from(anyMagnitude(Source, 11) * 2500)
                                   : Int.random(Source);
          }};
}

Operand boundedOperand(Interval Domain) {
  auto Generate = [Domain](Random &Source) {
    Real Value = Source.between(Domain.Low, Domain.High);
    Real Smaller = Value * std::fabs(anyMagnitude(Source, 128));
    bool Inside = Domain.Low <= Smaller && Smaller <= Domain.High &&
                  std::fabs(Smaller) >= std::numeric_limits<float>::min();
    return Float.round(Inside && Source.below(2) ? Smaller : Value);
  };
  return {
      Float, 0, {Float.round(Domain.Low), Float.round(Domain.High)}, Generate};
}

std::vector<Operand> operandsOf(const Reference &Function, const Type &T,
                                Interval First, Interval Others) {
  std::vector<Operand> Operands = {realOperand(T, First)};
  while (Operands.size() < Function.Arity)
    Operands.push_back(Function.TakesInteger ? integerOperand()
                                             : realOperand(T, Others));
  // Three lists of edges would make too many combinations.
  if (Function.Arity == 3)
    for (Operand &O : Operands)
      O.Edges.clear();
  return Operands;
}

void addMathTests(Operation Op) {
  Op.ExhaustiveBits = 0;
  Op.RandomCases = 2048;
  Op.ThoroughCases = 1 << 18;
  addTests(std::move(Op));
}

} // namespace utest
