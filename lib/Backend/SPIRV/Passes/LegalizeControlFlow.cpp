// LLVM's phi has an entry for each edge, and SPIR-V's one for each predecessor.
// Translators do not convert between the two, so they must be the same:
//
//   switch x [1: B, 2: B]   =>   switch x [1: E, 2: E];  E: br B
//
// OpSelect takes only numbers and pointers; anything else needs a branch. And a
// driver need not take a cycle with several entries, on which Mesa's hangs.

#include "Backend/Native/Reducible.h"
#include "Backend/Passes/PassRunner.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc::spirv {

static void mergeEdges(BasicBlock &Block) {
  SmallPtrSet<BasicBlock *, 8> Seen;
  SmallSetVector<BasicBlock *, 2> Repeated;
  for (BasicBlock *Successor : successors(&Block))
    if (isa<PHINode>(Successor->front()) && !Seen.insert(Successor).second)
      Repeated.insert(Successor);
  for (BasicBlock *Successor : Repeated) {
    auto *Edge = BasicBlock::Create(Block.getContext(), "", Block.getParent(),
                                    Successor);
    Block.getTerminator()->replaceSuccessorWith(Successor, Edge);
    BranchInst::Create(Successor, Edge);
    for (PHINode &Phi : Successor->phis()) {
      Phi.addIncoming(Phi.getIncomingValueForBlock(&Block), Edge);
      Phi.removeIncomingValueIf(
          [&](unsigned N) { return Phi.getIncomingBlock(N) == &Block; });
    }
  }
}

static void branchFor(SelectInst &Select) {
  BasicBlock *Head = Select.getParent();
  Instruction *Then = SplitBlockAndInsertIfThen(Select.getCondition(), &Select,
                                                /*Unreachable=*/false);
  PHINode *Phi = IRBuilder<>(&Select).CreatePHI(Select.getType(), 2);
  Phi->addIncoming(Select.getTrueValue(), Then->getParent());
  Phi->addIncoming(Select.getFalseValue(), Head);
  Select.replaceAllUsesWith(Phi);
  Select.eraseFromParent();
}

void legalizeControlFlow(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    EliminateUnreachableBlocks(F);
    if (isIrreducible(F)) {
      PassRunner Passes;
      makeReducible(F, Passes);
    }
    SmallVector<SelectInst *> Selects;
    for (Instruction &I : instructions(F)) {
      if (auto *Select = dyn_cast<SelectInst>(&I))
        if (I.getType()->isAggregateType() || I.getType()->isTargetExtTy())
          Selects.push_back(Select);
    }
    for (SelectInst *Select : Selects)
      branchFor(*Select);
    for (BasicBlock &Block : F)
      mergeEdges(Block);
  }
}

} // namespace oclc::spirv
