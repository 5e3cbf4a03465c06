// Clang's `__builtin_` math functions in each type that they have, and the
// operators of `long double`, against MPFR.

#include "Format.h"

using namespace utest;

static constexpr mpfr_rnd_t N = MPFR_RNDN;

using Reference = int (*)(mpfr_ptr R, mpfr_ptr A, mpfr_ptr B, mpfr_ptr C);
#define IS(...)                                                                \
  [](mpfr_ptr R, mpfr_ptr A, [[maybe_unused]] mpfr_ptr B,                      \
     [[maybe_unused]] mpfr_ptr C) -> int { return __VA_ARGS__; }
#define WHOLE(VALUE) IS(mpfr_set_si(R, VALUE, N))
#define OF_ONE(NAME) #NAME, "__builtin_" #NAME "#(a)", IS(mpfr_##NAME(R, A, N))
#define OF_TWO(NAME)                                                           \
  #NAME, "__builtin_" #NAME "#(a, b)", IS(mpfr_##NAME(R, A, B, N))

/// An int for each number, as the kernels' SMALL(b) gives it.
static long small(mpfr_ptr X) {
  return mpfr_number_p(X) && mpfr_cmpabs_ui(X, 1000) < 0
             ? mpfr_get_si(X, MPFR_RNDZ)
             : 3;
}
#define SMALL "(b > -1000 && b < 1000 ? (int)b : 3)"

static long exponentOf(mpfr_ptr X) {
  return mpfr_regular_p(X) ? mpfr_get_exp(X) : 0;
}

static long lowQuotient(mpfr_ptr A, mpfr_ptr B) {
  long Quotient = 0;
  Exact Rest;
  mpfr_remquo(Rest, &Quotient, A, B, N);
  return mpfr_nan_p(Rest) ? 0 : Quotient % 8;
}

enum Accuracy { Exactly, Closely };
enum Types { QuadOnly = 8, NotQuad = 6, FromFloat = 14, All = 15 };

static const struct Function {
  const char *Name;
  /// '#' is the suffix of the type.
  const char *Text;
  Reference Wanted;
  Accuracy How;
  Types In = FromFloat;
} Functions[] = {
    {"add", "a + b", IS(mpfr_add(R, A, B, N)), Exactly, QuadOnly},
    {"subtract", "a - b", IS(mpfr_sub(R, A, B, N)), Exactly, QuadOnly},
    {"multiply", "a * b", IS(mpfr_mul(R, A, B, N)), Exactly, QuadOnly},
    {"divide", "a / b", IS(mpfr_div(R, A, B, N)), Exactly, QuadOnly},
    {"negate", "-a", IS(mpfr_neg(R, A, N)), Exactly, QuadOnly},
    {"compare", "(a < b) + 2 * (a == b) + 4 * (a >= b) + 8 * (a != b)",
     WHOLE(!!mpfr_less_p(A, B) + 2 * !!mpfr_equal_p(A, B) +
           4 * !!mpfr_greaterequal_p(A, B) + 8 * !mpfr_equal_p(A, B)),
     Exactly, QuadOnly},
    {"classify", "__builtin_isnan(a) + 2 * __builtin_isinf_sign(a)",
     WHOLE(mpfr_nan_p(A) + 2 * mpfr_inf_p(A) * (mpfr_signbit(A) ? -1 : 1)),
     Exactly, All},
    {"isnormal", "__builtin_isnormal(a)",
     WHOLE(mpfr_regular_p(A) && mpfr_get_exp(A) > -16382), Exactly, QuadOnly},
    {"fma", "__builtin_fma#(a, b, c)", IS(mpfr_fma(R, A, B, C, N)), Exactly},
    {"product_error", "r = a * b, __builtin_fmal(a, b, -r)",
     IS(mpfr_fms(R, A, B, Formats[3].decode(Formats[3].encode([&](mpfr_ptr P) {
       return mpfr_mul(P, A, B, N);
     })),
                 N)),
     Exactly, QuadOnly},
    {"fabs", "__builtin_fabs#(a)", IS(mpfr_abs(R, A, N)), Exactly, All},
    {OF_TWO(copysign), Exactly, All},
    // The sign of a zero is open.
    {"fmin", "__builtin_fmin#(a, b) + 0",
     IS(mpfr_min(R, A, B, N), mpfr_add_d(R, R, 0, N)), Exactly, All},
    {"fmax", "__builtin_fmax#(a, b) + 0",
     IS(mpfr_max(R, A, B, N), mpfr_add_d(R, R, 0, N)), Exactly, All},
    {"fdim", "__builtin_fdim#(a, b)", IS(mpfr_dim(R, A, B, N)), Exactly},
    {"floor", "__builtin_floor#(a)", IS(mpfr_floor(R, A)), Exactly, All},
    {"ceil", "__builtin_ceil#(a)", IS(mpfr_ceil(R, A)), Exactly, All},
    {"trunc", "__builtin_trunc#(a)", IS(mpfr_trunc(R, A)), Exactly, All},
    {"round", "__builtin_round#(a)", IS(mpfr_round(R, A)), Exactly, All},
    {OF_ONE(rint), Exactly, All},
    {"lround", "__builtin_lround#(a < 0x1p20f && a > -9 ? a : 0)",
     WHOLE(mpfr_cmp_si(A, 1 << 20) < 0 && mpfr_cmp_si(A, -9) > 0
               ? mpfr_get_si(A, MPFR_RNDNA)
               : 0),
     Exactly},
    {"llrint", "__builtin_llrint#(a < 0x1p20f && a > -9 ? a : 0)",
     WHOLE(mpfr_cmp_si(A, 1 << 20) < 0 && mpfr_cmp_si(A, -9) > 0
               ? mpfr_get_si(A, N)
               : 0),
     Exactly},
    {OF_TWO(fmod), Exactly, All},
    {OF_TWO(remainder), Exactly},
    {"remquo", "r = __builtin_remquo#(a, b, &n), r == r ? n % 8 : 0",
     WHOLE(lowQuotient(A, B)), Exactly},
    {"modf", "__builtin_modf#(a, &r)", IS(mpfr_modf(C, R, A, N), 0), Exactly},
    {"frexp", "__builtin_frexp#(a, &n)",
     IS(mpfr_mul_2si(R, A, -exponentOf(A), N)), Exactly, All},
    {"frexp_exponent", "__builtin_frexp#(a, &n), n", WHOLE(exponentOf(A)),
     Exactly, All},
    {"ilogb", "a != 0 && __builtin_isfinite(a) ? __builtin_ilogb#(a) + 1 : 0",
     WHOLE(exponentOf(A)), Exactly},
    {"logb", "a != 0 && __builtin_isfinite(a) ? __builtin_logb#(a) + 1 : 0",
     WHOLE(exponentOf(A)), Exactly},
    {"ldexp", "__builtin_ldexp#(a, " SMALL ")",
     IS(mpfr_mul_2si(R, A, small(B), N)), Exactly, All},
    {"scalbln", "__builtin_scalbln#(a, " SMALL ")",
     IS(mpfr_mul_2si(R, A, small(B), N)), Exactly},
    {"nexttoward", "a > 1 && a < 9 ? __builtin_nexttoward#(a, 0) : 0",
     IS(mpfr_cmp_si(A, 1) > 0 && mpfr_cmp_si(A, 9) < 0
            ? (mpfr_set(R, A, N), mpfr_nextbelow(R), 0)
            : mpfr_set_si(R, 0, N)),
     Exactly},
    {OF_ONE(sqrt), Exactly, QuadOnly},
    {"whole_powers",
     "__builtin_powl(" SMALL " % 5, 11) + __builtin_log10l(1e9L)",
     IS(mpfr_set_si(R, small(B) % 5, N), mpfr_pow_ui(R, R, 11, N),
        mpfr_add_ui(R, R, 9, N)),
     Exactly, QuadOnly},

    {OF_ONE(acos), Closely, All},
    {OF_ONE(acosh), Closely},
    {OF_ONE(asin), Closely, All},
    {OF_ONE(asinh), Closely},
    {OF_ONE(atan), Closely, All},
    {OF_TWO(atan2), Closely, All},
    {OF_ONE(atanh), Closely},
    {OF_ONE(cbrt), Closely},
    {OF_ONE(cos), Closely, All},
    {OF_ONE(cosh), Closely, All},
    {OF_ONE(erf), Closely, NotQuad},
    {OF_ONE(erfc), Closely, NotQuad},
    {OF_ONE(exp), Closely, All},
    {OF_ONE(exp10), Closely, All},
    {OF_ONE(exp2), Closely, All},
    {OF_ONE(expm1), Closely},
    {OF_TWO(hypot), Closely},
    {OF_ONE(log), Closely, All},
    {OF_ONE(log10), Closely, All},
    {OF_ONE(log1p), Closely},
    {OF_ONE(log2), Closely, All},
    {OF_TWO(pow), Closely, All},
    {"powi", "__builtin_powi#(a, " SMALL ")",
     IS(mpfr_pow_si(R, A, small(B), N)), Closely},
    {OF_ONE(sin), Closely, All},
    {"sincos", "__builtin_sincos#(a, &b, &r), r", IS(mpfr_cos(R, A, N)),
     Closely},
    {OF_ONE(sinh), Closely, All},
    {OF_ONE(tan), Closely, All},
    {OF_ONE(tanh), Closely, All},
    {"tgamma", "__builtin_tgamma#(a)", IS(mpfr_gamma(R, A, N)), Closely,
     NotQuad},
};

static void add(KernelSet &Program, const std::string &Name,
                const std::string &Text, const Format &From, const Format &To,
                Reference Wanted, Bits Ulps = 0) {
  addExpression(Program, {Name, From.Type, To.Type, Text, From.edges(),
                          [&From](Random &Dice) { return From.random(Dice); },
                          [=](const Operands &In, Bits Out) {
                            auto Compute = [&](mpfr_ptr R) {
                              return Wanted(R, From.decode(In[0]),
                                            From.decode(In[1]),
                                            From.decode(In[2]));
                            };
                            return To.expect(Out, Compute, Ulps);
                          }});
}

MAKE_UTESTS(reals) {
  const Format &Quad = Formats[3];
  for (const Format &Real : Formats) {
    KernelSet Program = expressionProgram();
    // OpenCL's greatest bound, and 96 right bits.
    Bits Ulps = &Real == &Quad ? 1 << 16 : 16;
    for (const Function &F : Functions)
      if (F.In >> (&Real - Formats) & 1)
        add(Program, format("%s_%s", F.Name, Real.Word),
            replaceAll(F.Text, "#", Real.Suffix), Real, Real, F.Wanted,
            F.How == Exactly ? 0 : Ulps);
    if (&Real == &Quad)
      continue;
    Reference Copy = IS(mpfr_set(R, A, N));
    add(Program, format("%s_to_quad", Real.Word), "a", Real, Quad, Copy);
    add(Program, format("quad_to_%s", Real.Word), "a", Quad, Real, Copy);
  }
}
