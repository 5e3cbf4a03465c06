// A variable of the source is several values, joined by phis. With one place
// for all of them, a region that leaves the variable alone need not touch it.
// Places matter at barriers only, so values can share one unless both live
// across the same barrier.

#include "Backend/CPU/Group/Slots.h"

#include "Backend/CPU/Base/Primitives.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

EquivalenceClasses<const Value *> shareSlots(Function &Kernel,
                                             const LiveValues &Live) {
  EquivalenceClasses<const Value *> Classes;
  // For each leader, the barriers that its class lives across.
  DenseMap<const Value *, SmallBitVector> Barriers;
  for (auto [Index, At] : enumerate(make_second_range(Live.LiveAt)))
    for (Instruction *I : At)
      if (Live.Values.lookup(I).How == Crossing::Saved) {
        Classes.insert(I);
        Barriers.try_emplace(I, Live.LiveAt.size()).first->second.set(Index);
      }
  for (BasicBlock &Block : Kernel)
    for (const PHINode &Phi : Block.phis())
      for (const Value *Incoming : Phi.incoming_values()) {
        if (!isa<Instruction>(Incoming))
          continue;
        const Value *Left = Classes.getOrInsertLeaderValue(&Phi);
        const Value *Right = Classes.getOrInsertLeaderValue(Incoming);
        SmallBitVector Both = Barriers.lookup(Left);
        if (Left == Right || Both.anyCommon(Barriers.lookup(Right)))
          continue;
        Both |= Barriers.lookup(Right);
        Barriers[*Classes.unionSets(Left, Right)] = Both;
      }
  return Classes;
}

void dropIdleSaves(Function &Region) {
  for (Instruction &I : make_early_inc_range(instructions(Region))) {
    if (!I.hasMetadata(marker::Unmasked))
      continue;
    const auto *Restored = dyn_cast<LoadInst>(I.getOperand(0));
    if (Restored && Restored->getPointerOperand() == I.getOperand(1))
      I.eraseFromParent();
  }
}

} // namespace oclc
