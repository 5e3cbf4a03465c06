// Integers of more than 64 bits, against the host's.

#include "Format.h"

#include <optional>

using namespace utest;

using Signed = __int128;
static constexpr Bits Top = Bits(1) << 127;

static Bits anyInteger(Random &Dice) {
  Bits Size = anyBits(Dice) >> Dice.below(128);
  return Dice.below(4) ? Size : -Size;
}

static std::vector<Bits> edges() {
  std::vector<Bits> Values = {0, 7, 1000000007};
  for (int Power : {1, 32, 63, 64, 96, 127})
    for (Bits Value : {(Bits(1) << Power) - 1, Bits(1) << Power})
      Values.insert(Values.end(), {Value, -Value});
  return Values;
}

static Signed cut(Bits Value, int Width) {
  return Signed(Value << (128 - Width)) >> (128 - Width);
}

static bool productOverflows(Signed A, Signed B) {
  return A == -1 ? Bits(B) == Top : A && Signed(Bits(A) * B) / A != B;
}

/// Nothing is said about a quotient that does not exist.
using Reference = std::optional<Bits> (*)(Bits, Bits);
#define ALWAYS(VALUE)                                                          \
  [](Bits A, [[maybe_unused]] Bits B) -> std::optional<Bits> { return VALUE; }
#define IF(CONDITION, VALUE)                                                   \
  ALWAYS((CONDITION) ? std::optional(Bits(VALUE)) : std::nullopt)

static const struct {
  const char *Name, *Text;
  Reference Wanted;
} Operations[] = {
    {"udiv", "a / b", IF(B, A / B)},
    {"urem", "a % b", IF(B, A % B)},
    {"sdiv", "(long long)a / (long long)b",
     IF(B && (A != Top || ~B), Signed(A) / Signed(B))},
    {"srem", "(long long)a % (long long)b", IF(B && ~B, Signed(A) % Signed(B))},
    {"modular_product", "(ulong)a * 1ULL * (ulong)b % 1000000007ULL",
     ALWAYS(Bits(uint64_t(A)) * uint64_t(B) % 1000000007)},
    {"narrow_urem", "(ulong)a % 1000000007ULL",
     ALWAYS(uint64_t(A) % 1000000007)},
    {"narrow_sdiv", "(long)a / 7LL", ALWAYS(Signed(int64_t(A)) / 7)},
    {"narrow_sdiv_overflow", "(long)a / -1LL", ALWAYS(-Signed(int64_t(A)))},
    {"narrow_mixed", "(long)a / 7ULL", ALWAYS(Bits(int64_t(A)) / 7)},
    {"sdiv_100", "(_BitInt(100))a / (_BitInt(100))b",
     IF(cut(B, 100) > 0, cut(A, 100) / cut(B, 100))},
    {"srem_40", "(_BitInt(40))a % (_BitInt(40))b",
     IF(cut(B, 40) > 0, cut(A, 40) % cut(B, 40))},
    {"shifts", "a << (b & 127) ^ (long long)a >> (b >> 8 & 127)",
     ALWAYS(A << (B & 127) ^ Signed(A) >> (B >> 8 & 127))},
    {"signed_overflow",
     "__builtin_mul_overflow((long long)a, (long long)b, (long long *)&r)",
     ALWAYS(productOverflows(A, B))},
    {"abs_and_extremes",
     "__builtin_llabs(a >> 1 ^ b) + 3 * __builtin_elementwise_min(a, b) + "
     "5 * (unsigned long long)__builtin_elementwise_max((long long)a, (long "
     "long)b)",
     IF((A >> 1 ^ B) != Top,
        (Signed(A >> 1 ^ B) < 0 ? -(A >> 1 ^ B) : A >> 1 ^ B) +
            3 * std::min(A, B) + 5 * Bits(std::max<Signed>(A, B)))},
    {"saturating",
     "__builtin_elementwise_sub_sat(a, b) ^ "
     "__builtin_elementwise_add_sat((long long)a, (long long)b)",
     ALWAYS((A < B ? 0 : A - B) ^
            __builtin_elementwise_add_sat(Signed(A), Signed(B)))},
    {"in_struct",
     "({ struct { long x; _BitInt(128) y; char z; long long w; } s = {1, a, 2, "
     "b};"
     " *(private _BitInt(128) *)((private char *)&s + 16) + s.w + s.z; })",
     ALWAYS(A + B + 2)},
    {"counts",
     "__builtin_clzg(a, 128) + 256 * __builtin_ctzg(a, 128) + "
     "65536 * __builtin_popcountll(a)",
     ALWAYS(__builtin_clzg(A, 128) + 256 * __builtin_ctzg(A, 128) +
            65536 * __builtin_popcountg(A))},
};

MAKE_UTESTS(integers) {
  KernelSet Program = expressionProgram();
  for (const auto &Row : Operations)
    addExpression(
        Program,
        {Row.Name, "unsigned long long", "unsigned long long", Row.Text,
         edges(), anyInteger, [&Row](const Operands &In, Bits Out) {
           return expectBits(Out, Row.Wanted(In[0], In[1]).value_or(Out));
         }});
}

MAKE_UTESTS(integer_conversions) {
  static constexpr struct {
    const char *Type, *Word;
    int Width;
    bool IsSigned;
  } Integers[] = {{"int", "int", 32, true},
                  {"ulong", "ulong", 64, false},
                  {"_BitInt(70)", "int70", 70, true},
                  {"long long", "int128", 128, true},
                  {"unsigned long long", "uint128", 128, false}};
  for (const Format &Real : Formats) {
    KernelSet Program = expressionProgram();
    for (const auto &Whole : Integers) {
      // By way of `long long`, since the padding of _BitInt is not defined.
      addExpression(
          Program,
          {format("%s_to_%s", Whole.Word, Real.Word), "long long", Real.Type,
           format("(%s)a", Whole.Type), edges(), anyInteger,
           [&](const Operands &In, Bits Out) {
             bool IsNegative = Whole.IsSigned && cut(In[0], Whole.Width) < 0;
             Bits Size = (IsNegative ? -In[0] : In[0]) << (128 - Whole.Width);
             return Real.expect(Out, [&](mpfr_ptr To) {
               return mpfr_set(
                   To,
                   Exact::ofInteger(Size >> (128 - Whole.Width), IsNegative),
                   MPFR_RNDN);
             });
           }});
      addExpression(Program,
                    {format("%s_to_%s", Real.Word, Whole.Word), Real.Type,
                     "long long", format("(%s)a", Whole.Type), Real.edges(),
                     [&](Random &Dice) { return Real.random(Dice); },
                     [&](const Operands &In, Bits Out) -> std::string {
                       Exact X = Real.decode(In[0]);
                       if (!mpfr_number_p(X) ||
                           (mpfr_signbit(X) && !Whole.IsSigned) ||
                           (!mpfr_zero_p(X) &&
                            mpfr_get_exp(X) > Whole.Width - Whole.IsSigned))
                         return "";
                       return expectBits(Out, mpfr_signbit(X) ? -X.integer()
                                                              : X.integer());
                     }});
    }
  }
}

static void checkWideAtomics(Test &T) {
  Buffer Sum = T.buffer(std::vector<Bits>(2));
  T.kernel().run({{1000}}, Sum);
  std::vector<Bits> Results = Sum.read<Bits>();
  OCL_ASSERT(Results[0] == 1000 * (Bits(3) << 62) && Results[1] == Bits(999)
                                                                       << 70);
}

static void checkBFloat(Test &T) {
  Buffer Words = T.buffer<uint32_t>({0x3f808000, 0x3f818000, 0xbf808001});
  T.kernel().run({{3}}, Words);
  OCL_ASSERT(Words.read<uint32_t>() ==
             std::vector<uint32_t>({0x3f800000, 0x3f820000, 0xbf810000}));
}

/// What SPIR-V lacks.
MAKE_UTESTS(cpu) {
  const char *Text = R"(
    kernel void cpu_wide_atomics(global unsigned long long *p) {
      __sync_fetch_and_add(p, 3ULL << 62);
      __atomic_fetch_max(p + 1, (unsigned long long)get_global_id(0) << 70, 0);
    }
    kernel void cpu_bfloat(global float *p) {
      p[get_global_id(0)] = (__bf16)p[get_global_id(0)];
    })";
  const Program *Kernels = addProgram({.Text = Text, .Options = "-w"});
  addTest("cpu_wide_atomics", Kernels, checkWideAtomics);
  addTest("cpu_bfloat", Kernels, checkBFloat);
}
