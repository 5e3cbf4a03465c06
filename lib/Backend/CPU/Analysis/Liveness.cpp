#include "Backend/CPU/Analysis/Liveness.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace oclc {

void forEachLiveBlock(const Instruction &I,
                      function_ref<void(const BasicBlock &)> Visit) {
  SmallVector<const BasicBlock *> Pending;
  for (const Use &U : I.uses()) {
    const auto *Phi = dyn_cast<PHINode>(U.getUser());
    Pending.push_back(Phi ? Phi->getIncomingBlock(U)
                          : cast<Instruction>(U.getUser())->getParent());
  }
  SmallPtrSet<const BasicBlock *, 16> Seen = {I.getParent()};
  while (!Pending.empty()) {
    const BasicBlock *Block = Pending.pop_back_val();
    if (!Seen.insert(Block).second)
      continue;
    Visit(*Block);
    append_range(Pending, predecessors(Block));
  }
}

} // namespace oclc
