// Cheap steps that make Clang's output much smaller. Drivers optimise again, so
// time spent on inlining or on loops here would be spent twice.

#include "Backend/Passes/Promotion.h"
#include "Backend/Passes/StateMachines.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace oclc::spirv {

static void promoteVariables(Function &F) {
  EliminateUnreachableBlocks(F);
  loopStateMachines(F);
  promoteToValues(F);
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
