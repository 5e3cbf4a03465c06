// A float `sqrt` that need not be correctly rounded becomes LLVM's, which keeps
// that permission where inlining would lose it.

#include "Backend/GPU/Stages.h"

#include "Builtins/Mangling.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

static bool isRoughSquareRoot(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->hasMetadata(LLVMContext::MD_fpmath) &&
         Call->getCalledFunction()->isDeclaration() &&
         builtinName(Call->getCalledFunction()->getName()) == "sqrt" &&
         Call->arg_size() == 1 &&
         Call->getArgOperand(0)->getType() == Call->getType();
}

void lowerMathOperations(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isRoughSquareRoot(I)) {
        CallInst *Root = IRBuilder<>(&I).CreateUnaryIntrinsic(
            Intrinsic::sqrt, I.getOperand(0), &I);
        Root->copyMetadata(I, LLVMContext::MD_fpmath);
        replaceInstruction(I, Root);
      }
}

} // namespace oclc
