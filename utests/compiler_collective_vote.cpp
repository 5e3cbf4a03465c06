// Votes and ballots.

#include "Framework/Collective.h"

#include <cmath>

using namespace utest;

/// How many active work-items have a property.
template <typename Predicate>
static unsigned count(const Member &Me, Predicate Has) {
  unsigned Count = 0;
  for (unsigned Other = 0; Other < Me.Size; ++Other)
    Count += Me.active(Other) && Has(Other);
  return Count;
}

static Scalar anyTrue(const Member &Me) {
  return Int.wrap(count(Me, [&](unsigned I) { return Me.x(I).bits(); }) > 0);
}

static Scalar allTrue(const Member &Me) {
  return Int.wrap(count(Me, [&](unsigned I) { return !Me.x(I).bits(); }) == 0);
}

static void addVotes(const std::string &Prefix, Team Among, const char *Needs) {
  KernelSet Set = collectiveKernels(Needs, Int);
  addTest(Set, {"compiler_" + Prefix + "_any", Among, "!!" + Prefix + "_any(x)",
                Int, anyTrue, generateTruth});
  addTest(Set, {"compiler_" + Prefix + "_all", Among, "!!" + Prefix + "_all(x)",
                Int, allTrue, generateTruth});
}

/// Two values that differ in their top or their lowest bit alone.
static Scalar nearlyEqual(const Type &T, Random &Source, double Rarity) {
  Wide Difference = Rarity < 0.5 ? 1 : Wide(1) << (T.Bits - 1);
  return T.wrap(T.from(3).bits() ^
                (Source.between(0, 1) < Rarity ? Difference : 0));
}

MAKE_UTESTS(vote) {
  constexpr const char *Vote = "cl_khr_subgroup_non_uniform_vote";
  addVotes("work_group", Team::WorkGroup, WorkGroupFunctions);
  addVotes("sub_group", Team::SubGroup, SubGroups);
  addVotes("sub_group_non_uniform", Team::PartOfSubGroup, Vote);

  KernelSet Elect = collectiveKernels(Vote, Int);
  addTest(Elect, {"compiler_sub_group_elect", Team::PartOfSubGroup,
                  "!!sub_group_elect()", Int, [](const Member &Me) {
                    auto Earlier = [&](unsigned I) { return I < Me.Lane; };
                    return Int.wrap(count(Me, Earlier) == 0);
                  }});
  for (const Type *T : AllTypes) {
    KernelSet Set = collectiveKernels(Vote, *T);
    addTest(Set, {.Name = testName("sub_group_non_uniform_all_equal", *T),
                  .Among = Team::PartOfSubGroup,
                  .Expression = "!!sub_group_non_uniform_all_equal(x)",
                  .Element = *T,
                  .Reference =
                      [](const Member &Me) {
                        auto Differs = [&](unsigned I) {
                          return Me.x(I).real() != Me.x(Me.Lane).real();
                        };
                        return Int.wrap(count(Me, Differs) == 0);
                      },
                  .Generate = nearlyEqual,
                  .Result = &Int});
  }
}

/// One word of a ballot, with a bit for each work-item that has a property.
template <typename Predicate>
static Scalar ballotWord(const Member &Me, Predicate Has) {
  uint32_t Word = 0;
  for (unsigned Bit = 0; Bit < 32; ++Bit)
    if (unsigned Other = 32 * Me.Component + Bit; Other < Me.Size && Has(Other))
      Word |= 1u << Bit;
  return UInt.wrap(Word);
}

/// A bit of the work-item's own ballot x.
static bool bitOf(const Member &Me, unsigned Index) {
  return Me.x(Me.Lane, Index / 32).bits() >> Index % 32 & 1;
}

static Scalar bitsBelow(const Member &Me, unsigned End) {
  unsigned Count = 0;
  for (unsigned Index = 0; Index < End; ++Index)
    Count += bitOf(Me, Index);
  return UInt.wrap(Count);
}

static std::optional<Scalar> findBit(const Member &Me, bool Highest) {
  for (unsigned I = 0; I < Me.Size; ++I)
    if (unsigned Index = Highest ? Me.Size - 1 - I : I; bitOf(Me, Index))
      return UInt.wrap(Index);
  return std::nullopt;
}

/// In a partial sub-group, OpenCL C counts the bits of absent work-items and
/// SPIR-V does not.
static std::optional<Scalar> unlessAbsentBits(const Member &Me,
                                              std::optional<Scalar> Result) {
  for (unsigned Index = Me.Size; Index < Me.FullSize; ++Index)
    if (bitOf(Me, Index))
      return std::nullopt;
  return Result;
}

#define OF_BALLOT(EXPRESSION)                                                  \
  [](const Member &Me) -> std::optional<Scalar> { return EXPRESSION; }
#define MASK(OP)                                                               \
  OF_BALLOT(ballotWord(Me, [&](unsigned I) { return I OP Me.Lane; }))

MAKE_UTESTS(ballot) {
  struct Row {
    const char *Name, *Expression;
    std::optional<Scalar> (*Reference)(const Member &);
  };
  // '@' stands for the name.
  static constexpr Row Queries[] = {
      {"sub_group_inverse_ballot", "!!@(x)",
       OF_BALLOT(UInt.wrap(bitOf(Me, Me.Lane)))},
      {"sub_group_ballot_bit_extract", "!!@(x, n % get_sub_group_size())",
       OF_BALLOT(UInt.wrap(bitOf(Me, Me.N % Me.Size)))},
      {"sub_group_ballot_bit_count", "@(x)",
       OF_BALLOT(unlessAbsentBits(Me, bitsBelow(Me, Me.Size)))},
      {"sub_group_ballot_inclusive_scan", "@(x)",
       OF_BALLOT(bitsBelow(Me, Me.Lane + 1))},
      {"sub_group_ballot_exclusive_scan", "@(x)",
       OF_BALLOT(bitsBelow(Me, Me.Lane))},
      {"sub_group_ballot_find_lsb", "@(x)", OF_BALLOT(findBit(Me, false))},
      {"sub_group_ballot_find_msb", "@(x)",
       OF_BALLOT(unlessAbsentBits(Me, findBit(Me, true)))},
      {"sub_group_ballot_bit_count_partial", "sub_group_ballot_bit_count(x)",
       OF_BALLOT(bitsBelow(Me, Me.FullSize))},
  };
  static constexpr Row Ballots[] = {
      {"sub_group_ballot", "@(x)",
       OF_BALLOT(ballotWord(
           Me, [&](unsigned I) { return Me.active(I) && Me.x(I).bits(); }))},
      {"get_sub_group_eq_mask", "@() & in_use()", MASK(==)},
      {"get_sub_group_ge_mask", "@() & in_use()", MASK(>=)},
      {"get_sub_group_gt_mask", "@() & in_use()", MASK(>)},
      {"get_sub_group_le_mask", "@() & in_use()", MASK(<=)},
      {"get_sub_group_lt_mask", "@() & in_use()", MASK(<)},
  };
  KernelSet Set = collectiveKernels("cl_khr_subgroup_ballot", UInt);
  for (const Row &R : Queries)
    addTest(Set, {.Name = format("compiler_%s", R.Name),
                  .Among = Team::PartOfSubGroup,
                  .Expression = replaceAll(R.Expression, "@", R.Name),
                  .Element = UInt,
                  .Reference = R.Reference,
                  .Width = 4,
                  .ResultWidth = 1,
                  .SameInTeam = true});
  for (const Row &R : Ballots)
    addTest(Set, {.Name = format("compiler_%s", R.Name),
                  .Among = Team::PartOfSubGroup,
                  .Expression = replaceAll(R.Expression, "@", R.Name),
                  .Element = UInt,
                  .Reference = R.Reference,
                  .Generate = generateTruth,
                  .ResultWidth = 4});
}
