//   for (...) { A; barrier; B; barrier; }
//   C;
//
// The region from the start and that from the second barrier would both hold A
// and C. After barriers of their own, these are compiled once.

#include "Backend/CPU/Group/SharedCode.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace oclc {

/// In instructions. Less is not worth another pass over the group.
static constexpr size_t MinSharedSize = 50;
/// Of the conditions in a row that several regions may each decide for
/// themselves. Without a limit, n barriers under them make n * n copies.
static constexpr unsigned MaxSharedChoices = 2;

static bool isBarrier(const Instruction &I) {
  return primitiveOf(I) == Primitive::Barrier;
}

/// Whether much code follows \p Start before the next barriers.
static bool startsLongCode(const BasicBlock &Start) {
  SetVector<const BasicBlock *> Blocks;
  Blocks.insert(&Start);
  size_t Size = 0;
  for (size_t Next = 0; Next < Blocks.size() && Size < MinSharedSize; ++Next) {
    const BasicBlock &Block = *Blocks[Next];
    auto End = find_if(Block, isBarrier);
    Size += std::count_if(Block.begin(), End, [](const Instruction &I) {
      return !isa<PHINode, CastInst, GetElementPtrInst>(I);
    });
    if (End == Block.end())
      Blocks.insert_range(successors(&Block));
  }
  return Size >= MinSharedSize;
}

void separateSharedCode(Function &F) {
  SmallPtrSet<const BasicBlock *, 8> WithBarrier;
  for (const PrimitiveCall &Each : primitiveCalls(F))
    if (Each.Which == Primitive::Barrier)
      WithBarrier.insert(Each.Call->getParent());
  // After an ordered access, one address may give each work-item another value.
  if (WithBarrier.empty() || EffectAnalysis()(F).Orders)
    return;
  ShapeAnalysis InGroup(F, ShapeAnalysis::WholeGroup);
  const FlowTree &Flow = InGroup.flow();
  auto HasBarrier = [&](const BasicBlock *Block) {
    return WithBarrier.contains(Block);
  };
  // Work-items that skip a barrier must not wait at another.
  if (!all_of(WithBarrier,
              [&](const BasicBlock *Block) { return Flow.isRunByAll(*Block); }))
    return;
  // The block in which the region starts that each block ends in, or null if
  // there are several.
  DenseMap<const BasicBlock *, const BasicBlock *> Starts;
  DenseMap<const BasicBlock *, unsigned> Choices;
  for (BasicBlock *Block : Flow.order()) {
    SmallPtrSet<const BasicBlock *, 4> Entering;
    for (const BasicBlock *From : predecessors(Block))
      if (!Flow.isBackEdge(*From, *Block))
        Entering.insert(Starts.lookup(From));
      else if (any_of(Flow.loops().getLoopFor(Block)->blocks(), HasBarrier))
        Entering.insert(nullptr);
    const BasicBlock *Start = Entering.empty()       ? Block
                              : Entering.size() == 1 ? *Entering.begin()
                                                     : nullptr;
    unsigned Before = 0;
    for (const BasicBlock *From : predecessors(Block))
      Before = std::max(Before, Choices.lookup(From));
    // A block that only decides where to go is shared by both ways.
    if (!Start && Flow.isRunByAll(*Block) && startsLongCode(*Block) &&
        (Before >= MaxSharedChoices || Block->getSingleSuccessor() ||
         InGroup.diverges(*Block) || any_of(*Block, hasEffect) ||
         Flow.loops().isLoopHeader(Block))) {
      IRBuilder<> B(Block, Block->getFirstInsertionPt());
      createStop(B, Primitive::Barrier);
      Start = Block;
    }
    Starts[Block] = HasBarrier(Block) ? Block : Start;
    if (!Starts[Block])
      Choices[Block] = Before + (succ_size(Block) > 1);
  }
}

} // namespace oclc
