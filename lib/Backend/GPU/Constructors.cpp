// NVIDIA's driver runs no constructors of program-scope objects. Those that
// LLVM can evaluate become initial values. The first work-item of the program's
// first launch runs the others, while the rest wait:
//
//   kernel k() {
//     if (__oclc_claim_construction()) {
//       constructors();
//       __oclc_end_construction();
//     }
//     __oclc_await_construction();
//     ...
//
// PTX cannot express initial values whose addresses form a cycle, so those are
// assigned there too. The wait follows the work, so this also holds for lanes
// that run in lockstep.

#include "Backend/GPU/Stages.h"

#include "Backend/Native/Structors.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/InitializerCycles.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc {

static Value *callLibrary(IRBuilderBase &B, StringRef Name, Type *Result) {
  CallInst *Call = B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(Name, Result));
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

static void constructOnce(Function &Kernel, Function &Startup) {
  Instruction *Start = &*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  IRBuilder<> B(Start);
  Value *IsFirst = callLibrary(B, "__oclc_claim_construction", B.getInt1Ty());
  B.SetInsertPoint(SplitBlockAndInsertIfThen(IsFirst, Start, false));
  B.CreateCall(&Startup);
  callLibrary(B, "__oclc_end_construction", B.getVoidTy());
  B.SetInsertPoint(Start);
  callLibrary(B, "__oclc_await_construction", B.getVoidTy());
}

Error lowerConstructors(Module &M, Vendor Maker, PassRunner &Passes) {
  if (Function *Destructors = takeStructors(M, "llvm.global_dtors"))
    return errorAt(
        *cast<CallInst>(Destructors->front().front()).getCalledOperand(),
        "on a GPU, nothing can run when a program is released");
  if (M.getNamedGlobal("llvm.global_ctors"))
    Passes.run(M, "function(sroa),globalopt");

  IRBuilder<> B(M.getContext());
  Function *Startup = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                       GlobalValue::InternalLinkage, "", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Startup));
  B.SetInsertPoint(B.CreateRetVoid());
  if (Maker == Vendor::NVIDIA)
    breakInitializerCycles(
        M, [&](const GlobalVariable &) { return &*B.GetInsertPoint(); });
  if (Function *Constructors = takeStructors(M, "llvm.global_ctors");
      Constructors && Constructors->getInstructionCount() > 1)
    B.CreateCall(Constructors);
  if (Startup->getInstructionCount() > 1)
    for (Function &F : make_filter_range(M, isKernel))
      constructOnce(F, *Startup);
  return Error::success();
}

} // namespace oclc
