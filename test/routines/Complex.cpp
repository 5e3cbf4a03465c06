// Complex numbers, against the host's library. The operands are pairs of
// doubles, in whichever type the kernel computes.

#include "Format.h"

#include <bit>
#include <complex>
#include <span>

using namespace utest;

using Complex = std::complex<long double>;

static Complex decode(Bits Pair) {
  auto [Re, Im] = std::bit_cast<std::array<double, 2>>(Pair);
  return {Re, Im};
}

static Bits encode(double Re, double Im) {
  return std::bit_cast<Bits>(std::array{Re, Im});
}

static Bits anyComplex(Random &Dice) {
  auto Part = [&] { return (double(Dice.below(4096)) - 2047.5) / 512; };
  double Re = Part();
  return encode(Re, Part());
}

#define IS(VALUE)                                                              \
  [](Complex A, [[maybe_unused]] Complex B) -> Complex { return VALUE; }
#define OF_ONE(NAME) {"c" #NAME, "__builtin_c" #NAME "#(a)", IS(std::NAME(A))}

static const struct {
  const char *Name, *Text;
  Complex (*Wanted)(Complex, Complex);
} Functions[] = {
    OF_ONE(abs),
    OF_ONE(acos),
    OF_ONE(acosh),
    OF_ONE(arg),
    OF_ONE(asin),
    OF_ONE(asinh),
    OF_ONE(atan),
    OF_ONE(atanh),
    OF_ONE(cos),
    OF_ONE(cosh),
    OF_ONE(exp),
    OF_ONE(log),
    OF_ONE(proj),
    OF_ONE(sin),
    OF_ONE(sinh),
    OF_ONE(sqrt),
    OF_ONE(tan),
    OF_ONE(tanh),
    {"cpow", "__builtin_cpow#(a, b)", IS(std::pow(A, B))},
    {"complex_arithmetic", "(Z)a * (Z)b / (Z)a", IS(B)},
    {"full_product", "FULL_RANGE((Z)a * (Z)b)", IS(A * B)},
    {"full_quotient", "FULL_RANGE((Z)a / (Z)b)", IS(A / B)},
    {"infinite_product",
     "__builtin_isinf(__builtin_cabs#(FULL_RANGE((Z)a * "
     "(Z)__builtin_complex(INFINITY, NAN))))",
     IS(1 + 0 * A.real())},
};

MAKE_UTESTS(complex) {
  // Both sides of the branch cuts.
  std::vector<Bits> Edges;
  for (double Zero : {0.0, -0.0})
    for (double Other : {-2.0, 0.5, 3.0})
      Edges.insert(Edges.end(), {encode(Other, Zero), encode(Zero, Other)});

  for (const Format &Real : std::span(Formats).subspan(1)) {
    KernelSet Program = expressionProgram();
    Program.Kernels.Text +=
        format("#define Z _Complex %s\n#define FULL_RANGE(x) "
               "({ _Pragma(\"STDC CX_LIMITED_RANGE OFF\") x; })\n",
               Real.Type);
    double Tolerance = std::ldexp(64, -std::min(Real.Fraction, 52));
    for (const auto &F : Functions)
      addExpression(
          Program,
          {format("%s_%s", F.Name, Real.Word), "_Complex double",
           "_Complex double", replaceAll(F.Text, "#", Real.Suffix), Edges,
           anyComplex, [&F, Tolerance](const Operands &In, Bits Out) {
             Complex Wanted = F.Wanted(decode(In[0]), decode(In[1]));
             return abs(decode(Out) - Wanted) <= Tolerance * (1 + abs(Wanted))
                        ? ""
                        : hex(encode(Wanted.real(), Wanted.imag()));
           }});
  }
}
