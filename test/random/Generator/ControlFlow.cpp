// Branches, loops and jumps.

#include "Generator/Generator.h"

namespace fuzz {

constexpr unsigned MaxDepth = 4, MaxTrips = 20;

Scope Scope::nested() const {
  Scope Inner = *this;
  ++Inner.Depth;
  return Inner;
}

Scope Scope::sealed() const {
  Scope Inner = *this;
  Inner.Jumps.clear();
  return Inner;
}

Scope Scope::divergent() const {
  Scope Inner = IsConvergent ? sealed() : *this;
  Inner.IsConvergent = false;
  return Inner;
}

static void allow(Scope &S, const char *Jump) {
  std::erase(S.Jumps, Jump);
  S.Jumps.emplace_back(Jump);
}

Text Generator::block(const Scope &S, unsigned Length) {
  Text Result;
  while (Length--)
    Result += statement(S);
  return Result;
}

Text Generator::statement(const Scope &S) {
  if (!S.Jumps.empty() && chance(S.Depth ? 22 : 8))
    return reducible(fill("if @ {\n@@\n}\n",
                          {condition(S, S.IsConvergent || chance(20)),
                           chance(40) ? reducible(simpleStatement(S)) : "",
                           oneOf(S.Jumps)}));
  if (UsesCollectives && Current.IsKernel && S.IsConvergent && S.Trips <= 3 &&
      chance(40))
    return reducible(collective(S));
  if (Budget <= 0 || S.Depth >= MaxDepth || chance(S.Depth ? 45 : 20))
    return reducible(S.IsConvergent && UsesGroups && chance(15)
                         ? barrier()
                         : simpleStatement(S));
  --Budget;
  if (S.IsConvergent && UsesGroups && chance(50))
    return reducible(synchronization(S.nested()));

  if (S.Trips <= 4 && chance(8))
    return reducible(walk(S));

  // Even with a uniform condition, a construct that is not convergent can be
  // left by divergent jumps.
  bool StaysConvergent = S.IsConvergent && chance(50);
  bool IsUniform = StaysConvergent || chance(30);
  Scope Inner = StaysConvergent ? S.nested() : S.divergent().nested();
  unsigned Choice = below(S.Trips * 3 > MaxTrips ? 6 : 11);
  return reducible(Choice < 3    ? branch(Inner, IsUniform)
                   : Choice == 3 ? switchStatement(Inner, IsUniform)
                   : Choice == 4 ? call(Inner)
                   : Choice < 7  ? labelled(Inner, IsUniform)
                                 : loop(Inner, IsUniform));
}

Text Generator::branch(const Scope &S, bool IsUniform) {
  return fill("if @ {\n@}@\n",
              {condition(S, IsUniform), block(S),
               chance(50) ? reducible(fill(" else {\n@}", {block(S)})) : ""});
}

Text Generator::switchStatement(const Scope &S, bool IsUniform) {
  Scope Inner = S;
  allow(Inner, "break;");
  Text Cases;
  unsigned Count = 2 + below(3), Default = below(Count + 2), Label = below(2);
  for (unsigned I = 0; I != Count; ++I, Label += 1 + below(2))
    Cases += reducible(fill(
        "@:;\n@@", {I == Default ? "default" : fill("case @", {Label}),
                    block(Inner, below(3)), chance(70) ? "break;\n" : ""}));
  return fill("switch ((uint)@ % @) {\n@}\n",
              {reducible(value(S, IsUniform), "0"), Label, Cases});
}

Text Generator::loop(const Scope &S, bool IsUniform) {
  Text I = newName("i");
  Current.Declarations += reducible(fill(
      "@ @ = 0;\n", {oneOf({"int", "int", "uint", "size_t", "short"}), I}));
  unsigned Trips =
      2 + below(std::min(chance(80) ? 5 : MaxTrips, MaxTrips / S.Trips - 1));
  Scope Inner = S;
  Inner.Trips *= Trips;
  allow(Inner, "break;");
  allow(Inner, "continue;");

  const char *Pattern = nullptr;
  int64_t High = Trips;
  if (!IsUniform && UsesGroups && chance(25)) {
    // Work-items share the iterations, as when they fill a tile.
    Pattern = "for (@0 = lid; @0 < @1 * get_local_size(0) - u0 % 2; "
              "@0 += get_local_size(0)) {\n@4}\n";
    High *= Result.Local[0];
  } else if (!IsUniform && chance(15)) {
    Pattern = "for (@0 = item; @0 < @1 * get_global_size(0) - u0 % 2; "
              "@0 += get_global_size(0)) {\n@4}\n";
    High *= Result.Global[0];
  } else {
    Pattern = oneOf({"for (@0 = 0; @0 < @2; @0++) {\n@4}\n",
                     "for (@0 = 0; @0 < @2; @0++) {\n@4}\n",
                     "for (@0 = @2; @0 < @1; @0++) {\n@4}\n",
                     "for (@0 = @2; @0 > 0; @0--) {\n@4}\n",
                     "for (@0 = 0; @0 < @1; @0++) {\n@4}\n",
                     "@0 = 0;\nwhile (@0 < @1 && @3) {\n@0++;\n@4}\n",
                     "@0 = 0;\ndo {\n@4} while (++@0 < @1 && @3);\n",
                     "@0 = 0;\nfor (;;) {\nif (@0++ >= @2) break;\n@4}\n"});
  }
  Text Bound = fill("(int)((uint)@ % @)",
                    {reducible(value(S, IsUniform), "2"), Trips + 1});
  // In convergent code the counter is uniform. Elsewhere nothing relies on it.
  Inner.Counters.push_back({"(int)" + I, 0, High + 1});
  return fill(Pattern,
              {I, Trips, Bound, condition(Inner, IsUniform), block(Inner)}) +
         (chance(50) ? reducible(fill("h += @;\n", {I})) : "");
}

/// A plain loop in which each work-item reads a stretch of the input.
Text Generator::walk(const Scope &S) {
  const Type *T = anyInteger();
  return fill("{\n@0 at = @1;\nfor (@0 k = @2; k < @3 % 14; k++)\n"
              "h = h * 31 + (uint)((global const @4 *)in)[at + k];\n}\n",
              {oneOf({"int", "uint", "size_t"}),
               subscript(S, false, InputWords * 32 / T->Bits - 14), below(2),
               oneOf({"u0", "u1"}), T->Name});
}

Text Generator::labelled(const Scope &S, bool IsUniform) {
  Text First = newName("label"), Second = newName("label");
  Scope Inner = S;
  Inner.Jumps.push_back("goto " + Second + ";");
  if (S.Trips * 3 > MaxTrips || chance(50)) {
    Scope Early = Inner;
    Early.Jumps.push_back("goto " + First + ";");
    return fill("@if @ goto @;\n@@:;\n@@:;\n",
                {block(Early), condition(S, IsUniform), oneOf({First, Second}),
                 block(Early, 1), First, block(Inner, 1), Second});
  }
  // A loop with two entries.
  Text I = newName("i");
  Current.Declarations += reducible(fill("int @ = 0;\n", {I}));
  Scope Rest = S;
  Inner.Trips = Rest.Trips = S.Trips * 3;
  return fill("@0 = 0;\nif @1 goto @3;\n@2:;\n@4@3:;\n@5"
              "if (++@0 < 3 && @6) goto @2;\n",
              {I, condition(S, IsUniform), First, Second, block(Inner),
               block(Rest), condition(S, IsUniform)});
}

} // namespace fuzz
