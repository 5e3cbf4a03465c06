#include "Backend/Passes/CheckProgram.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Program/Device.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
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

Error checkNoPipesOrQueues(const Module &M, StringRef Where) {
  // Such a value comes from a kernel's argument or from a builtin.
  for (const Function &F : M)
    if (isKernel(F) || (F.isDeclaration() && !F.use_empty()))
      for (const Type *T : F.getFunctionType()->subtypes())
        if (const char *Feature = featureOf(T))
          return errorAt(F, Twine(Feature) + " not supported " + Where);
  return Error::success();
}

static bool needsAtomicLibrary(const Instruction &I, unsigned MaxBits) {
  // Clang calls that itself for an object of an odd size or alignment.
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return Callee && Callee->isDeclaration() &&
           Callee->getName().starts_with("__atomic_");
  }
  if (!I.isAtomic() || isa<FenceInst>(I))
    return false;
  Type *Accessed = I.getAccessType();
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return I.getDataLayout().getTypeSizeInBits(Accessed) > MaxBits ||
         (Update && Update->isFloatingPointOperation() &&
          Accessed->isFP128Ty());
}

Error checkNativeOperations(const Module &M, unsigned MaxAtomicBits) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (needsAtomicLibrary(I, MaxAtomicBits))
        return errorAt(I, "this target has atomic operations only on aligned "
                          "integers of up to " +
                              Twine(MaxAtomicBits) +
                              " bits and reals of up to 64");
      if (const auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && !isa<ConstantInt>(Variable->getArraySize()))
        return errorAt(I, "private memory cannot be allocated at run time");
      if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
          Call && Call->getIntrinsicID() == Intrinsic::clear_cache)
        return errorAt(I, "a kernel cannot clear the instruction cache");
    }
  return Error::success();
}

} // namespace oclc
