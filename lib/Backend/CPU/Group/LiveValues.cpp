// Index arithmetic is recomputed: as scalar code it costs less than a vector
// load, and the vectoriser sees what the addresses are made of.
//
// That is right because an operand cannot change between a value's definition
// and a place where the value is live: the operand dominates the definition, so
// any path on which it runs again runs the definition again too.

#include "Backend/CPU/Group/LiveValues.h"

#include "Backend/CPU/Analysis/Liveness.h"
#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace oclc {

/// The most instructions to recompute for one value.
static constexpr unsigned MaxRecomputed = 32;

namespace {
class Finder {
public:
  Finder(ArrayRef<BasicBlock *> AfterBarriers, const ShapeAnalysis &InGroup,
         const ShapeAnalysis &InChunk, Shortcuts &Allowed)
      : InGroup(InGroup), InChunk(InChunk), Allowed(Allowed) {
    for (BasicBlock *Block : AfterBarriers) {
      Result.LiveAt[Block];
      bool HaveParted = false;
      for (const FlowNode *Node = &InGroup.flow().node(*Block); Node;
           Node = Node->Parent) {
        if (HaveParted && Node->Repeats)
          OutOfStep.insert_range(Node->Repeats->blocks());
        HaveParted |= !Node->keepsMask();
      }
    }
  }

  LiveValues run();

private:
  std::optional<unsigned> recomputeCost(const Instruction &I) const;
  void markLive(Instruction &I);
  void addLive(Instruction &I, SetVector<Instruction *> &Live);

  const ShapeAnalysis &InGroup;
  const ShapeAnalysis &InChunk;
  Shortcuts &Allowed;
  /// In a loop whose barrier work-items may reach in different iterations.
  SmallPtrSet<const BasicBlock *, 8> OutOfStep;
  /// Of the values that can be recomputed.
  DenseMap<const Value *, unsigned> Costs;
  LiveValues Result;
};
} // namespace

std::optional<unsigned> Finder::recomputeCost(const Instruction &I) const {
  if (primitiveOf(I) && !I.mayReadOrWriteMemory())
    return 0;
  if (!isPure(I) || !I.getType()->isIntOrPtrTy())
    return std::nullopt;
  // An index takes less room than the address made from it. And the stride of
  // such an address holds only where it is accessed, so it must not be saved.
  bool IsAddress = isa<GetElementPtrInst, SExtInst, ZExtInst>(I);
  unsigned Cost = 1;
  for (const Value *Operand : I.operands()) {
    if (!Costs.contains(Operand) && !IsAddress && InChunk(Operand).isVarying())
      return std::nullopt;
    Cost += Costs.lookup(Operand);
  }
  // Each copy of a freeze may pick another value, but all are equally valid.
  return Cost <= MaxRecomputed || (IsAddress && !InChunk(&I).isUniform())
             ? std::optional(std::min(Cost, MaxRecomputed))
             : std::nullopt;
}

void Finder::addLive(Instruction &I, SetVector<Instruction *> &Live) {
  if (Live.contains(&I))
    return;
  // Only the last chunk loads the whole total of a work-group function.
  bool IsTotal = isa<LoadInst>(I) && isGroupVariable(*I.getOperand(0));
  bool IsShared =
      InGroup(&I).isUniform() &&
      (IsTotal || (!OutOfStep.contains(I.getParent()) && !Costs.contains(&I) &&
                   Allowed.take(Shortcut::SharedValues)));
  Crossing How = IsShared ? Crossing::Shared : Crossing::Saved;
  if (Costs.contains(&I)) {
    How = Crossing::Recomputed;
    for (Value *Operand : I.operands())
      if (auto *Defined = dyn_cast<Instruction>(Operand))
        addLive(*Defined, Live);
  }
  Live.insert(&I);
  Result.Values.try_emplace(&I, LiveValue{How, InChunk(&I)});
}

void Finder::markLive(Instruction &I) {
  forEachLiveBlock(I, [&](const BasicBlock &Block) {
    if (auto Live = Result.LiveAt.find(&Block); Live != Result.LiveAt.end())
      addLive(I, Live->second);
  });
}

LiveValues Finder::run() {
  for (BasicBlock *Block : InChunk.flow().order())
    for (Instruction &I : *Block) {
      if (I.getType()->isVoidTy())
        continue;
      if (std::optional<unsigned> Cost = recomputeCost(I))
        Costs[&I] = *Cost;
      markLive(I);
    }
  return std::move(Result);
}

LiveValues findLiveValues(ArrayRef<BasicBlock *> AfterBarriers,
                          const ShapeAnalysis &InGroup,
                          const ShapeAnalysis &InChunk, Shortcuts &Allowed) {
  return Finder(AfterBarriers, InGroup, InChunk, Allowed).run();
}

} // namespace oclc
