// Integer and vector expressions.

#include "Generator/Generator.h"

namespace fuzz {

/// A leaf of any integer type.
Text Generator::value(const Scope &S, bool IsUniform) {
  if (!IsUniform && Current.IsKernel && !IsOwner.empty() && chance(20))
    return fill("(@ ? own : 7)", {IsOwner});
  if (!S.Counters.empty() && chance(25))
    return inputLoad(S, IsUniform);
  switch (below(12)) {
  case 0:
    return smallIndex(S, IsUniform).Value;
  case 1:
    return wrappingIndex(S, IsUniform, anyIndexType());
  case 2:
  case 3:
    return inputLoad(S, IsUniform);
  case 4:
    if (chance(25))
      return fill("ROW(@, @)[@]", {Tag, subscript(S, IsUniform, 2),
                                   subscript(S, IsUniform, TableLength - 1)});
    return leafOf(oneOf(Tables), S, IsUniform).Name;
  case 5:
  case 6:
    if (Text Load = sharedLoad(S, IsUniform); !Load.empty())
      return Load;
    break;
  case 7:
    if (!IsUniform && !Current.Pointers.empty())
      return "(*" + oneOf(Current.Pointers).Name + ")";
    break;
  default:
    break;
  }
  if (!IsUniform && !Current.Variables.empty() && chance(85))
    return leafOf(oneOf(Current.Variables), S, false).Name;
  Text Uniform = Current.Uniforms.empty() || chance(25)
                     ? "u1"
                     : oneOf(Current.Uniforms).Name;
  // The same for all work-items, though no compiler can know it.
  if (chance(15))
    return fill("(@ ^ in[@ + item % @])", {Uniform, InputWords, ZeroWords});
  return Uniform;
}

/// A builtin on scalars or vectors of type \p T.
Text Generator::builtin(const Type *T, const Text &A, const Text &B) {
  return fill(oneOf({"min(@0, @1)", "max(@0, @1)", "add_sat(@0, @1)",
                     "sub_sat(@0, @1)", "rotate(@0, @1)", "mul_hi(@0, @1)",
                     "hadd(@0, @1)", "as_@2(abs(@0))", "clz(@0)",
                     "popcount(@0)", "bitselect(@0, @1, (@2)85)"}),
              {A, B, T->Name});
}

/// Has 128 bits on the way, as a literal such as 7ULL gives it.
Text Generator::wideOperation(const Text &A, const Text &B) {
  return fill(
      oneOf({"WIDE_PRODUCT((ulong)@0, (ulong)@1, @2)",
             "WIDE_PRODUCT((ulong)@0, 6364136223846793005UL, @2)",
             "WIDE_CARRY((ulong)@0, (ulong)@1)", "WIDE_MODULO((ulong)@0, 1UL)",
             "WIDE_MODULO((ulong)@0, (ulong)@1)", "WIDE_QUOTIENT((long)@0)",
             "WIDE_AND_BACK((long)@0, ((long)@1 | 1))",
             "WIDE_FLOAT((uint)@0, @2)"}),
      {A, B, 1 + below(63)});
}

/// An expression of any type, to be converted to \p T.
Text Generator::operation(const Type *T, const Scope &S, bool IsUniform,
                          unsigned Depth) {
  Text A = integer(T, S, IsUniform, Depth - 1);
  Text B = chance(30) ? literal(T)
                      : integer(T, S, IsUniform || chance(25), Depth - 1);
  if (UsesWideLiterals && chance(60))
    return wideOperation(A, B);
  const char *Wrapping = T->Bits == 64 ? "ulong" : "uint";
  switch (below(12)) {
  case 0:
  case 1:
    return fill("((@0)@1 @2 (@0)@3)",
                {Wrapping, A, oneOf({"+", "-", "*", "<<"}), B});
  case 2:
  case 3:
    return fill("(@ @ @)",
                {A,
                 T->Bits < 32 || !T->IsSigned ? oneOf({"+", "-", "^", ">>"})
                                              : oneOf({"&", "|", "^", ">>"}),
                 B});
  case 4: // The lanes that are off would trap.
    return fill("(@0 > 0 ? @1 @2 @0 : 3)",
                {plain(integer(T, S, IsUniform, 0)), A, oneOf({"/", "%"})});
  case 5:
    return fill("(@ @ @)",
                {A, oneOf({"/", "%"}),
                 chance(60) ? oneOf<Text>({"3", "7", "8", "-5", "100"})
                            : fill("((@ & 31) + 1)", {B})});
  case 6:
    return fill("(@ ? @ : @)", {condition(S, IsUniform, 0), A, B});
  case 7:
    return builtin(T, A, B);
  case 8:
    return fill("convert_@@(@)",
                {T->Name, oneOf({"", "_sat"}),
                 integer(anyInteger(), S, IsUniform, Depth - 1)});
  case 9:
    return fill(
        "(long)((@0)(short)@1 @2 (@0)(char)@3 * 0.375f)",
        {oneOf({"float", "float", "double"}), A, oneOf({"+", "-", "*"}), B});
  case 10:
    if (!IsUniform && UsesVectors) {
      const Type *V = vectorType(T, oneOf({2, 3, 4}));
      return member({"(" + vector(V, S, Depth - 1) + ")", V}, below(V->Count))
          .Name;
    }
    [[fallthrough]];
  default:
    return fill("(@ ^ @)", {A, condition(S, IsUniform, 0)});
  }
}

Text Generator::integer(const Type *T, const Scope &S, bool IsUniform,
                        unsigned Depth) {
  Text Value = !Depth || chance(IsSmall && !UsesWideLiterals ? 55 : 35)
                   ? value(S, IsUniform)
                   : operation(T, S, IsUniform, Depth);
  Text Cast = "(" + T->Name + ")";
  Text Result = Cast + Value;
  if (!IsUniform)
    Result = reducible(Result, Cast + "item");
  return reducible(Result, Cast + "1");
}

Text Generator::vectorLeaf(const Type *T, const Scope &S) {
  const Type *Element = T->Members[0];
  for (const Place &Variable : Current.Variables) {
    if (Variable.Of->Kind != Type::Vector || chance(40))
      continue;
    if (Variable.Of == T)
      return Variable.Name;
    Text Lanes;
    for (unsigned I = 0; I != T->Count; ++I)
      Lanes += "0123456789abcdef"[below(Variable.Of->Count)];
    return fill("convert_@@(@.s@)",
                {T->Name, oneOf({"", "", "_sat"}), Variable.Name, Lanes});
  }
  unsigned Length = InputWords * 32 / T->Bits / (T->Count + (T->Count == 3));
  switch (below(4)) {
  case 0:
    return fill("VLOAD(@2, @0, @1, (global const @2 *)in + @3)",
                {T->Count, subscript(S, chance(20), Length - 1), Element->Name,
                 below(2)});
  case 1:
    return fill("((global const @ *)in)[@]",
                {T->Name, subscript(S, chance(20), Length)});
  case 2:
    return fill("(@)(@)", {T->Name, integer(Element, S, chance(30), 0)});
  default:
    return initializer(T, T->Count > 4 ? nullptr : &S);
  }
}

Text Generator::vector(const Type *T, const Scope &S, unsigned Depth) {
  Text Minimal = fill("(@)1", {T->Name});
  if (!Depth || chance(IsSmall ? 50 : 25))
    return reducible(vectorLeaf(T, S), Minimal);
  Text A = vector(T, S, Depth - 1), B = vector(T, S, Depth - 1);
  Text Unsigned = vectorType(integerType(T->Bits, false), T->Count)->Name;
  if (chance(25))
    return reducible(builtin(T, A, B), Minimal);
  if (chance(10))
    return reducible(
        fill("convert_@2(convert_int@3(convert_float@3(convert_short@3(@0)) * "
             "0.375f - convert_float@3(convert_char@3(@1))))",
             {A, B, T->Name, T->Count}),
        Minimal);
  const char *Pattern =
      oneOf({"as_@2(as_@3(@0) + as_@3(@1))", "as_@2(as_@3(@0) - as_@3(@1))",
             "as_@2(as_@3(@0) * as_@3(@1))", "as_@2(as_@3(@0) << as_@3(@1))",
             "(@0 ^ @1)", "(@0 >> @1)", "(@0 / ((@1 & (@2)15) + (@2)1))",
             "as_@2(@0 < @1)", "((@0 > (@2)9) ? @1 : (@2)3)", "(@4 ? @0 : @1)",
             "select(@0, (@2)77, @1)", "(any(@0 > (@2)40) ? @1 : (@2)2)"});
  return reducible(
      fill(Pattern, {A, B, T->Name, Unsigned, condition(S, chance(20), 0)}),
      Minimal);
}

} // namespace fuzz
