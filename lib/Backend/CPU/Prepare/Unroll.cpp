// Unrolls loops of a constant count whole, where that is cheap or lets a
// private array live in registers. Several registers of lanes already hide
// latency and share the counter, so unrolling for its own sake only costs build
// time.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/LoopAnalyses.h"
#include "Backend/CPU/Base/Types.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace oclc {

/// Instructions after unrolling.
static constexpr unsigned MaxPlainSize = 160;
static constexpr unsigned MaxPromotingSize = 900;
static constexpr unsigned MaxNestedSize = 2500;
static constexpr unsigned MaxRequestedSize = 6000;

/// A larger array would not fit the registers anyway.
static constexpr uint64_t MaxPromotedBytes = 128;

static bool indexesSmallArray(const Instruction &I, const Loop &Around) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  if (!Pointer || Around.isLoopInvariant(Pointer))
    return false;
  const auto *Array = dyn_cast<AllocaInst>(getUnderlyingObject(Pointer));
  return Array &&
         *Array->getAllocationSize(I.getDataLayout()) <= MaxPromotedBytes;
}

static bool isWorthUnrolling(const Loop &Around, uint64_t Count,
                             LoopAnalyses &A) {
  uint64_t Size = 0;
  bool Promotes = false;
  for (const BasicBlock *Block : Around.blocks()) {
    // An inner loop is of use if its count becomes constant too, as in a sort.
    // It is taken to run for half of its range on average.
    uint64_t Copies = 1;
    if (const Loop *Inner = A.Loops.getLoopFor(Block); Inner != &Around) {
      const auto *Repeats =
          dyn_cast<SCEVAddRecExpr>(A.Evolution.getBackedgeTakenCount(Inner));
      if (!Repeats || Repeats->getLoop() != &Around ||
          !all_of(Repeats->operands(), IsaPred<SCEVConstant>))
        return false;
      Copies =
          divideCeil(A.Evolution.getUnsignedRangeMax(Repeats).getLimitedValue(
                         MaxNestedSize) +
                         1,
                     2);
    }
    for (const Instruction &I : *Block) {
      const auto *Call = dyn_cast<CallInst>(&I);
      // Each copy of a barrier would be another region.
      if (Call && Call->isConvergent() && Call->mayWriteToMemory())
        return false;
      if (!isa<PHINode, CastInst, GetElementPtrInst, ExtractElementInst,
               InsertElementInst, ShuffleVectorInst>(I))
        Size += Copies * elementCount(I.getType());
      Promotes |= indexesSmallArray(I, Around);
    }
  }
  if (!Around.isInnermost())
    return Promotes && Size * Count <= MaxNestedSize;
  bool IsRequested = hasUnrollTransformation(&Around) == TM_ForcedByUser;
  return Count == 1 || Size * Count <= (!Promotes     ? MaxPlainSize
                                        : IsRequested ? MaxRequestedSize
                                                      : MaxPromotingSize);
}

/// Returns whether it unrolled a loop with others in it.
static bool unrollFromInside(Function &F, bool &Changed) {
  LoopAnalyses A(F);
  TargetTransformInfo Costs(F.getDataLayout());
  OptimizationRemarkEmitter Remarks(&F, nullptr);
  bool UnrolledNest = false;
  SmallVector<Loop *, 4> OuterFirst = A.Loops.getLoopsInPreorder();
  for (Loop *Around : reverse(OuterFirst)) {
    if (!Around->isLoopSimplifyForm() ||
        hasUnrollTransformation(Around) == TM_SuppressedByUser)
      continue;
    UnrollLoopOptions Options = {};
    Options.Count = A.Evolution.getSmallConstantTripCount(Around);
    // A loop over the dimensions may end early.
    if (unsigned Most = A.Evolution.getSmallConstantMaxTripCount(Around);
        !Options.Count && Most <= 3)
      Options.Count = Most;
    if (!Options.Count || !isWorthUnrolling(*Around, Options.Count, A))
      continue;
    UnrolledNest |= !Around->isInnermost();
    Changed |=
        UnrollLoop(Around, Options, &A.Loops, &A.Evolution, &A.Dominators,
                   &A.Assumptions, &Costs, &Remarks,
                   /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
  }
  return UnrolledNest;
}

bool unrollSmallLoops(Function &F) {
  bool Changed = false;
  if (unrollFromInside(F, Changed))
    unrollFromInside(F, Changed);
  return Changed;
}

} // namespace oclc
