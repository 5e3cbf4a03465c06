// A few blocks that only compute, behind a branch at which lanes often part,
// become selects:
//
//   v = h < 4 ? y : h == 12 || h == 14 ? x : z
//
// Each block would cost a mask and a jump that is hard to predict, and accesses
// on either side could not be combined. SimplifyCFG flattens only the smallest
// such trees, and makes a switch of the others.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace oclc {

/// In simple instructions, of all blocks together.
static constexpr size_t MaxCost = 16;

namespace {
struct Choice {
  /// The block that branches, and then each block after its predecessors.
  SmallSetVector<BasicBlock *, 8> Blocks;
  /// Where all paths meet.
  BasicBlock *Join;
};
} // namespace

/// What \p I adds to each run of the code, or more than MaxCost if it must stay
/// behind its branch.
static size_t costOf(const Instruction &I) {
  constexpr size_t Division = 4, Never = MaxCost + 1;
  if (isa<BranchInst>(I))
    return hasBranchWeightMD(I) ? Never : 1;
  if (isa<PHINode>(I))
    return I.getType()->isAggregateType() ? Never : 1;
  if (!isPure(I) || !isSafeToSpeculativelyExecute(&I) || I.isIntDivRem() ||
      I.getOpcode() == Instruction::FRem || I.getType()->isAggregateType() ||
      isa<ExtractElementInst, InsertElementInst>(I))
    return Never;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return I.getOpcode() == Instruction::FDiv ? Division : 1;
  if (Call->getIntrinsicID() == Intrinsic::sqrt)
    return Division;
  return isa<MinMaxIntrinsic>(Call) ||
                 is_contained({Intrinsic::abs, Intrinsic::fabs, Intrinsic::fma},
                              Call->getIntrinsicID())
             ? 1
             : Never;
}

static size_t costOf(const BasicBlock &Block) {
  size_t Cost = 0;
  for (const Instruction &I : Block)
    if ((Cost += costOf(I)) > MaxCost)
      break;
  return Cost;
}

/// A loop has one latch and one preheader, so a choice neither enters nor
/// leaves one.
static std::optional<Choice> findChoice(BasicBlock &Head) {
  const Instruction *Branch = Head.getTerminator();
  if (Branch->getNumSuccessors() != 2 || costOf(*Branch) > MaxCost)
    return {};
  Choice Found;
  Found.Blocks.insert(&Head);
  SmallSetVector<BasicBlock *, 8> Open(from_range, successors(&Head));
  for (size_t Cost = 0; Open.size() > 1;) {
    auto Next = find_if(Open, [&](BasicBlock *Block) {
      return Block != &Head && Cost + costOf(*Block) <= MaxCost &&
             all_of(predecessors(Block), [&](BasicBlock *From) {
               return Found.Blocks.contains(From);
             });
    });
    if (Next == Open.end())
      return {};
    BasicBlock *Block = *Next;
    Cost += costOf(*Block);
    Found.Blocks.insert(Block);
    Open.erase(Next);
    Open.insert_range(successors(Block));
  }
  Found.Join = Open.front();
  if (Found.Blocks.size() == 1 || any_of(Found.Join->phis(), [](PHINode &Phi) {
        return costOf(Phi) > MaxCost;
      }))
    return {};
  return Found;
}

static void flatten(const Choice &Found) {
  BasicBlock *Head = Found.Blocks.front();
  Instruction *End = Head->getTerminator();
  IRBuilder<> B(End);
  // Whether a work-item runs a block. A condition may be poison where it does
  // not.
  SmallDenseMap<BasicBlock *, Value *, 8> Runs = {{Head, B.getTrue()}};
  auto Takes = [&](BasicBlock *From, BasicBlock *To) {
    auto *Branch = cast<BranchInst>(From->getTerminator());
    if (all_equal(successors(From)))
      return Runs[From];
    Value *Condition = Branch->getCondition();
    return B.CreateLogicalAnd(Runs[From], Branch->getSuccessor(0) == To
                                              ? Condition
                                              : B.CreateNot(Condition));
  };
  auto Choose = [&](PHINode &Phi) {
    Value *Result = nullptr;
    for (auto [From, Incoming] : zip(Phi.blocks(), Phi.incoming_values()))
      if (Found.Blocks.contains(From))
        Result = !Result || Result == Incoming
                     ? Incoming.get()
                     : B.CreateSelect(Takes(From, Phi.getParent()), Incoming,
                                      Result);
    return Result;
  };

  SmallVector<BasicBlock *> Inner(drop_begin(Found.Blocks));
  for (BasicBlock *Block : Inner) {
    Value *Any = B.getFalse();
    for (BasicBlock *From : predecessors(Block))
      Any = B.CreateOr(Takes(From, Block), Any);
    Runs[Block] = Any;
    for (PHINode &Phi : Block->phis())
      Phi.replaceAllUsesWith(Choose(Phi));
    for (Instruction &I : make_early_inc_range(
             make_range(Block->getFirstNonPHIIt(),
                        Block->getTerminator()->getIterator()))) {
      I.dropUBImplyingAttrsAndMetadata();
      I.moveBefore(End->getIterator());
    }
  }
  for (PHINode &Phi : Found.Join->phis()) {
    Value *Result = Choose(Phi);
    Phi.removeIncomingValueIf(
        [&](unsigned Index) {
          return Found.Blocks.contains(Phi.getIncomingBlock(Index));
        },
        /*DeletePHIIfEmpty=*/false);
    Phi.addIncoming(Result, Head);
  }
  B.CreateBr(Found.Join);
  End->eraseFromParent();
  for (BasicBlock *Block : Inner)
    Block->dropAllReferences();
  for (BasicBlock *Block : Inner)
    Block->eraseFromParent();
}

/// SimplifyCFG makes a switch of `h == 12 || h == 14`, and LowerSwitch would
/// make a search tree of that.
void joinCases(Function &F) {
  constexpr unsigned MaxCases = 4;
  for (BasicBlock &Block : F) {
    auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator());
    if (!Switch || Switch->getNumCases() < 2 ||
        Switch->getNumCases() > MaxCases || hasBranchWeightMD(*Switch) ||
        !all_equal(drop_begin(successors(&Block))))
      continue;
    BasicBlock *Target = Switch->getSuccessor(1);
    IRBuilder<> B(Switch);
    SmallVector<Value *, MaxCases> Tests;
    for (auto Case : Switch->cases()) {
      if (!Tests.empty())
        Target->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
      Tests.push_back(
          B.CreateICmpEQ(Switch->getCondition(), Case.getCaseValue()));
    }
    B.CreateCondBr(B.CreateOr(Tests), Target, Switch->getDefaultDest());
    Switch->eraseFromParent();
  }
}

bool flattenChoices(Function &F, unsigned Width) {
  // Most kernels have none, and are spared the analysis.
  if (none_of(F,
              [](BasicBlock &Block) { return findChoice(Block).has_value(); }))
    return false;
  SmallVector<WeakVH> Heads;
  {
    ShapeAnalysis Shapes(F, Width);
    for (BasicBlock *Block : Shapes.flow().order())
      if (lanesOftenPart(*Block, Shapes))
        Heads.emplace_back(Block);
  }
  bool Changed = false;
  for (Value *Head : Heads)
    if (Head)
      if (std::optional<Choice> Found = findChoice(*cast<BasicBlock>(Head))) {
        flatten(*Found);
        Changed = true;
      }
  return Changed;
}

} // namespace oclc
