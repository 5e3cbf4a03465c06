// Statements without control flow.

#include "Generator/Generator.h"

namespace fuzz {

/// A pointer to the start of a buffer.
Text Generator::buffer(const Text &Name) {
  return Name == Twinned && chance(50) ? "twin" : Name;
}

/// One of the words of `out` that belong to this work-item.
Text Generator::outputSlot(const Text &Slot) {
  return buffer("out") + (IsItemMajor
                              ? fill("[item * @ + @]", {OutputSlots, Slot})
                              : fill("[@ * @ + item]", {Slot, Items}));
}

Text Generator::update(const Place &Target, const Scope &S) {
  const Type *T = Target.Of;
  bool MayOverflow = T->IsSigned && T->Bits >= 32;
  return fill(
      "@ @ @;\n",
      {Target.Name,
       MayOverflow ? oneOf({"=", "^="}) : oneOf({"=", "^=", "+=", "-="}),
       chance(10) ? literal(T) : integer(T, S, chance(20))});
}

Text Generator::assignVector(const Scope &S) {
  for (const Place &Variable : Current.Variables) {
    const Type *T = Variable.Of;
    if (T->Kind != Type::Vector)
      continue;
    if (T->Count >= 4 && chance(30))
      return fill("@.@ = @;\n",
                  {Variable.Name, oneOf({"lo", "hi", "even", "odd"}),
                   vector(vectorType(T->Members[0], T->Count / 2), S, 1)});
    return fill("@ @ @;\n", {Variable.Name, oneOf({"=", "^="}), vector(T, S)});
  }
  return "";
}

Text Generator::assignAggregate(const Scope &S) {
  Place Target = oneOf(Current.Variables);
  const Type *T = Target.Of;
  if (T->Kind == Type::Array && T->Members[0]->Kind != Type::Array)
    return fill("@0[@1] = @0[@2];\n",
                {Target.Name, subscript(S, false, T->Count),
                 subscript(S, chance(30), T->Count)});
  if (T->Kind != Type::Struct && T->Kind != Type::Union)
    return "";
  if (chance(30))
    return fill("@0 = ((global const @1 *)in)[@2 % (@3 / sizeof(@1))];\n",
                {Target.Name, T->Name, subscript(S, chance(25), InputWords),
                 4 * InputWords});
  // By way of a copy, as the initialiser may read the target.
  return fill("{\n@0 a = @1, b = @2;\n@2 = @3 ? a : b;\n}\n",
              {Target.Of->Name, initializer(Target.Of, &S), Target.Name,
               condition(S, chance(20))});
}

/// The address of some variable or array element of type \p T, or "".
Text Generator::addressOf(const Type *T, const Scope &S) {
  std::vector<Text> Choices;
  for (const Place &Variable : Current.Variables)
    if (Variable.Of == T)
      Choices.push_back("&" + Variable.Name);
    else if (Variable.Of->Kind == Type::Array && Variable.Of->Members[0] == T)
      Choices.push_back(fill(
          "&@[@]", {Variable.Name, subscript(S, false, Variable.Of->Count)}));
  return Choices.empty() ? "" : oneOf(Choices);
}

/// Reads and writes through the casts that C's aliasing rules allow.
Text Generator::castAccess(const Scope &S) {
  Place Whole = oneOf(Current.Variables);
  const Type *T = Whole.Of, *Byte = integerType(8, chance(50));
  const Type *Target = Byte;
  // The units before the first padding.
  unsigned Length = T->Kind == Type::Union ? 8 : T->Bits / 8;
  if (T->Kind == Type::Vector) {
    Target = T->Members[0];
    Length = T->Count;
  } else if (T->Kind == Type::Array || T->Kind == Type::Struct) {
    const Type *First = T->Members[0];
    if (First->Kind != Type::Integer)
      return "";
    Length = (T->Kind == Type::Array ? T->Count : 1) * First->Bits / 8;
  }
  Text Access =
      fill(oneOf({"((@0 @1 *)&@2)[@3]", "((@0 @1 *)(@0 void *)&@2)[@3]",
                  "(*(private @1 *)((size_t)&@2 + sizeof(@1) * @3))"}),
           {PrivatePointer, Target->Name, Whole.Name,
            subscript(S, chance(30), Length)});
  return chance(50) ? fill("h += @;\n", {Access}) : update({Access, Target}, S);
}

/// Accesses at small distances from each other, which a compiler may combine.
Text Generator::neighbours(const Scope &S) {
  bool Writes = chance(50);
  unsigned Length = Writes ? NarrowVector->Count : 5;
  Text Array =
      Writes ? "narrow" : fill("((global const @ *)in)", {Narrow->Name});
  Text Start =
      Writes ? fill("item * @", {Length})
             : subscript(S, false, InputWords * 32 / Narrow->Bits - Length);
  Text Steps = fill("@ at = @;\n", {oneOf({"int", "uint", "size_t"}), Start});
  for (unsigned Left = 2 + below(4), Next = below(2); Left; --Left, ++Next) {
    Text Element =
        fill("@[at + @]",
             {buffer(Array),
              chance(85)
                  ? std::to_string((chance(80) ? Next : below(Length)) % Length)
                  : fill("h % @", {Length})});
    Steps += reducible(fill(Writes && chance(70) ? "@0 = h >> @1;\n"
                                                 : "h = h * 31 + (uint)@0;\n",
                            {Element, Left}));
  }
  return "{\n" + Steps + "}\n";
}

/// A loop that reads, through another pointer, what it has just written.
Text Generator::carry() {
  bool IsNarrow = Twinned == "narrow";
  unsigned Length = IsNarrow ? NarrowVector->Count : OutputSlots;
  auto Element = [&](const Text &Index) {
    return IsNarrow ? fill("@[item * @ + @]", {buffer("narrow"), Length, Index})
                    : outputSlot(Index);
  };
  return fill("for (@ k = 0; k + 1 < @; k++)\n@ = (uint)@ * 3 + h;\n",
              {oneOf({"int", "uint", "size_t"}),
               chance(50) ? fill("@", {Length}) : fill("@ - u1 % 2", {Length}),
               Element("(k + 1)"), Element("k")});
}

Text Generator::store(const Scope &S) {
  const Type *Word = integerType(32, false);
  switch (UsesVectors ? oneOf({0, 2, 4, 4, 4, 5}) : oneOf({0, 3, 5, 5})) {
  case 0:
    return update({buffer("narrow") + fill(oneOf({"[16 * @0 + item]",
                                                  "[17 * @0 + 2 * item + @1]",
                                                  "[20 * @0 - 1 - item]"}),
                                           {Items, below(2)}),
                   Narrow},
                  S);
  case 4:
    // A store of three elements may also change the fourth.
    if (NarrowVector->Count == 3)
      return update(
          {fill("narrow[3 * item + @]", {subscript(S, chance(70), 3)}), Narrow},
          S);
    return fill(
        "((global @ *)@)[item] ^= @;\n",
        {NarrowVector->Name, buffer("narrow"), vector(NarrowVector, S, 1)});
  case 2:
    if (IsItemMajor)
      return fill("VSTORE3(VLOAD(uint, 3, 0, &@0) + @1, &@0);\n",
                  {outputSlot("1"), vector(vectorType(Word, 3), S, 1)});
    [[fallthrough]];
  case 3:
    if (UsesGroups)
      return fill("if (lin == 0) " + update({"out[@ + group]", Word}, S),
                  {Items * OutputSlots});
    [[fallthrough]];
  default:
    return update({outputSlot(subscript(S, chance(70), OutputSlots)), Word}, S);
  }
}

Text Generator::simpleStatement(const Scope &S) {
  if (UsesVectors && chance(25))
    return store(S);
  if (UsesSubGroups && chance(35))
    return subGroupStep(S);
  if (Current.IsKernel && !IsOwner.empty() && chance(25))
    return fill("if @ @",
                {IsOwner, update({"own", integerType(32, false)}, S)});
  if (UsesOrders && chance(30))
    return orderedAtomic(S);
  if (!Twinned.empty() && chance(35))
    return Twinned == "counters" ? globalAtomic(S)
           : chance(40)          ? carry()
           : Twinned == "narrow" ? neighbours(S)
                                 : store(S);
  Text Result;
  if (UsesLocks && chance(35))
    Result = criticalSection(S);
  else if (chance(40))
    Result = callHelper(S);
  if (!Result.empty())
    return Result;
  switch (below(16)) {
  case 0:
  case 1:
  case 13:
    Result = store(S);
    break;
  case 14:
    Result = neighbours(S);
    break;
  case 2:
    Result = assignVector(S);
    break;
  case 3:
    Result = assignAggregate(S);
    break;
  case 4:
    Result = castAccess(S);
    break;
  case 5:
    if (Current.Pointers.empty())
      break;
    if (Place P = oneOf(Current.Pointers); chance(50))
      Result = fill("@ = @;\n", {P.Name, addressOf(P.Of, S)});
    else
      Result = update({"*" + P.Name, P.Of}, S);
    break;
  case 6:
  case 7:
    Result = sharedUpdate(S);
    break;
  case 8:
    Result = globalAtomic(S);
    break;
  case 9:
    if (S.IsConvergent) {
      Place Target = oneOf(Current.Uniforms);
      Result = fill("@ = @;\n", {Target.Name, integer(Target.Of, S, true)});
    }
    break;
  case 10:
  case 11:
  case 12:
    Result = update(leafOf(oneOf(Current.Variables), S, false), S);
    break;
  default:
    break;
  }
  if (Result.empty())
    Result = fill("h = h * 31 + @;\n",
                  {integer(integerType(32, false), S, chance(20))});
  return Result;
}

} // namespace fuzz
