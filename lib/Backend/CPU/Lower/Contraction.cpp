// LLVM may fuse one llvm.fmuladd and not another, and fuses all that it folds.
// Both forms of a kernel must give the same bits, so the choice is made here.

#include "Backend/CPU/Lower/Lower.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

void fixContraction(Function &F, const SIMDTarget &Target) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || Call->getIntrinsicID() != Intrinsic::fmuladd)
      continue;
    if (Target.HasFMA && !I.getType()->getScalarType()->isHalfTy()) {
      Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          F.getParent(), Intrinsic::fma, I.getType()));
      continue;
    }
    IRBuilder<> B(&I);
    B.setFastMathFlags(I.getFastMathFlags());
    I.replaceAllUsesWith(B.CreateFAdd(
        B.CreateFMul(I.getOperand(0), I.getOperand(1)), I.getOperand(2)));
    I.eraseFromParent();
  }
}

} // namespace oclc
