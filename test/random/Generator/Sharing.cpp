// Barriers, shared arrays and work-group functions.
//
// The arrays s0 and s1 have an element for each work-item of the group. Each
// work-item may use its own, except in a phase between two barriers.

#include "Generator/Generator.h"

#include <bit>

namespace fuzz {

Text Generator::barrier() {
  return SharedSpace == "local"
             ? "barrier(CLK_LOCAL_MEM_FENCE);\n"
             : "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n";
}

Text Generator::sharedDeclarations() {
  Text Second = SharedSpace == "local"
                    ? "lent"
                    : fill("out + @ + group * @",
                           {Items * OutputSlots + Groups, GroupItems});
  return reducible(fill("local @ s0[@];\ns0[lin] = item * 7;\n",
                        {SharedElement->Name, GroupItems})) +
         reducible(fill("@ uint *s1 = @;\ns1[lin] = in[item % @];\n",
                        {SharedSpace, Second, InputWords}));
}

/// Returns "" if there is nothing to read.
Text Generator::sharedLoad(const Scope &S, bool IsUniform) {
  unsigned Which = below(2);
  if (S.Shared[!Which] == Sharing::ReadOnly)
    Which = !Which;
  if (S.Shared[Which] == Sharing::OwnElement && !IsUniform)
    return fill("s@[lin]", {Which});
  if (S.Shared[Which] != Sharing::ReadOnly)
    return "";
  if (IsUniform)
    return fill("s@[(uint)@ % count]", {Which, smallIndex(S, true).Value});
  return fill(oneOf({"s@0[count - 1 - lin]", "s@0[lin / 2]", "s@0[h % count]",
                     "s@0[(lin + @1) % count]", "s@0[lin - lid]",
                     "(lin >= @1 ? s@0[lin - @1] : 1)",
                     "(lin + @1 < count ? s@0[lin + @1] : 2)",
                     "((lin ^ @1) < count ? s@0[lin ^ @1] : 3)",
                     "(2 * lin + 1 < count ? s@0[2 * lin + 1] : 4)",
                     "s@0[min((int)lin + @1, (int)count - 1)]"}),
              {Which, oneOf<Text>({"1", "2", "5", "16", "u0"})});
}

/// Returns "" if there is nothing to write.
Text Generator::sharedUpdate(const Scope &S) {
  const Type *Word = integerType(32, false);
  if (S.Shared[1] == Sharing::Atomic)
    return fill(S.AtomicUpdate,
                {fill("(uint)@ % count", {subscript(S, chance(30), 8)}),
                 integer(Word, S, chance(30), 1)});
  if (S.Shared[0] == Sharing::OwnElement && chance(50))
    return update({"s0[lin]", SharedElement}, S);
  if (S.Shared[1] != Sharing::OwnElement)
    return "";
  if (chance(70))
    return update({"s1[lin]", Word}, S);
  return fill(
      oneOf({"{\nuint v = @;\nh += atomic_xchg(&s1[lin], v);\n}\n",
             "{\nuint v = @;\nh ^= atomic_add(&s1[lin], v);\n}\n",
             "{\nuint v = @;\nh -= atomic_cmpxchg(&s1[lin], v, 9);\n}\n"}),
      {integer(Word, S, false, 1)});
}

/// A reduction, a scan or a butterfly over each row of the group.
Text Generator::tree(const Scope &S, const Text &Array) {
  Scope Guarded = S.divergent();
  size_t Steps = std::bit_width(Result.Local[0]);
  Guarded.Trips *= Steps;
  const char *Pattern =
      oneOf({"for (@0 d = get_local_size(0) / 2; d > 0; d >>= 1) {\n"
             "if (lid < d) {\n@1[lin] += @1[lin + d];\n@3}\n@2}\n",
             "for (@0 d = @4; d > 0; d /= 2) {\n@2"
             "if (lid < d && lid + d < get_local_size(0)) {\n"
             "@1[lin] -= @1[lin + d];\n@3}\n}\n@2",
             "for (@0 d = 1; d < get_local_size(0); d *= 2) {\n"
             "if (lid % (2 * d) == 0 && lid + d < get_local_size(0)) {\n"
             "@1[lin] += @1[lin + d];\n@3}\n@2}\n",
             "for (@0 d = 1; d < get_local_size(0); d *= 2) {\n"
             "@0 at = 2 * d * lid;\nif (at + d < get_local_size(0)) {\n"
             "@1[lin - lid + at] ^= @1[lin - lid + at + d] + 1;\n@3}\n@2}\n",
             "for (@0 d = 1; d < count; d <<= 1) {\n"
             "ulong v = lin >= d ? @1[lin - d] : 0;\n@3@2@1[lin] += v;\n@2}\n",
             "for (@0 d = @4; d > 0; d >>= 1) {\n@0 other = lin ^ d;\n"
             "if (other > lin && other < count) {\nulong a = @1[lin], b = "
             "@1[other];\n"
             "if (a > b) {\n@1[lin] = b;\n@1[other] = a;\n}\n@3}\n@2}\n"});
  return fill(Pattern, {IdType, Array, barrier(), block(Guarded, below(2)),
                        std::bit_floor(Result.Local[0])});
}

/// Each element has at most one writer.
Text Generator::permutation(const Scope &S, const Text &Array) {
  return fill(oneOf({"if @2 @0[count - 1 - lin] = @1;\n",
                     "if @2 @0[(lin + @3) % count] = @1;\n",
                     "if (@2 && (lin ^ @3) < count) @0[lin ^ @3] = @1;\n",
                     "if (2 * lin + @3 < count) @0[2 * lin + @3] = @1;\n",
                     "if (lin >= @3) @0[lin - @3] = @1;\n",
                     "if (lin == @3 % count) @0[0] = @1;\n"}),
              {Array, integer(anyInteger(), S, false), condition(S, false),
               oneOf<Text>({"1", "3", "8", "u0"})}) +
         barrier();
}

Text Generator::collective(const Scope &S) {
  Text Operand = integer(integerType(32, false), S, chance(15), 1);
  Text Uniform = oneOf(Current.Uniforms).Name;
  return fill(oneOf({"@1 = REDUCE(@2, @0);\n", "h += SCAN(@2, @0);\n",
                     "h ^= REDUCE(@2, @0);\n", "@1 = ANY(@0 % 61 == 0);\n",
                     "@1 = BROADCAST(@0, u0);\n",
                     "if (lin == u0 % count) cell = @0;\n@3@1 = cell;\n@3"}),
              {Operand, Uniform, oneOf({"add", "min", "max"}), barrier()});
}

/// Its result does not depend on the size of the sub-groups.
Text Generator::subGroupStep(const Scope &S) {
  Text Operand = integer(integerType(32, false), S, chance(15), 1);
  if (S.IsConvergent && chance(60))
    return fill(oneOf({"ADD_BY_SCAN(@);\n", "h += THERE_AND_BACK(@);\n"}),
                {Operand});
  return fill(oneOf({"XOR_BY_REDUCTION(@0);\n", "COUNT_BY_BALLOT(@1);\n",
                     "h += LINEAR_ID;\n"}),
              {Operand, condition(S, false, 0)});
}

/// A step that only the first or last work-items of a row take.
Text Generator::guardedStep(const Scope &S) {
  // A bound is most often misplaced where a vector ends.
  Text Guard = fill(oneOf({"(lid @ @)", "(lid @ @)", "(@1 @0 lid)",
                           "((char)lid @ @)", "((short)lid @ @)", "(lin @ @)"}),
                    {oneOf({"<", "<", "<=", "<=", "==", ">", ">=", "!="}),
                     chance(60) ? oneOf({"16", "32", "32", "64", "u0", "u0"})
                                : smallIndex(S, true).Value});
  if (chance(40))
    Guard = fill(oneOf({"(@ && @)", "(@1 && @0)", "(@ || @)", "(!@ || @)"}),
                 {Guard, condition(S, chance(40), 0)});
  Scope Guarded = S.divergent();
  return fill("@0if @1 {\n@2}@3\n@4@0",
              {barrier(), Guard,
               chance(60) ? store(Guarded) : block(Guarded, 1 + below(2)),
               chance(15) ? fill(" else {\n@}", {block(Guarded, 1)}) : "",
               chance(25) ? reducible(store(Guarded)) : ""});
}

Text Generator::synchronization(const Scope &S) {
  unsigned Which = below(2), Choice = below(12);
  if (Choice >= 9)
    return guardedStep(S);
  if (S.Shared[Which] != Sharing::OwnElement)
    return chance(50) ? barrier() : guardedStep(S);

  Text Array = fill("s@", {Which});
  Scope Phase = S.sealed();
  Phase.Shared[Which] = Sharing::None;
  if (Choice < 3 && S.Trips <= 3)
    return barrier() + tree(Phase, Array);
  if (Choice < 5)
    return barrier() + permutation(Phase, Array);

  Text Use;
  if (Which == 1 && chance(50)) {
    Phase.Shared[1] = Sharing::Atomic;
    Phase.AtomicUpdate =
        oneOf({"atomic_add(&s1[@0], @1);\n", "atomic_min(&s1[@0], @1);\n",
               "atomic_inc(&s1[@0]);\n", "atomic_and(&s1[@0], @1);\n",
               "atomic_add(&counters[0], atomic_add(&s1[@0], 3) / 2);\n"});
    if (UsesOrders && chance(70))
      Phase.AtomicUpdate = Text("FETCH(") + oneOf({"add", "min", "and"}) +
                           ", " + SharedSpace + ", &s1[@0], @1, " + anyOrder() +
                           ", " + anyScope(true) + ");\n";
    Use = fill("if @ @", {condition(Phase, false), sharedUpdate(Phase)});
  } else {
    Phase.Shared[Which] = Sharing::ReadOnly;
    Use = fill("h += @;\n", {sharedLoad(Phase, chance(20))});
  }
  return fill("@0@1@2@0", {barrier(), reducible(Use), block(Phase, below(3))});
}

} // namespace fuzz
