#include "Backend/Passes/CheckProgram.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Program/Device.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static Error checkCall(const CallBase &Call) {
  if (Call.isInlineAsm())
    return errorAt(Call, "inline assembly is not supported");
  const auto *Callee = dyn_cast<Function>(
      Call.getCalledOperand()->stripPointerCastsAndAliases());
  if (!Callee)
    return errorAt(Call, "calls through a function pointer are not allowed in "
                         "OpenCL");
  if (Callee->getFunctionType() != Call.getFunctionType() &&
      !Callee->isDeclaration())
    return errorAt(Call, "'" + sourceNameOf(*Callee) +
                             "' is declared here with other parameters or "
                             "another result than it is defined with");
  return Error::success();
}

Error checkCalls(const Module &M) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I))
        if (Error E = checkCall(*Call))
          return E;
  return Error::success();
}

Error checkVariableSizes(const Module &M) {
  for (const GlobalVariable &G : M.globals()) {
    if (G.isDeclaration() || G.getAddressSpace() == LocalSpace)
      continue;
    uint64_t Size = M.getDataLayout().getTypeAllocSize(G.getValueType());
    if (Size > device::MaxGlobalVariableSize)
      return errorAt(G, "variable '" + sourceNameOf(G) + "' takes " +
                            Twine(Size) + " bytes, more than the limit of " +
                            Twine(device::MaxGlobalVariableSize >> 20) +
                            " MiB");
  }
  return Error::success();
}

/// The feature that a value of this type belongs to, or null.
static const char *featureOf(const Type *T) {
  const auto *Opaque = dyn_cast<TargetExtType>(T);
  if (!Opaque)
    return nullptr;
  StringRef Name = Opaque->getName();
  if (Name == "spirv.Pipe" || Name == "spirv.ReserveId")
    return "pipes are";
  if (Name == "spirv.Queue" || Name == "spirv.DeviceEvent")
    return "device-side enqueue is";
  return nullptr;
}

Error checkNoPipesOrQueues(const Module &M) {
  // Such a value comes from a kernel's argument or from a builtin.
  for (const Function &F : M)
    if (isKernel(F) || (F.isDeclaration() && !F.use_empty()))
      for (const Type *T : F.getFunctionType()->subtypes())
        if (const char *Feature = featureOf(T))
          return errorAt(F, Twine(Feature) + " not supported on this target");
  return Error::success();
}

} // namespace oclc
