// The relational functions, select, bitselect and shuffle.

#include "Framework/Elementwise.h"

#include <cmath>

using namespace utest;

namespace {
struct Predicate {
  const char *Name;
  unsigned Arity;
  bool (*Holds)(Real A, Real B, Scalar First);
};
} // namespace

#define HOLDS(EXPRESSION)                                                      \
  [](Real A, Real B, Scalar First) -> bool { return EXPRESSION; }

static constexpr Predicate Predicates[] = {
    {"isequal", 2, HOLDS(A == B)},
    {"isnotequal", 2, HOLDS(A != B)},
    {"isgreater", 2, HOLDS(A > B)},
    {"isgreaterequal", 2, HOLDS(A >= B)},
    {"isless", 2, HOLDS(A < B)},
    {"islessequal", 2, HOLDS(A <= B)},
    {"islessgreater", 2, HOLDS(A < B || A > B)},
    {"isordered", 2, HOLDS(!std::isunordered(A, B))},
    {"isunordered", 2, HOLDS(std::isunordered(A, B))},
    {"isfinite", 1, HOLDS(std::isfinite(A))},
    {"isinf", 1, HOLDS(std::isinf(A))},
    {"isnan", 1, HOLDS(std::isnan(A))},
    {"isnormal", 1, HOLDS(std::isnormal(A) && !First.isDenormal())},
    {"signbit", 1, HOLDS(First.topBit())},
};

MAKE_UTESTS(predicates) {
  for (const Predicate &P : Predicates)
    for (const Type *T : FloatTypes)
      addTests({.Name = P.Name,
                .Over = *T,
                .Statement = format("*r0 = %s(%s);", P.Name,
                                    P.Arity == 2 ? "a, b" : "a"),
                .Inputs = std::vector<Operand>(P.Arity, {*T}),
                .Outputs = {{integerType(T->Bits, true)}},
                .Check = [&P](Case &C) {
                  bool Holds = P.Holds(C.in(0).real(), C.in(P.Arity - 1).real(),
                                       C.in(0));
                  int True = C.width() == 1 ? 1 : -1;
                  C.expect(C.out().type().wrap(Holds ? True : 0));
                }});
}

MAKE_UTESTS(any_all) {
  for (bool All : {false, true})
    for (const Type *T : {&Char, &Short, &Int, &Long})
      addTests({.Name = All ? "all" : "any",
                .Over = *T,
                .Statement = All ? "*r0 = all(a);" : "*r0 = any(a);",
                .Inputs = {{*T}},
                .Outputs = {{Int, 1}},
                .Check =
                    [All](Case &C) {
                      unsigned Count = 0;
                      for (unsigned L = 0; L < C.width(); ++L)
                        Count += C.in(0, L).topBit();
                      C.expect(Int.wrap(All ? Count == C.width() : Count > 0));
                    },
                .AcrossLanes = true});
}

static void checkSelect(Case &C) {
  bool Second = C.width() == 1 ? C.in(2).bits() != 0 : C.in(2).topBit();
  C.expect(C.in(Second), 0);
  C.expect(C.in(Second), 1);
}

static void checkBitselect(Case &C) {
  uint64_t Mask = C.in(2).bits();
  C.expect(
      C.out().type().wrap((C.in(0).bits() & ~Mask) | (C.in(1).bits() & Mask)));
}

MAKE_UTESTS(select) {
  for (const Type *T : AllTypes) {
    addTests({.Name = "select",
              .Over = *T,
              .Statement = format(
                  "*r0 = select(a, b, c); *r1 = select(a, b, as_%s#(c));",
                  integerType(T->Bits, false).Name),
              .Inputs = {{*T}, {*T}, {integerType(T->Bits, true)}},
              .Outputs = {{*T}, {*T}},
              .Check = checkSelect});
    addTests({.Name = "bitselect",
              .Over = *T,
              .Statement = "*r0 = bitselect(a, b, c);",
              .Inputs = {{*T}, {*T}, {*T}},
              .Outputs = {{*T}},
              .Check = checkBitselect});
  }
}

/// The input a is the mask, and output n has 2 << n lanes.
static void checkShuffle(Case &C, unsigned Sources) {
  for (unsigned Output = 0; Output < 4; ++Output)
    for (unsigned L = 0; L < 2u << Output; ++L) {
      unsigned Index = C.in(0, L).bits() % (Sources * C.width());
      C.expect(C.in(1 + Index / C.width(), Index % C.width()), Output, L);
    }
}

MAKE_UTESTS(shuffle) {
  for (unsigned Sources : {1, 2})
    for (const Type *T : AllTypes) {
      const Type &Mask = integerType(T->Bits, false);
      Operation Op{.Name = Sources == 1 ? "shuffle" : "shuffle2",
                   .Over = *T,
                   .Inputs = {{Mask, 16, {Mask.wrap(-1)}}},
                   .Check = [Sources](Case &C) { checkShuffle(C, Sources); },
                   .Widths = {2, 4, 8, 16},
                   .AcrossLanes = true,
                   .RandomCases = 256};
      for (unsigned I = 0; I < Sources; ++I)
        Op.Inputs.push_back({*T});
      for (const char *Part : {"a.s01", "a.s0123", "a.lo", "a"}) {
        Op.Statement +=
            format("*r%zu = %s(%s, %s); ", Op.Outputs.size(), Op.Name.c_str(),
                   Sources == 1 ? "b" : "b, c", Part);
        Op.Outputs.push_back({*T, 2u << Op.Outputs.size()});
      }
      addTests(std::move(Op));
    }
}
