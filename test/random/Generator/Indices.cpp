// Arithmetic on ids, and the subscripts and conditions made of it. A vectoriser
// reasons about these to find strides and to bound loops.

#include "Generator/Generator.h"

#include <algorithm>
#include <bit>

namespace fuzz {

Index Generator::idLeaf(const Scope &S, bool IsUniform) {
  if (!S.Counters.empty() && chance(30))
    return oneOf(S.Counters);
  unsigned D = chance(70) ? 0 : below(Result.Global.size());
  int64_t Global = Result.Global[D], Local = Result.Local[D];
  auto Query = [&](const char *Name, int64_t Low, int64_t High) {
    return Index{fill("(int)get_@(@)", {Name, D}), Low, High};
  };
  bool ByGroup = UsesGroups && chance(65);
  if (IsUniform) {
    int64_t Constant = below(20), U0 = Result.Values[0];
    return oneOf<Index>({{std::to_string(Constant), Constant, Constant},
                         {"u0", U0, U0},
                         !ByGroup     ? Query("global_size", Global, Global)
                         : chance(50) ? Query("local_size", 1, Local)
                                      : Query("group_id", 0, Global / Local)});
  }
  if (ByGroup)
    return oneOf<Index>({Query("local_id", 0, Local - 1),
                         {"(int)lid", 0, int64_t(Result.Local[0]) - 1},
                         {"(int)lin", 0, int64_t(GroupItems) - 1}});
  int64_t Offset = Result.Offset[D];
  if (Offset < 100 && chance(70))
    return Query("global_id", Offset, Offset + Global - 1);
  return {"(int)item", 0, int64_t(Items) - 1};
}

Index Generator::smallIndex(const Scope &S, bool IsUniform, unsigned Depth) {
  if (!Depth || chance(30))
    return idLeaf(S, IsUniform);
  Index A = smallIndex(S, IsUniform, Depth - 1);
  Index B = idLeaf(S, IsUniform || chance(75));
  int64_t K = oneOf({2, 2, 3, 4, 4, 5, 8, 16});
  auto With = [&](const char *Pattern) {
    return fill(Pattern, {A.Value, B.Value, K});
  };
  switch (below(15)) {
  case 0:
  case 1:
    return {With("(@0 + @1)"), A.Low + B.Low, A.High + B.High};
  case 2:
    return {With("(@0 - @1)"), A.Low - B.High, A.High - B.Low};
  case 3:
    return {With("(@1 - @0)"), B.Low - A.High, B.High - A.Low};
  case 4:
    return {With("(@0 * @2 + @1)"), A.Low * K + B.Low, A.High * K + B.High};
  case 5:
  case 6:
  case 12: {
    Text Divisor = std::to_string(K *= oneOf({1, 1, 8}));
    if (Result.Values[0] && chance(40)) {
      Divisor = "u0";
      K = Result.Values[0];
    }
    if (chance(50))
      return {fill("(@ / @)", {A.Value, Divisor}), A.Low / K, A.High / K};
    return {fill("(@ % @)", {A.Value, Divisor}), A.Low < 0 ? 1 - K : 0, K - 1};
  }
  case 13:
    return {With(oneOf({"(int)abs(@0 - @2)", "(@0 < @2 ? @2 - @0 : @0 - @2)"})),
            0, std::max(K - A.Low, A.High - K)};
  case 7:
    if (A.Low >= 0) {
      int64_t High = std::bit_ceil(uint64_t(std::max(A.High, K)) + 1) - 1;
      return {With(oneOf({"(@0 ^ @2)", "(@0 | @2)", "(@0 & ~(@2 - 1))",
                          "(@0 ^ (@2 - 1))", "(@0 & (@2 - 1))"})),
              0, High};
    }
    return {With("(@0 >> 1)"), A.Low >> 1, A.High >> 1};
  case 8:
    return {With("min(@0, @1)"), std::min(A.Low, B.Low),
            std::min(A.High, B.High)};
  case 10:
  case 11: // A row of a matrix whose width is not known.
    K = Result.Values[0];
    return {With("(@0 * u0 + @1)"), A.Low * K + B.Low, A.High * K + B.High};
  case 9:
    return {With("max(@0, @1)"), std::max(A.Low, B.Low),
            std::max(A.High, B.High)};
  default:
    return {With("clamp(@0 - @2, 0, 3 * @2)"), 0, 3 * K};
  }
}

/// \p TypeName is "uint" or "size_t".
Text Generator::wrappingIndex(const Scope &S, bool IsUniform,
                              const Text &TypeName, unsigned Depth) {
  if (!Depth || chance(20))
    return fill("(@)@", {TypeName, !IsUniform && chance(35)
                                       ? "get_global_id(0)"
                                       : idLeaf(S, IsUniform).Value});
  Text A =
      wrappingIndex(S, IsUniform, chance(25) ? "uint" : TypeName, Depth - 1);
  // Just below where some type wraps, so that it does so within a vector.
  uint64_t Edge = oneOf<uint64_t>(
      {1 << 7, 1 << 8, 1 << 15, 1 << 16, 1ul << 31, 1ul << 32, 1ul << 32, 0});
  Edge -= below(20);
  Text Near = fill("(@)@ul", {TypeName, Edge});
  Text B = fill("(@)@", {TypeName, idLeaf(S, IsUniform || chance(75)).Value});
  Text Step =
      fill(oneOf({"(@0 + @1)", "(@0 - @1)", "(@1 - @0)", "(@0 + @2)",
                  "(@0 + @2 - u1)", "(@0 * @3 + @1)", "(@0 * @2)", "(@0 / @3)",
                  "(@0 % @3)", "(@0 / (@1 + 1))", "(@0 % (@1 + 1))",
                  "(@0 << @3)", "(@0 >> 1)", "(@0 ^ @1)", "(@4)(@0 + @2)",
                  "(@4)(@0 - @1)", "(@0 - u1)"}),
           {A, B, Near, oneOf({2, 3, 4, 7, 8, 30}),
            oneOf({"int", "int", "uint", "short", "ushort", "char", "uchar"})});
  return fill("(@)@", {TypeName, Step});
}

Text Generator::subscript(const Scope &S, bool IsUniform, unsigned Length) {
  Text Value;
  if (chance(65)) {
    Index I = smallIndex(S, IsUniform);
    Value = I.Low >= 0 && I.High < Length ? I.Value
            : I.High - I.Low < Length
                ? fill("(@ - @)", {I.Value, I.Low})
                : fill(oneOf({"clamp(@, 0, @ - 1)", "((uint)@ % @)"}),
                       {I.Value, Length});
  } else {
    Text TypeName = anyIndexType();
    Text Wide = chance(70)  ? wrappingIndex(S, IsUniform, TypeName)
                : IsUniform ? fill("(@)u1", {TypeName})
                            : fill("(@)h", {TypeName});
    Value =
        Length >= 256 && chance(30)
            ? fill(oneOf({"(uchar)@", "((char)@ + 128)"}), {Wide})
            : fill(oneOf({"(@0 % @1)", "min(@0, (@2)(@1 - 1))", "(@0 & @3)"}),
                   {Wide, Length, TypeName, std::bit_floor(Length) - 1});
  }
  return reducible(Value, "0");
}

Text Generator::inputLoad(const Scope &S, bool IsUniform) {
  const Type *T = chance(60) ? integerType(32, false) : anyInteger();
  unsigned Length = InputWords * 32 / T->Bits;
  Text Array =
      T->Name == "uint" ? "in" : fill("((global const @ *)in)", {T->Name});
  switch (below(6)) {
  case 0: // The lanes that are off hold wild addresses.
    return fill("(@0 < @1 ? @2[@0] : 7)",
                {wrappingIndex(S, IsUniform, anyIndexType()),
                 oneOf({Length, 9u, 30u}), Array});
  case 1:
    return fill(
        "(@0 >= 0 && @0 < @1 ? @2[@0] : 5)",
        {smallIndex(S, IsUniform).Value, oneOf({Length, 9u, 30u}), Array});
  default:
    return fill("@[@]", {Array, subscript(S, IsUniform, Length)});
  }
}

Text Generator::condition(const Scope &S, bool IsUniform, unsigned Depth) {
  const char *Relation = oneOf({"<", "<", "<=", ">", ">=", "==", "!=", "!="});
  Text Result;
  switch (below(Depth ? 9 : 7)) {
  case 0:
  case 1: {
    Index I = smallIndex(S, IsUniform, below(3));
    Result =
        fill("(@ @ @)",
             {I.Value, Relation,
              chance(50) ? smallIndex(S, true, 1).Value
                         : std::to_string(I.Low + below(I.High - I.Low + 1))});
    break;
  }
  case 2: {
    Text TypeName = anyIndexType();
    Result = fill("((@0)@1 @2 (@0)@3)",
                  {oneOf<Text>({TypeName, TypeName, "int"}),
                   wrappingIndex(S, IsUniform, TypeName, below(3)), Relation,
                   wrappingIndex(S, true, TypeName, below(2))});
    break;
  }
  case 3:
    Result = fill("(@ % @ @ 0)", {smallIndex(S, IsUniform, 1).Value,
                                  2 + below(3), oneOf({"==", "!="})});
    break;
  case 4: {
    const Type *T = anyInteger();
    Result = fill("(@ @ @)", {integer(T, S, IsUniform, 0), Relation,
                              integer(T, S, IsUniform, 0)});
    break;
  }
  case 5:
  case 6:
    Result = fill("((@ & @) != 0)",
                  {!IsUniform && chance(50) ? "h" : value(S, IsUniform),
                   oneOf({1, 2, 4, 3, 6})});
    break;
  default:
    Result = fill("(@ @ @@)", {condition(S, IsUniform || chance(25), Depth - 1),
                               oneOf({"&&", "||", "||", "^"}), oneOf({"", "!"}),
                               condition(S, IsUniform, Depth - 1)});
  }
  return reducible(reducible(Result, "(0)"), "(1)");
}

} // namespace fuzz
