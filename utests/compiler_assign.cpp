// The compound assignments on integers. A division by zero, or of the smallest
// value by -1, may give anything, but must not trap or disturb other lanes.

#include "Framework/Elementwise.h"

using namespace utest;

namespace {
struct Assignment {
  const char *Name, *Operator;
  /// Sets A, unless the result is unspecified.
  bool (*Apply)(Wide &A, Wide B, Case &C);
};
} // namespace

static bool canDivide(Wide A, Wide B, Case &C) {
  return B != 0 && A / B <= C.in(0).type().max();
}

/// Only the low bits of a count matter, and a narrow scalar is promoted first.
static unsigned shiftCount(Wide B, Case &C) {
  unsigned Bits = C.in(0).type().Bits;
  return B & ((Bits < 32 && C.width() == 1 ? 32 : Bits) - 1);
}

#define APPLIES(EXPRESSION, DEFINED)                                           \
  [](Wide &A, Wide B, Case &C) { return (DEFINED) && ((EXPRESSION), true); }

static constexpr Assignment Assignments[] = {
    {"add_assign", "+=", APPLIES(A += B, true)},
    {"subtract_assign", "-=", APPLIES(A -= B, true)},
    {"multiply_assign", "*=", APPLIES(A = uint64_t(A) * uint64_t(B), true)},
    {"divide_assign", "/=", APPLIES(A /= B, canDivide(A, B, C))},
    {"modulo_assign", "%=", APPLIES(A %= B, canDivide(A, B, C))},
    {"and_assign", "&=", APPLIES(A &= B, true)},
    {"or_assign", "|=", APPLIES(A |= B, true)},
    {"xor_assign", "^=", APPLIES(A ^= B, true)},
    {"shift_left_assign", "<<=", APPLIES(A <<= shiftCount(B, C), true)},
    {"shift_right_assign", ">>=", APPLIES(A >>= shiftCount(B, C), true)},
};

MAKE_UTESTS(assign) {
  for (const Assignment &Row : Assignments)
    for (const Type *T : IntegerTypes)
      addTests({.Name = Row.Name,
                .Over = *T,
                .Statement = format("*r0 = a; *r0 %s b;", Row.Operator),
                .Inputs = {{*T}, {*T}},
                .Outputs = {{*T}},
                .Check = [&Row, T](Case &C) {
                  Wide Value = C.in(0).integer();
                  if (Row.Apply(Value, C.in(1).integer(), C))
                    C.expect(T->wrap(Value));
                }});
}
