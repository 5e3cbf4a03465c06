// The sub-group functions that only some work-items may reach act on all lanes
// that take the same path. `activemask` is not that set: lanes that have left a
// loop, for one, need not wait for the rest. So the set is computed, by a vote
// at each branch on the way, and the instructions that take it wait for it:
//
//   if (c) shfl(activemask())   =>   m = vote(all, c);  if (c) shfl(m)
//
// Once the control flow is structured, a block has the lanes of its dominator
// if they all must come, and otherwise those of its only incoming edge.

#include "Backend/GPU/Stages.h"

#include "Backend/Native/Reducible.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

namespace oclc::nvidia {
namespace {

constexpr StringLiteral ActiveMask = "llvm.nvvm.activemask";

/// Lanes that a short warp lacks are not waited for.
Constant *allLanes(const Function &F) {
  return Constant::getAllOnesValue(Type::getInt32Ty(F.getContext()));
}

class Masks {
public:
  explicit Masks(Function &F)
      : Dominators(F), PostDominators(F), Loops(Dominators) {}

  Value *of(BasicBlock *Block) {
    if (Value *Mask = Known.lookup(Block))
      return Mask;
    Value *Mask = compute(Block);
    return Known[Block] = Mask;
  }

private:
  Value *compute(BasicBlock *Block) {
    if (Block->isEntryBlock())
      return allLanes(*Block->getParent());
    IRBuilder<> B(Block, Block->getFirstInsertionPt());
    if (Loops.isLoopHeader(Block)) {
      PHINode *Mask = B.CreatePHI(B.getInt32Ty(), 2);
      Known[Block] = Mask;
      for (BasicBlock *From : predecessors(Block))
        Mask->addIncoming(ofEdge(From, Block), From);
      return Mask;
    }
    if (BasicBlock *Above = dominatorOutsideLoops(Block);
        PostDominators.dominates(Block, Above))
      return of(Above);
    if (BasicBlock *From = Block->getSinglePredecessor())
      return ofEdge(From, Block);
    // Only a trap or an endless loop leaves a join without structure.
    return B.CreateIntrinsic(Intrinsic::nvvm_activemask, {});
  }

  /// The nearest dominator that is in no loop which \p Block is outside of.
  BasicBlock *dominatorOutsideLoops(BasicBlock *Block) {
    for (DomTreeNode *Node = Dominators[Block]->getIDom();;
         Node = Node->getIDom())
      if (Loop *L = Loops.getLoopFor(Node->getBlock());
          !L || L->contains(Block))
        return Node->getBlock();
  }

  Value *ofEdge(BasicBlock *From, BasicBlock *To) {
    Value *Before = of(From);
    auto *Branch = cast<BranchInst>(From->getTerminator());
    if (From->getUniqueSuccessor())
      return Before;
    IRBuilder<> B(Branch);
    Value *Condition = Branch->getCondition();
    return B.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                             {Before, Branch->getSuccessor(0) == To
                                          ? Condition
                                          : B.CreateNot(Condition)});
  }

  DominatorTree Dominators;
  PostDominatorTree PostDominators;
  LoopInfo Loops;
  DenseMap<BasicBlock *, Value *> Known;
};

} // namespace

void computeMasks(Function &F, PassRunner &Passes) {
  if (callsWithin(F, ActiveMask).empty())
    return;
  // Where all lanes come exactly once, the control flow can stay as it is.
  PostDominatorTree PostDominators(F);
  CycleInfo Cycles;
  Cycles.compute(F);
  for (CallInst *Call : callsWithin(F, ActiveMask))
    if (!Cycles.getCycle(Call->getParent()) &&
        PostDominators.dominates(Call->getParent(), &F.getEntryBlock()))
      replaceInstruction(*Call, allLanes(F));
  if (callsWithin(F, ActiveMask).empty())
    return;

  makeReducible(F, Passes);
  Passes.run(F, "mergereturn,unify-loop-exits,structurizecfg,loop-simplify");
  Masks Lanes(F);
  for (CallInst *Call : callsWithin(F, ActiveMask))
    replaceInstruction(*Call, Lanes.of(Call->getParent()));
}

} // namespace oclc::nvidia
