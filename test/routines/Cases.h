// Tests of an expression of three operands of up to 128 bits.
#pragma once

#include "Framework/UTest.h"

#include <array>

namespace utest {

using Bits = unsigned __int128;
using Operands = std::array<Bits, 3>;

struct Expression {
  std::string Name;
  /// The type of a, b and c, and that to which the result is converted.
  std::string Operand, Result;
  /// It may use the int `n`, and `r` of the type of the operands.
  std::string Text;
  /// All pairs of these are tried, and then random operands.
  std::vector<Bits> Edges;
  std::function<Bits(Random &)> Generate;
  /// Says what the result should have been, or returns "" if it is right.
  std::function<std::string(const Operands &, Bits Result)> Check;
};

/// Begins a program for several expressions.
KernelSet expressionProgram();
void addExpression(KernelSet &Program, const Expression &Tested);

std::string hex(Bits Value);
/// For a check.
std::string expectBits(Bits Actual, Bits Expected);

/// Often has long runs of equal bits.
Bits anyBits(Random &Dice);

} // namespace utest
