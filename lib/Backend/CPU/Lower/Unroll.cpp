// Unrolls loops of a constant count whole, where that is cheap or lets a
// private array live in registers. Several registers of lanes already hide
// latency and share the counter, so unrolling for its own sake only costs build
// time.

#include "Backend/CPU/Lower/Lower.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace oclc {

/// Instructions after unrolling.
static constexpr unsigned MaxPlainSize = 160;
static constexpr unsigned MaxPromotingSize = 900;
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

static bool isWorthUnrolling(const Loop &Around, uint64_t Count) {
  uint64_t Size = 0;
  bool Promotes = false;
  for (const BasicBlock *Block : Around.blocks())
    for (const Instruction &I : *Block) {
      const auto *Call = dyn_cast<CallInst>(&I);
      // Each copy of a barrier would be another region.
      if (Call && Call->isConvergent() && Call->mayWriteToMemory())
        return false;
      Size += !isa<PHINode, CastInst, GetElementPtrInst>(I);
      Promotes |= indexesSmallArray(I, Around);
    }
  return Count == 1 ||
         Size * Count <= (Promotes ? MaxPromotingSize : MaxPlainSize);
}

bool unrollSmallLoops(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  if (Loops.empty())
    return false;
  TargetLibraryInfoImpl NoLibrary(F.getParent()->getTargetTriple());
  NoLibrary.disableAllFunctions();
  TargetLibraryInfo Library(NoLibrary);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, Library, Assumptions, Dominators, Loops);
  TargetTransformInfo Costs(F.getDataLayout());
  OptimizationRemarkEmitter Remarks(&F, nullptr);

  bool Changed = false;
  SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (Loop *Around : reverse(OuterFirst)) {
    if (!Around->isInnermost() || !Around->isLoopSimplifyForm() ||
        hasUnrollTransformation(Around) == TM_SuppressedByUser)
      continue;
    UnrollLoopOptions Options = {};
    Options.Count = Evolution.getSmallConstantTripCount(Around);
    if (Options.Count && isWorthUnrolling(*Around, Options.Count))
      Changed |=
          UnrollLoop(Around, Options, &Loops, &Evolution, &Dominators,
                     &Assumptions, &Costs, &Remarks,
                     /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
  }
  return Changed;
}

} // namespace oclc
