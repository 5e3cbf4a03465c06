// cl_khr_extended_bit_ops and cl_khr_integer_dot_product.

#include "Framework/Elementwise.h"

using namespace utest;

/// An offset or a count of bits in T.
static Operand position(const Type &T) {
  Operand Position{UInt, 1, {}, [&T](Random &Source) {
                     return UInt.wrap(Source.below(T.Bits + 1));
                   }};
  for (unsigned Value : {0u, 1u, T.Bits / 2, T.Bits - 1, T.Bits})
    Position.Edges.push_back(UInt.wrap(Value));
  return Position;
}

static void checkReverse(Case &C) {
  const Type &T = C.in(0).type();
  uint64_t Result = 0;
  for (unsigned I = 0; I < T.Bits; ++I)
    Result = Result << 1 | (C.in(0).bits() >> I & 1);
  C.expect(T.wrap(Result));
}

static void checkExtract(Case &C) {
  const Type &Result = C.out().type();
  unsigned Offset = C.in(1).bits(), Count = C.in(2).bits();
  if (Offset + Count > Result.Bits)
    return;
  Wide Range = Wide(1) << Count;
  Wide Field = (Wide(C.in(0).bits()) >> Offset) % Range;
  C.expect(
      Result.wrap(Result.Signed && 2 * Field >= Range ? Field - Range : Field));
}

static void checkInsert(Case &C) {
  const Type &T = C.in(0).type();
  unsigned Offset = C.in(2).bits(), Count = C.in(3).bits();
  if (Offset + Count > T.Bits)
    return;
  uint64_t Result = 0;
  for (unsigned I = 0; I < T.Bits; ++I) {
    bool Inside = I >= Offset && I < Offset + Count;
    Result |=
        ((Inside ? C.in(1).bits() >> (I - Offset) : C.in(0).bits() >> I) & 1)
        << I;
  }
  C.expect(T.wrap(Result));
}

MAKE_UTESTS(bit_ops) {
  Program Kernels{.Standard = OpenCLC3, .Needs = "cl_khr_extended_bit_ops"};
  for (const Type *T : IntegerTypes) {
    addTests({.Name = "bit_reverse",
              .Over = *T,
              .Statement = "*r0 = bit_reverse(a);",
              .Inputs = {{*T}},
              .Outputs = {{*T}},
              .Check = checkReverse,
              .Kernels = Kernels});
    for (bool Signed : {true, false}) {
      const char *Name =
          Signed ? "bitfield_extract_signed" : "bitfield_extract_unsigned";
      addTests({.Name = Name,
                .Over = *T,
                .Statement = format("*r0 = %s(a, b, c);", Name),
                .Inputs = {{*T}, position(*T), position(*T)},
                .Outputs = {{integerType(T->Bits, Signed)}},
                .Check = checkExtract,
                .Kernels = Kernels});
    }
    addTests({.Name = "bitfield_insert",
              .Over = *T,
              .Statement = "*r0 = bitfield_insert(a, b, c, d);",
              .Inputs = {{*T}, {*T}, position(*T), position(*T)},
              .Outputs = {{*T}},
              .Check = checkInsert,
              .Kernels = Kernels});
  }
}

static void addDotProduct(const Type &Left, const Type &Right, bool Packed,
                          bool Accumulate) {
  const Type &Result = integerType(32, Left.Signed || Right.Signed);
  std::string Name = Accumulate ? "dot_acc_sat" : "dot", Function = Name;
  Name += format("%s_%c%c", Packed ? "_4x8packed" : "", "us"[Left.Signed],
                 "us"[Right.Signed]);
  if (Packed)
    Function = Name + "_" + Result.Name;
  Operation Op{.Name = Name,
               .Over = Result,
               .Statement = format("*r0 = %s(%s%s);", Function.c_str(),
                                   Packed ? "as_uint(a), as_uint(b)" : "a, b",
                                   Accumulate ? ", c" : ""),
               .Inputs = {{Left, 4}, {Right, 4}},
               .Outputs = {{Result}},
               .Check =
                   [&Result, Accumulate](Case &C) {
                     Wide Sum = Accumulate ? C.in(2).integer() : 0;
                     for (unsigned L = 0; L < 4; ++L)
                       Sum += C.in(0, L).integer() * C.in(1, L).integer();
                     C.expect(Result.saturate(Sum));
                   },
               .Widths = {1},
               .AcrossLanes = true,
               .Kernels = {.Standard = OpenCLC3,
                           .Needs = format(
                               "__opencl_c_integer_dot_product_input_4x8bit%s",
                               Packed ? "_packed" : "")}};
  if (Accumulate)
    Op.Inputs.push_back({Result});
  addTests(std::move(Op));
}

MAKE_UTESTS(dot_product) {
  for (bool Packed : {false, true})
    for (bool Accumulate : {false, true})
      for (const Type *Left : {&UChar, &Char})
        for (const Type *Right : {&UChar, &Char})
          addDotProduct(*Left, *Right, Packed, Accumulate);
}
