// Once a program is linked, only its kernels are visible from outside.
//
// Clang emits each kernel as a stub that calls a function with the body, so
// that other kernels can call that. Where none does, the body moves back:
//
//   kernel k(a) { imp_k(a); }   imp_k(a) { ... }   =>   kernel k(a) { ... }
//
// That is much cheaper than inlining, and `restrict` stays on the arguments.

#include "Backend/Passes/CloseProgram.h"

#include "Backend/Passes/KernelDescription.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;

namespace oclc {

static void takeBody(Function &Kernel) {
  Function *Body = Kernel.getParent()->getFunction(
      (KernelBodyPrefix + Kernel.getName()).str());
  if (!Body || Body->isDeclaration() || !Body->hasOneUse() ||
      Body->getFunctionType() != Kernel.getFunctionType())
    return;
  auto *Call = dyn_cast<Instruction>(Body->user_back());
  if (!Call || Call->getFunction() != &Kernel)
    return;

  for (BasicBlock &Block : Kernel)
    Block.dropAllReferences();
  Kernel.erase(Kernel.begin(), Kernel.end());
  Kernel.splice(Kernel.begin(), Body);
  for (auto [From, To] : zip(Body->args(), Kernel.args()))
    From.replaceAllUsesWith(&To);
  Kernel.setSubprogram(Body->getSubprogram());
  Body->eraseFromParent();
}

void closeProgram(Module &M) {
  for (GlobalValue &G : M.global_values()) {
    auto *F = dyn_cast<Function>(&G);
    if (G.isDeclaration() || G.hasAppendingLinkage() || G.hasLocalLinkage() ||
        (F && isKernel(*F)))
      continue;
    G.setLinkage(GlobalValue::InternalLinkage);
    if (auto *Object = dyn_cast<GlobalObject>(&G))
      Object->setComdat(nullptr);
  }
  ModuleAnalysisManager NoAnalyses;
  GlobalDCEPass().run(M, NoAnalyses);
  for (Function &F : M)
    if (isKernel(F))
      takeBody(F);
}

} // namespace oclc
