// A buffer that a kernel only adds to, and never looks at, need not be shared
// while it runs. The runtime may give each thread a copy of zeros and add these
// up afterwards, and then the additions need no lock:
//
//   if (launch->OwnsCounters) bins[i] += 1; else atomic_inc(&bins[i]);

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Primitives.h"
#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc {

/// Returns false if \p Pointer has any other use.
static bool findAdditions(Value &Pointer,
                          SmallVectorImpl<AtomicRMWInst *> &Found) {
  return all_of(Pointer.users(), [&](User *By) {
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return findAdditions(*By, Found);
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

std::vector<uint32_t> lowerCounters(Function &F) {
  std::vector<uint32_t> Counters;
  for (Argument &Parameter : F.args()) {
    SmallVector<AtomicRMWInst *> Additions;
    Type *T = Parameter.getType();
    if (!T->isPointerTy() || T->getPointerAddressSpace() != GlobalSpace ||
        !findAdditions(Parameter, Additions) || Additions.empty())
      continue;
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
