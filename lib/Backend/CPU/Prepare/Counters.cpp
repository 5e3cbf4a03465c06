// A buffer that a kernel only adds to, and never looks at, need not be shared
// while it runs. The runtime may give each thread a copy of zeros and add these
// up afterwards, and then the additions need no lock:
//
//   if (launch->OwnsCounters) bins[i] += 1; else atomic_inc(&bins[i]);
//
// The kernel must order nothing, which would publish the additions, and reach
// no global memory but through arguments that the runtime can compare.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/Native/Inline.h"
#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc {

/// Returns false if \p Pointer has any other use.
static bool findAdditions(Value &Pointer,
                          SmallVectorImpl<AtomicRMWInst *> &Found) {
  return all_of(Pointer.users(), [&](User *By) {
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return findAdditions(*By, Found);
    // A copy is null only if its buffer is.
    if (isa<ICmpInst>(By))
      return isa<Argument>(Pointer.stripPointerCasts()) &&
             isa<Constant>(By->getOperand(1));
    auto *Update = dyn_cast<AtomicRMWInst>(By);
    if (!Update || !Update->use_empty() ||
        !Update->getType()->isIntegerTy(32) ||
        !is_contained({AtomicRMWInst::Add, AtomicRMWInst::Sub},
                      Update->getOperation()))
      return false;
    Found.push_back(Update);
    return true;
  });
}

/// Whether a pointer may come from memory, an integer or a struct argument.
static bool hasOtherPointers(Function &F) {
  return any_of(callTree(&F), [&](Function *Each) {
    return (Each == &F || isFromProgram(*Each)) &&
           any_of(instructions(Each), [](Instruction &I) {
             return isa<LoadInst, IntToPtrInst, ExtractValueInst,
                        AtomicRMWInst>(I) &&
                    I.getType()->isPtrOrPtrVectorTy() &&
                    is_contained({GlobalSpace, GenericSpace},
                                 I.getType()->getPointerAddressSpace());
           });
  });
}

std::vector<uint32_t> lowerCounters(Function &F, Shortcuts &Allowed) {
  std::vector<uint32_t> Counters;
  for (Argument &Parameter : F.args()) {
    SmallVector<AtomicRMWInst *> Additions;
    Type *T = Parameter.getType();
    if (!T->isPointerTy() || T->getPointerAddressSpace() != GlobalSpace ||
        !findAdditions(Parameter, Additions) || Additions.empty())
      continue;
    if (Counters.empty() &&
        (EffectAnalysis()(F).Orders || hasOtherPointers(F) ||
         !Allowed.take(Shortcut::OwnCounters)))
      return {};
    Counters.push_back(Parameter.getArgNo());
    for (AtomicRMWInst *Shared : Additions) {
      IRBuilder<> B(Shared);
      Value *Owns = loadLaunchFlag(B, offsetof(Launch, OwnsCounters));
      Instruction *Then = nullptr;
      Instruction *Else = nullptr;
      SplitBlockAndInsertIfThenElse(Owns, Shared, &Then, &Else);
      Instruction *Owned = Shared->clone();
      Owned->insertBefore(Then->getIterator());
      mark(*Owned, marker::Unshared);
      Shared->moveBefore(Else->getIterator());
    }
  }
  return Counters;
}

} // namespace oclc
