// Drivers trace each image and sampler to its definition, so none may go
// through memory. The classes of OpenCL C++ reach theirs through a pointer to a
// variable of the kernel. With every call inlined, those variables dissolve.

#include "Backend/Native/Inline.h"
#include "Backend/Passes/PassRunner.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::spirv {

static bool keepsHandleInMemory(const Function &F) {
  return !F.isDeclaration() &&
         any_of(F.getEntryBlock(), [](const Instruction &I) {
           const auto *Variable = dyn_cast<AllocaInst>(&I);
           const auto *Handle =
               Variable ? dyn_cast<TargetExtType>(Variable->getAllocatedType())
                        : nullptr;
           return Handle && (Handle->getName() == "spirv.Image" ||
                             Handle->getName() == "spirv.Sampler");
         });
}

Error traceHandles(Module &M) {
  if (none_of(M, keepsHandleInMemory))
    return Error::success();
  allowInlining(M);
  PassRunner Passes;
  for (Function &F : M) {
    if (!keepsHandleInMemory(F))
      continue;
    if (Error Failure = inlineCalls(&F, Passes))
      return Failure;
    // The first round finds out which sampler is meant.
    Passes.run(F, "sroa,early-cse,simplifycfg,sroa,early-cse,simplifycfg");
  }
  Passes.run(M, "globaldce");
  return Error::success();
}

} // namespace oclc::spirv
