// Unrolls small loops that access memory, so that several accesses are under
// way at once. LLVM's own unrolling passes over a loop whose step is not
// constant, such as one by the size of the group, and leaves the last
// iterations in a loop, where short ones spend their time.

#include "Backend/GPU/Stages.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace oclc::nvidia {

static constexpr size_t MaxSize = 80;
/// The driver may unroll a loop of up to this size further. For larger ones
/// that would slow loading down by more than it gains.
static constexpr size_t SmallSize = 30;
/// A strided loop of up to this size gets more copies.
static constexpr size_t TinySize = 13;

static size_t sizeOf(const Loop &L) {
  size_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    Size += count_if(*Block, [](const Instruction &I) {
      return !isa<PHINode, ExtractElementInst, InsertElementInst>(I);
    });
  return Size;
}

namespace {
/// What one iteration of a loop does with memory.
struct Traffic {
  explicit Traffic(const Loop &L) {
    for (const BasicBlock *Block : L.blocks())
      for (const Instruction &I : *Block) {
        const auto *Call = dyn_cast<CallInst>(&I);
        Waits |= Call && Call->isConvergent();
        Reads |= I.mayReadFromMemory();
        Writes |= I.mayWriteToMemory();
        if (isa<LoadInst>(I))
          LoadedBytes += I.getDataLayout().getTypeStoreSize(I.getType());
      }
  }

  bool Waits = false, Reads = false, Writes = false;
  uint64_t LoadedBytes = 0;
};
} // namespace

/// Loops with a step that is not constant are often short. Eight copies pay
/// only if no store keeps their loads apart, and these take few registers.
static unsigned copiesOf(size_t Size, bool IsStrided, const Traffic &Memory) {
  if (IsStrided)
    return Size <= TinySize ? 4 : 2;
  bool Overlaps = !(Memory.Reads && Memory.Writes) && Memory.LoadedBytes <= 12;
  return Size <= SmallSize && Overlaps ? 8 : 4;
}

/// Whether it takes a division of at least \p Bits to compute \p Count.
static bool needsDivision(const SCEV *Count, unsigned Bits) {
  return SCEVExprContains(Count, [&](const SCEV *Part) {
    const auto *Division = dyn_cast<SCEVUDivExpr>(Part);
    return Division && !isa<SCEVConstant>(Division->getRHS()) &&
           Part->getType()->getScalarSizeInBits() >= Bits;
  });
}

PreservedAnalyses UnrollLoops::run(Function &F,
                                   FunctionAnalysisManager &Analyses) {
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  if (hasManyLoops(Loops))
    return PreservedAnalyses::all();
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Assumptions = Analyses.getResult<AssumptionAnalysis>(F);
  auto &Costs = Analyses.getResult<TargetIRAnalysis>(F);
  OptimizationRemarkEmitter Remarks(&F);
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!L->isInnermost() || hasUnrollTransformation(L) != TM_Unspecified ||
        !L->getExitingBlock())
      continue;
    Traffic Memory(*L);
    if (Memory.Waits || !(Memory.Reads || Memory.Writes))
      continue;
    size_t Size = sizeOf(*L);
    const SCEV *Count = Evolution.getBackedgeTakenCount(L);
    // A step of unknown sign must be positive, if the loop is to end. One that
    // waits for nothing can do nothing else of use.
    if (isa<SCEVCouldNotCompute>(Count) && !hasMustProgress(L)) {
      L->setLoopMustProgress();
      Evolution.forgetLoop(L);
      Count = Evolution.getBackedgeTakenCount(L);
    }
    unsigned Most = Evolution.getSmallConstantMaxTripCount(L);
    if (Size > MaxSize || isa<SCEVCouldNotCompute>(Count) ||
        needsDivision(Count, 64))
      continue;
    bool IsStrided = needsDivision(Count, 0);
    unsigned Copies = copiesOf(Size, IsStrided, Memory);
    if (Most && Most <= 2 * Copies)
      continue;
    simplifyLoop(L, &Dominators, &Loops, &Evolution, &Assumptions, nullptr,
                 /*PreserveLCSSA=*/false);
    formLCSSARecursively(*L->getOutermostLoop(), Dominators, &Loops,
                         &Evolution);
    UnrollLoopOptions How{.Count = Copies,
                          .Runtime = true,
                          .AllowExpensiveTripCount = true,
                          .UnrollRemainder = !IsStrided};
    if (UnrollLoop(L, How, &Loops, &Evolution, &Dominators, &Assumptions,
                   &Costs, &Remarks, /*PreserveLCSSA=*/true) !=
        LoopUnrollResult::PartiallyUnrolled)
      continue;
    if (Size <= SmallSize && !IsStrided)
      addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
    else
      L->setLoopAlreadyUnrolled();
  }
  return PreservedAnalyses::none();
}

} // namespace oclc::nvidia
