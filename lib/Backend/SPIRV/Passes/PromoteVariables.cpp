// Cheap steps that make Clang's output much smaller. Drivers optimise again, so
// time spent on inlining or on loops here would be spent twice.

#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace oclc::spirv {

static void promoteVariables(Function &F) {
  EliminateUnreachableBlocks(F);
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I))
      if (isAllocaPromotable(Variable))
        Variables.push_back(Variable);
  DominatorTree Dominators(F);
  PromoteMemToReg(Variables, Dominators);
  for (BasicBlock &Block : reverse(F))
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (isInstructionTriviallyDead(&I))
        I.eraseFromParent();
}

void promoteVariables(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      promoteVariables(F);
}

} // namespace oclc::spirv
