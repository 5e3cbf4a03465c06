// Gives atomics and fences the target's scopes, and keeps LLVM from moving
// memory accesses across them and across barriers.

#include "Backend/GPU/Stages.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

static bool accessesLocalMemory(const Instruction &I) {
  if (isa<FenceInst>(I))
    return false;
  const Value *Pointer = I.getOperand(isa<StoreInst>(I) ? 1 : 0);
  return Pointer->getType()->getPointerAddressSpace() == LocalSpace;
}

static SyncScope::ID targetScope(const Instruction &I, Vendor Maker) {
  LLVMContext &Context = I.getContext();
  StringRef Name = *Context.getSyncScopeName(*getAtomicSyncScopeID(&I));
  bool IsAMD = Maker == Vendor::AMD;
  if (Name == "workgroup" || accessesLocalMemory(I))
    return Context.getOrInsertSyncScopeID(IsAMD ? "workgroup" : "block");
  if (Name == "device")
    return Context.getOrInsertSyncScopeID(IsAMD ? "agent" : "device");
  return SyncScope::System;
}

/// LLVM 22 writes every `atomicrmw` as a relaxed `atom` of PTX.
static void surroundWithFences(AtomicRMWInst &Update) {
  AtomicOrdering Order = Update.getOrdering();
  IRBuilder<> B(&Update);
  if (isReleaseOrStronger(Order))
    B.CreateFence(Order, Update.getSyncScopeID());
  B.SetInsertPoint(Update.getNextNode());
  if (isAcquireOrStronger(Order))
    B.CreateFence(AtomicOrdering::Acquire, Update.getSyncScopeID());
  Update.setOrdering(AtomicOrdering::Monotonic);
}

/// Otherwise LLVM allows for memory across PCIe, which lacks most atomic
/// operations, and makes loops of them.
static void assumeDeviceMemory(AtomicRMWInst &Update) {
  if (Update.getSyncScopeID() != SyncScope::System)
    Update.setMetadata("amdgpu.no.remote.memory",
                       MDNode::get(Update.getContext(), {}));
}

static bool synchronizes(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return isa<FenceInst>(I) ||
         (Call && Call->isConvergent() && !Call->onlyReadsMemory() &&
          !Call->onlyAccessesInaccessibleMemory());
}

/// To LLVM, `restrict` means that no other work-item changes the memory.
static void dropRestrictIfWritten(Function &F) {
  SmallVector<const Value *> Written;
  for (Instruction &I : instructions(F))
    if (I.mayWriteToMemory())
      for (const Value *Operand : I.operands())
        if (Operand->getType()->isPointerTy())
          getUnderlyingObjects(Operand, Written, nullptr, /*MaxLookup=*/0);
  bool IsUnknown = any_of(Written, IsaPred<LoadInst, IntToPtrInst>);
  for (Argument &Parameter : F.args())
    if (!Parameter.onlyReadsMemory() &&
        (IsUnknown || is_contained(Written, &Parameter)))
      Parameter.removeAttr(Attribute::NoAlias);
}

void lowerSynchronization(Module &M, Vendor Maker) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!I.isAtomic())
        continue;
      setAtomicSyncScopeID(&I, targetScope(I, Maker));
      if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
        (Maker == Vendor::NVIDIA ? surroundWithFences
                                 : assumeDeviceMemory)(*Update);
    }
    if (any_of(instructions(F), synchronizes))
      dropRestrictIfWritten(F);
  }
}

} // namespace oclc
