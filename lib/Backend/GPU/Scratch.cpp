// The work-group collectives of a kernel share one piece of local memory.
// Before one writes there, it must wait for the readers of the one before it.
// The library asks `__oclc_scratch_was_used()` once in each collective, and the
// answer is false where no path leads there from another such call.

#include "Backend/GPU/Stages.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace oclc {

/// A 64-bit value for each of 32 sub-groups.
static constexpr uint64_t ScratchSize = 256;

uint64_t allocateScratch(Function &F) {
  SmallVector<CallInst *> Questions = callsWithin(F, "__oclc_scratch_was_used");
  if (Questions.empty())
    return 0;
  df_iterator_default_set<BasicBlock *> Later;
  for (CallInst *Question : Questions)
    for (BasicBlock *Next : successors(Question->getParent()))
      for_each(depth_first_ext(Next, Later), [](BasicBlock *) {});
  // Calls in one block are listed in order, so the first marks the others.
  for (CallInst *Question : Questions) {
    bool WasUsed = !Later.insert(Question->getParent()).second;
    replaceInstruction(*Question,
                       ConstantInt::getBool(F.getContext(), WasUsed));
  }

  Type *Bytes = ArrayType::get(Type::getInt8Ty(F.getContext()), ScratchSize);
  auto *Scratch = new GlobalVariable(
      *F.getParent(), Bytes, false, GlobalValue::InternalLinkage,
      PoisonValue::get(Bytes), F.getName() + ".scratch", nullptr,
      GlobalValue::NotThreadLocal, LocalSpace);
  Scratch->setAlignment(Align(8));
  for (CallInst *Call : callsWithin(F, "__oclc_group_scratch"))
    replaceInstruction(*Call, Scratch);
  return ScratchSize;
}

} // namespace oclc
