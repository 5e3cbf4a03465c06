// The integer functions, against 128-bit arithmetic.

#include "Framework/Elementwise.h"

using namespace utest;

namespace {

/// The result is wrapped into its type.
using Reference = Wide (*)(const Type &T, Wide A, Wide B, Wide C);

struct IntegerFunction {
  const char *Name;
  unsigned Arity;
  Reference Compute;
  bool UnsignedResult = false;
  const char *Standard = "";
};

} // namespace

static bool bit(Wide Value, unsigned Index) { return Value >> Index & 1; }

static Wide leadingZeros(const Type &T, Wide A, Wide, Wide) {
  unsigned Count = 0;
  while (Count < T.Bits && !bit(A, T.Bits - 1 - Count))
    ++Count;
  return Count;
}

static Wide trailingZeros(const Type &T, Wide A, Wide, Wide) {
  unsigned Count = 0;
  while (Count < T.Bits && !bit(A, Count))
    ++Count;
  return Count;
}

static Wide countOnes(const Type &T, Wide A, Wide, Wide) {
  unsigned Count = 0;
  for (unsigned I = 0; I < T.Bits; ++I)
    Count += bit(A, I);
  return Count;
}

static Wide rotateLeft(const Type &T, Wide A, Wide B, Wide) {
  uint64_t Result = 0;
  for (unsigned I = 0; I < T.Bits; ++I)
    Result |= uint64_t(bit(A, I)) << ((I + B) & (T.Bits - 1));
  return Result;
}

// A product of two ulongs needs all 128 bits.
using UnsignedWide = unsigned __int128;

static Wide highProductPlus(const Type &T, Wide A, Wide B, Wide C) {
  return (T.Signed ? A * B >> T.Bits : Wide(UnsignedWide(A) * B >> T.Bits)) + C;
}

static Wide saturatedProductPlus(const Type &T, Wide A, Wide B, Wide C) {
  if (!T.Signed && UnsignedWide(A) * B > UnsignedWide(T.max()))
    return T.max();
  return T.saturate(A * B + C).integer();
}

#define RETURNS(EXPRESSION)                                                    \
  [](const Type &T, Wide A, Wide B, Wide C) -> Wide { return EXPRESSION; }

static constexpr IntegerFunction Functions[] = {
    {"abs", 1, RETURNS(A < 0 ? -A : A), /*UnsignedResult=*/true},
    {"abs_diff", 2, RETURNS(A < B ? B - A : A - B), /*UnsignedResult=*/true},
    {"add_sat", 2, RETURNS(T.saturate(A + B).integer())},
    {"sub_sat", 2, RETURNS(T.saturate(A - B).integer())},
    {"hadd", 2, RETURNS((A + B) >> 1)},
    {"rhadd", 2, RETURNS((A + B + 1) >> 1)},
    {"min", 2, RETURNS(B < A ? B : A)},
    {"max", 2, RETURNS(A < B ? B : A)},
    {"clz", 1, leadingZeros},
    {"ctz", 1, trailingZeros, /*UnsignedResult=*/false, OpenCLC3},
    {"popcount", 1, countOnes},
    {"rotate", 2, rotateLeft},
    {"mul_hi", 2, highProductPlus},
    {"mad_hi", 3, highProductPlus},
    {"mad_sat", 3, saturatedProductPlus},
};

static void addFunction(const IntegerFunction &F, const Operand &Input) {
  const Type &T = Input.Element;
  const Type &Result = F.UnsignedResult ? integerType(T.Bits, false) : T;
  addTests({.Name = F.Name,
            .Over = T,
            .Statement =
                format("*r0 = %s(%.*s);", F.Name, 3 * F.Arity - 2, "a, b, c"),
            .Inputs = std::vector<Operand>(F.Arity, Input),
            .Outputs = {{Result}},
            .Check =
                [&F, &T, &Result](Case &C) {
                  auto In = [&](unsigned I) {
                    return I < F.Arity ? C.in(I).integer() : 0;
                  };
                  C.expect(Result.wrap(F.Compute(T, In(0), In(1), In(2))));
                },
            .Kernels = {.Standard = F.Standard}});
}

MAKE_UTESTS(integer) {
  for (const IntegerFunction &F : Functions)
    for (const Type *T : IntegerTypes)
      addFunction(F, {*T});
}

/// The factors of mul24 and mad24 must fit in 24 bits.
static Operand factor24(const Type &T) {
  auto Narrow = [&T](Scalar Value) { return T.wrap(Value.integer() >> 8); };
  Operand Factor{T, 0, {T.wrap(1), T.wrap(3)}, [&T, Narrow](Random &Source) {
                   return Narrow(T.random(Source));
                 }};
  for (Scalar Edge : T.edges())
    Factor.Edges.push_back(Narrow(Edge));
  return Factor;
}

MAKE_UTESTS(fast_integer) {
  static constexpr IntegerFunction Mul24{"mul24", 2, RETURNS(A * B)};
  for (const Type *T : {&Int, &UInt}) {
    addFunction(Mul24, factor24(*T));
    addTests({.Name = "mad24",
              .Over = *T,
              .Statement = "*r0 = mad24(a, b, c);",
              .Inputs = {factor24(*T), factor24(*T), {*T}},
              .Outputs = {{*T}},
              .Check = [T](Case &C) {
                C.expect(T->wrap(C.in(0).integer() * C.in(1).integer() +
                                 C.in(2).integer()));
              }});
  }
}

MAKE_UTESTS(upsample) {
  for (const Type *T : {&Char, &UChar, &Short, &UShort, &Int, &UInt}) {
    const Type &Result = integerType(2 * T->Bits, T->Signed);
    addTests({.Name = "upsample",
              .Over = *T,
              .Statement = "*r0 = upsample(a, b);",
              .Inputs = {{*T}, {integerType(T->Bits, false)}},
              .Outputs = {{Result}},
              .Check = [T, &Result](Case &C) {
                C.expect(Result.wrap(C.in(0).integer() * (Wide(1) << T->Bits) +
                                     C.in(1).integer()));
              }});
  }
}
