// Types, their constants, and the places within their objects.

#include "Generator/Generator.h"

#include <bit>

namespace fuzz {

const Type *Generator::integerType(unsigned Bits, bool IsSigned) {
  static const char *const Names[] = {"char", "short", "int", "long"};
  Text Name = (IsSigned ? "" : "u") + Text(Names[std::countr_zero(Bits / 8)]);
  for (const Type &Known : Types)
    if (Known.Name == Name)
      return &Known;
  return &Types.emplace_back(Type{Type::Integer, Name, Bits, IsSigned});
}

const Type *Generator::vectorType(const Type *Element, unsigned Count) {
  Text Name = Element->Name + std::to_string(Count);
  for (const Type &Known : Types)
    if (Known.Name == Name)
      return &Known;
  return &Types.emplace_back(Type{
      Type::Vector, Name, Element->Bits, Element->IsSigned, Count, {Element}});
}

const Type *Generator::anyInteger() {
  unsigned Bits = oneOf({8, 16, 32, 32, 32, Uses64Bits ? 64 : 32});
  return integerType(Bits, chance(50));
}

const Type *Generator::anyVector() {
  const Type *Element = anyInteger();
  return vectorType(Element, chance(4) ? 16 : oneOf({2, 2, 3, 4, 4, 4, 8}));
}

const Type *Generator::arrayType(const Type *Element, unsigned Count) {
  Text Name = newGlobalName("array");
  Definitions +=
      reducible(fill("typedef @ @[@];\n", {Element->Name, Name, Count}));
  return &Types.emplace_back(
      Type{Type::Array, Name, 0, false, Count, {Element}});
}

const Type *Generator::recordType(Type Record, const Text &Attributes) {
  Record.Name = newGlobalName("record");
  Text Members;
  for (size_t I = 0; I != Record.Members.size(); ++I)
    Members += fill("@ m@; ", {Record.Members[I]->Name, I});
  Definitions += reducible(fill(
      "typedef @ @{ @} @;\n", {Record.Kind == Type::Union ? "union" : "struct",
                               Attributes, Members, Record.Name}));
  return &Types.emplace_back(std::move(Record));
}

/// Every member covers all eight bytes, so that none is ever indeterminate.
const Type *Generator::anyUnion() {
  Type Record = {Type::Union};
  for (unsigned Left = 2 + below(2); Left; --Left) {
    const Type *Element = anyInteger();
    unsigned Count = 64 / Element->Bits;
    Record.Members.push_back(Count == 1   ? Element
                             : chance(50) ? vectorType(Element, Count)
                                          : arrayType(Element, Count));
  }
  return recordType(Record, "");
}

const Type *Generator::anyAggregate(unsigned Depth) {
  auto Inner = [&] {
    return Depth && chance(30)         ? anyAggregate(Depth - 1)
           : UsesVectors && chance(30) ? vectorType(anyInteger(), 3)
                                       : anyInteger();
  };
  if (chance(20))
    return anyUnion();
  if (chance(50)) {
    const Type *Element = Inner();
    return arrayType(Element,
                     2 + below(Element->Kind == Type::Integer ? 7 : 2));
  }
  Type Record = {Type::Struct};
  bool IsFlat = true;
  for (unsigned Left = 1 + below(4); Left; --Left) {
    Record.Members.push_back(Inner());
    IsFlat &= Record.Members.back()->Kind == Type::Integer;
  }
  // An array in a packed struct would decay to a misaligned pointer.
  if (IsFlat && chance(25))
    return recordType(Record, "__attribute__((packed)) ");
  return recordType(Record, chance(10) ? "__attribute__((aligned(64))) " : "");
}

Text Generator::literal(const Type *T) {
  if (chance(60))
    return fill("(@)@", {T->Name, int(below(12)) - 2});
  uint64_t Top = uint64_t(1) << (T->Bits - 1);
  uint64_t Bits = oneOf({Top, Top - 1, Top >> below(T->Bits), Dice.bits()});
  return fill("(@)@ul", {T->Name, Bits & (2 * Top - 1)});
}

Text Generator::initializer(const Type *T, const Scope *S) {
  if (T->Kind == Type::Integer)
    return S && chance(60) ? integer(T, *S, chance(25), 0) : literal(T);
  unsigned Count = T->Kind == Type::Struct  ? T->Members.size()
                   : T->Kind == Type::Union ? 1
                                            : T->Count;
  // What an initialiser leaves out is zero.
  if (T->Kind != Type::Vector && chance(30))
    Count = 1 + below(Count);
  // The lanes of a vector and the elements of an array are often all constant.
  if (chance(30))
    S = nullptr;
  Text List;
  for (unsigned I = 0; I != Count; ++I)
    List += (I ? ", " : "") + initializer(member({"", T}, I).Of, S);
  return T->Kind == Type::Vector ? fill("(@)(@)", {T->Name, List})
                                 : "{" + List + "}";
}

Place Generator::member(const Place &Whole, unsigned Number) {
  const Type *T = Whole.Of;
  if (T->Kind == Type::Vector)
    return {Whole.Name + ".s" + "0123456789abcdef"[Number], T->Members[0]};
  if (T->Kind == Type::Array)
    return {fill("@[@]", {Whole.Name, Number}), T->Members[0]};
  return {fill("@.m@", {Whole.Name, Number}), T->Members[Number]};
}

Place Generator::leafOf(Place Whole, const Scope &S, bool IsUniform) {
  for (const Type *T; (T = Whole.Of)->Kind != Type::Integer;)
    if (T->Kind == Type::Array && chance(70))
      Whole = {fill("@[@]", {Whole.Name,
                             subscript(S, IsUniform || chance(30), T->Count)}),
               T->Members[0]};
    else
      Whole = member(Whole, below(T->Count ? T->Count : T->Members.size()));
  return Whole;
}

} // namespace fuzz
