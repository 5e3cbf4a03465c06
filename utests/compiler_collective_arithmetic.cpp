// Reductions and scans in work-groups, sub-groups and clusters.

#include "Framework/Collective.h"

#include <cmath>

using namespace utest;

namespace {

enum class Domain { Numbers, Integers, Truths };

struct Combiner {
  const char *Name;
  Domain Takes;
  /// Whether work-groups and whole sub-groups have it too.
  bool Basic;
  Scalar (*Identity)(const Type &);
  Scalar (*Combine)(Scalar, Scalar);
  TeamGenerator Generate;
};

/// Which work-items a result takes in.
struct Form {
  const char *Name;
  unsigned (*End)(const Member &);
};

} // namespace

// Floats are chosen so that every order of evaluation is exact.

static Scalar summand(const Type &T, Random &Source, double) {
  return T.isFloat() ? T.from(Source.below(9) - 4.0) : T.random(Source);
}

static Scalar factor(const Type &T, Random &Source, double) {
  if (!T.isFloat())
    return T.wrap(T.random(Source).bits() | (Source.below(16) != 0));
  int Exponent = Source.below(12) ? 0 : Source.below(2) ? 1 : -1;
  return T.from(std::ldexp(Source.below(2) ? 1 : -1, Exponent));
}

static Scalar ordered(const Type &T, Random &Source, double) {
  Scalar Value = T.random(Source);
  return Value.isNaN() || Value.isDenormal() ? T.from(-INFINITY) : Value;
}

static Scalar oneBit(const Type &T, Random &Source, double) {
  return T.wrap(Wide(1) << Source.below(T.Bits));
}

static Scalar allBitsButOne(const Type &T, Random &Source, double) {
  return T.wrap(~oneBit(T, Source, 0).bits());
}

static Scalar zero(const Type &T) { return T.from(0); }
static Scalar one(const Type &T) { return T.from(1); }
static Scalar allBits(const Type &T) { return T.wrap(-1); }
static Scalar highest(const Type &T) {
  return T.isFloat() ? T.from(INFINITY) : T.wrap(T.max());
}
static Scalar lowest(const Type &T) {
  return T.isFloat() ? T.from(-INFINITY) : T.wrap(T.min());
}

#define COMBINES(EXPRESSION) [](Scalar A, Scalar B) { return EXPRESSION; }
#define ON_BITS(OP) A.type().wrap(A.bits() OP B.bits())
#define ON_NUMBERS(OP)                                                         \
  A.type().isFloat() ? A.type().from(A.real() OP B.real()) : ON_BITS(OP)
#define ON_TRUTHS(OP) Int.wrap((A.bits() != 0) OP(B.bits() != 0))

static constexpr Combiner Combiners[] = {
    {"add", Domain::Numbers, true, zero, COMBINES(ON_NUMBERS(+)), summand},
    {"min", Domain::Numbers, true, highest,
     COMBINES(B.real() < A.real() ? B : A), ordered},
    {"max", Domain::Numbers, true, lowest,
     COMBINES(B.real() > A.real() ? B : A), ordered},
    {"mul", Domain::Numbers, false, one, COMBINES(ON_NUMBERS(*)), factor},
    {"and", Domain::Integers, false, allBits, COMBINES(ON_BITS(&)),
     allBitsButOne},
    {"or", Domain::Integers, false, zero, COMBINES(ON_BITS(|)), oneBit},
    {"xor", Domain::Integers, false, zero, COMBINES(ON_BITS(^)), ordered},
    {"logical_and", Domain::Truths, false, one, COMBINES(ON_TRUTHS(&&)),
     generateTruth},
    {"logical_or", Domain::Truths, false, zero, COMBINES(ON_TRUTHS(||)),
     generateTruth},
    {"logical_xor", Domain::Truths, false, zero, COMBINES(ON_TRUTHS(!=)),
     generateTruth},
};

static constexpr Form Forms[] = {
    {"reduce", [](const Member &Me) { return Me.Size; }},
    {"scan_inclusive", [](const Member &Me) { return Me.Lane + 1; }},
    {"scan_exclusive", [](const Member &Me) { return Me.Lane; }},
};

static bool applies(const Combiner &Op, const Type &T) {
  return Op.Takes == Domain::Numbers ||
         (Op.Takes == Domain::Integers ? !T.isFloat() : T == Int);
}

static Scalar fold(const Combiner &Op, const Member &Me, unsigned Begin,
                   unsigned End) {
  Scalar Result = Op.Identity(Me.Values.type());
  for (unsigned Other = Begin; Other < End; ++Other)
    if (Me.active(Other))
      Result = Op.Combine(Result, Me.x(Other));
  return Result;
}

static void addFolds(const char *Prefix, Team Among, KernelSet Set,
                     const Type &T) {
  for (const Combiner &Op : Combiners)
    for (const Form &F : Forms) {
      if (!applies(Op, T) || (!Op.Basic && Among != Team::PartOfSubGroup))
        continue;
      std::string Name = format("%s_%s_%s", Prefix, F.Name, Op.Name);
      addTest(Set,
              {testName(Name, T), Among,
               (Op.Takes == Domain::Truths ? "!!" : "") + Name + "(x)", T,
               [&](const Member &Me) { return fold(Op, Me, 0, F.End(Me)); },
               Op.Generate});
    }
}

static void addClusteredFolds(const Type &T) {
  KernelSet Set = collectiveKernels("cl_khr_subgroup_clustered_reduce", T);
  for (const Combiner &Op : Combiners) {
    if (!applies(Op, T))
      continue;
    std::string Name = format("sub_group_clustered_reduce_%s", Op.Name);
    addTest(Set, {.Name = testName(Name, T),
                  .Among = Team::PartOfSubGroup,
                  .Expression = format("CLUSTERS(%s, REDUCE, %s%s)", T.Name,
                                       Op.Takes == Domain::Truths ? "!!" : "",
                                       Name.c_str()),
                  .Element = T,
                  .Reference = [&](const Member &Me) -> std::optional<Scalar> {
                    unsigned Size = ClusterSizes[Me.Component];
                    if (Size > Me.FullSize)
                      return std::nullopt;
                    unsigned Begin = Me.Lane / Size * Size;
                    return fold(Op, Me, Begin, Begin + Size);
                  },
                  .Generate = Op.Generate,
                  .ResultWidth = std::size(ClusterSizes)});
  }
}

MAKE_UTESTS(collective_arithmetic) {
  for (const Type *T : AllTypes) {
    if (!isExtendedType(*T))
      addFolds("work_group", Team::WorkGroup,
               collectiveKernels(WorkGroupFunctions, *T), *T);
    addFolds(
        "sub_group", Team::SubGroup,
        collectiveKernels(isExtendedType(*T) ? ExtendedTypes : SubGroups, *T),
        *T);
    if (isExtendedType(*T))
      addFolds("intel_sub_group", Team::SubGroup, intelKernels(*T), *T);
    addFolds("sub_group_non_uniform", Team::PartOfSubGroup,
             collectiveKernels("cl_khr_subgroup_non_uniform_arithmetic", *T),
             *T);
    addClusteredFolds(*T);
  }
}
