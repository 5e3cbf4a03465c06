// In OpenCL, `x / 0` and `INT_MIN / -1` give an unspecified value. To LLVM they
// are undefined behaviour: it drops a later test of `d == 0`, and x86 traps. So
// this runs before any optimisation:
//
//   udiv x, d   =>   udiv x, (d == 0 ? 1 : d)
//   sdiv x, d   =>   special = d == 0 || d == -1
//                    special ? -x : sdiv x, (special ? 1 : d)
//
// A remainder needs no correction, as x % -1 == x % 1. The new divisor depends
// on d alone, so it stays loop-invariant and uniform when d is, and it folds to
// d when d turns out to be a constant. d is frozen since it may be
// uninitialised.
//
// Clang has already folded a division of two constants, to poison if it is one
// of these cases. Such operands become zero.

#include "Backend/Passes/GuardDivision.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

static void guard(BinaryOperator &Division) {
  bool IsSigned = Division.getOpcode() == Instruction::SDiv ||
                  Division.getOpcode() == Instruction::SRem;
  auto IsSafe = [&](const APInt &D) {
    return !D.isZero() && !(IsSigned && D.isAllOnes());
  };
  Value *Divisor = Division.getOperand(1);
  if (match(Divisor, m_CheckedInt(IsSafe)))
    return;

  IRBuilder<> B(&Division);
  Constant *One = ConstantInt::get(Division.getType(), 1);
  if (!isa<Constant>(Divisor))
    Divisor = B.CreateFreeze(Divisor);
  Value *IsSpecial = IsSigned ? B.CreateICmpULE(B.CreateAdd(Divisor, One), One)
                              : B.CreateIsNull(Divisor);
  Value *SafeDivisor = B.CreateSelect(IsSpecial, One, Divisor);
  if (Division.getOpcode() != Instruction::SDiv)
    return Division.setOperand(1, SafeDivisor);

  Value *Dividend = Division.getOperand(0);
  Value *Quotient = B.CreateSDiv(Dividend, SafeDivisor, "", Division.isExact());
  Value *Result = B.CreateSelect(IsSpecial, B.CreateNeg(Dividend), Quotient);
  Division.replaceAllUsesWith(Result);
  Division.eraseFromParent();
}

static void replaceFoldedDivisions(Instruction &I) {
  for (Use &Operand : I.operands()) {
    auto *C = dyn_cast<Constant>(Operand);
    if (!C || isa<ConstantInt>(C) || !C->getType()->isIntOrIntVectorTy())
      continue;
    // Here poison is the usual filler for lanes that nobody reads.
    if (isa<InsertElementInst, ShuffleVectorInst>(I) && isa<PoisonValue>(C) &&
        C->getType()->isVectorTy())
      continue;
    if (isa<PoisonValue>(C))
      Operand = Constant::getNullValue(C->getType());
    else if (C->containsPoisonElement())
      Operand = Constant::replaceUndefsWith(
          C, Constant::getNullValue(C->getType()->getScalarType()));
  }
}

void guardDivision(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      replaceFoldedDivisions(I);
      if (I.isIntDivRem())
        guard(cast<BinaryOperator>(I));
    }
}

} // namespace oclc
