// Keeps from LLVM 22's GPU targets some code that they get wrong.

#include "Backend/GPU/Stages.h"

#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace oclc {

/// The pass that makes vectors of private arrays remembers the values that are
/// stored, and the indices, even if they are loads that it has deleted since.
static void shieldPrivateLoads(Function &F) {
  for (Instruction &I : instructions(F)) {
    if (!isa<StoreInst, GetElementPtrInst>(I))
      continue;
    for (Use &Operand : I.operands())
      if (const auto *Load = dyn_cast<LoadInst>(Operand);
          Load && Load->getPointerAddressSpace() == AMDPrivateSpace &&
          Load != getPointerOperand(&I))
        Operand = IRBuilder<>(&I).CreateFreeze(Operand);
  }
}

static constexpr StringLiteral PromotionLimit =
    "amdgpu-promote-alloca-to-vector-max-regs";

void amd::promoteArraysOnce(Function &F, PassRunner &Passes) {
  shieldPrivateLoads(F);
  Passes.run(F, "amdgpu-promote-alloca-to-vector");
  F.addFnAttr(PromotionLimit, "0");
}

void amd::allowPromotion(Function &F) {
  F.removeFnAttr(PromotionLimit);
  shieldPrivateLoads(F);
}

} // namespace oclc
