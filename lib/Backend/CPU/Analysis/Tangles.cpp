#include "Backend/CPU/Analysis/Tangles.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace oclc {

static constexpr size_t MaxOpenJoins = 128;
static constexpr size_t MaxSideEntries = 16;
/// Lanes would take the cases in turn, where one work-item takes one jump.
static constexpr size_t MaxCases = 256;
/// Of the mean block, in the regions between barriers.
static constexpr size_t MaxCopies = 8;

/// Whether lanes could be waiting at very many blocks at once, as among
/// hundreds of labels or of cases that fall through. Each such block needs a
/// mask and its own copy of the variables, and so does each way into the
/// middle of a loop.
static bool hasManyOpenJoins(const Function &F,
                             const DominatorTree &Dominators) {
  DenseSet<const BasicBlock *> Passed, Open;
  size_t SideEntries = 0;
  for (const BasicBlock *Block :
       ReversePostOrderTraversal<const Function *>(&F)) {
    Passed.insert(Block);
    Open.erase(Block);
    for (const BasicBlock *Next : successors(Block))
      if (Passed.contains(Next))
        SideEntries += !Dominators.dominates(Next, Block);
      else if (!Open.contains(Next) && !Next->getUniquePredecessor())
        Open.insert(Next);
    if (Open.size() > MaxOpenJoins || SideEntries > MaxSideEntries)
      return true;
  }
  return false;
}

using BlockSet = SmallPtrSet<const BasicBlock *, 8>;

/// A region holds all that its barrier reaches without crossing another.
static bool copiesMuch(const Function &F, const BlockSet &WithBarrier) {
  size_t Left = MaxCopies * F.size();
  for (const BasicBlock *Start : WithBarrier) {
    SetVector<const BasicBlock *> Region(succ_begin(Start), succ_end(Start));
    for (size_t Next = 0; Next < Region.size(); ++Next)
      if (!WithBarrier.contains(Region[Next]))
        Region.insert_range(successors(Region[Next]));
    if (Region.size() > Left)
      return true;
    Left -= Region.size();
  }
  return false;
}

/// Whether a barrier stands under a condition that comes from an id.
static bool maySkipBarrier(Function &F, const BlockSet &WithBarrier,
                           const DominatorTree &Dominators) {
  SetVector<const User *> Varying;
  for (const PrimitiveCall &Each : primitiveCalls(F))
    if (spreadOf(Each.Which) != Spread::Group && !joinsGroup(Each.Which))
      Varying.insert(Each.Call);
  for (size_t Next = 0; Next < Varying.size(); ++Next)
    Varying.insert_range(Varying[Next]->users());
  BlockSet Seen;
  for (const BasicBlock *Block : WithBarrier)
    for (const DomTreeNode *Node = Dominators[Block];
         Node && Seen.insert(Node->getBlock()).second; Node = Node->getIDom())
      if (const BasicBlock *From = Node->getBlock()->getUniquePredecessor();
          From && Varying.contains(From->getTerminator()))
        return true;
  return false;
}

bool isTangled(Function &F) {
  if (F.size() <= MaxOpenJoins)
    return false;
  if (any_of(F, [](const BasicBlock &Block) {
        return BlockSet(llvm::from_range, successors(&Block)).size() > MaxCases;
      }))
    return true;
  BlockSet WithBarrier;
  for (const PrimitiveCall &Each : primitiveCalls(F))
    if (joinsGroup(Each.Which))
      WithBarrier.insert(Each.Call->getParent());
  DominatorTree Dominators(F);
  // Otherwise separateSharedCode ends the regions with barriers of its own.
  return hasManyOpenJoins(F, Dominators) ||
         (copiesMuch(F, WithBarrier) &&
          (EffectAnalysis()(F).Orders ||
           maySkipBarrier(F, WithBarrier, Dominators)));
}

} // namespace oclc
