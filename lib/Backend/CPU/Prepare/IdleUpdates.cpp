// An atomic minimum, maximum, `and` or `or` soon stops changing its word. A
// load finds that out without taking the cache line from other cores:
//
//   old = *p; if (max(old, x) != old) old = atomic_max(p, x);
//
// Only through a fence or an ordered access could another work-item tell such a
// load from a relaxed update that changes nothing, so the kernel must have
// none.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Program/KernelInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace oclc {

void skipIdleUpdates(Function &F, Shortcuts &Allowed) {
  using Op = AtomicRMWInst;
  SmallVector<AtomicRMWInst *> Updates;
  for (Instruction &I : instructions(F)) {
    auto *Update = dyn_cast<AtomicRMWInst>(&I);
    if (Update && Update->getOrdering() == AtomicOrdering::Monotonic &&
        Update->getPointerAddressSpace() == GlobalSpace &&
        is_contained({Op::Min, Op::Max, Op::UMin, Op::UMax, Op::And, Op::Or},
                     Update->getOperation()))
      Updates.push_back(Update);
  }
  if (Updates.empty() || EffectAnalysis()(F).Orders ||
      !Allowed.take(Shortcut::IdleUpdates))
    return;
  for (AtomicRMWInst *Update : Updates) {
    IRBuilder<> B(Update);
    LoadInst *Old =
        B.CreateAlignedLoad(Update->getType(), Update->getPointerOperand(),
                            Update->getAlign(), /*isVolatile=*/true);
    Value *New = buildAtomicRMWValue(Update->getOperation(), B, Old,
                                     Update->getValOperand());
    Instruction *Then =
        SplitBlockAndInsertIfThen(B.CreateICmpNE(New, Old), Update, false);
    B.SetInsertPoint(Update);
    PHINode *Result = B.CreatePHI(Update->getType(), 2);
    Update->replaceAllUsesWith(Result);
    Update->moveBefore(Then->getIterator());
    Result->addIncoming(Old, Old->getParent());
    Result->addIncoming(Update, Update->getParent());
    if (Result->use_empty())
      Result->eraseFromParent();
  }
}

} // namespace oclc
