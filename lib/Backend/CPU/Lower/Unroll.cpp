// Unrolls loops of a constant count whole, where that is cheap or lets a
// private array live in registers. Several registers of lanes already hide
// latency and share the counter, so unrolling for its own sake only costs build
// time.
//
// A loop in which each work-item walks along an array of its own is unrolled a
// few times, so that combineAccesses finds neighbouring loads.

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Vectorize/CostModel.h"
#include "Backend/CPU/Vectorize/Lanes.h"
#include "Backend/CPU/Vectorize/LinearAddress.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

/// Instructions after unrolling.
static constexpr unsigned MaxPlainSize = 160;
static constexpr unsigned MaxPromotingSize = 900;
static constexpr unsigned MaxRequestedSize = 6000;
/// Instructions before unrolling.
static constexpr unsigned MaxWalkingSize = 50;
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
      if (!isa<PHINode, CastInst, GetElementPtrInst, ExtractElementInst,
               InsertElementInst, ShuffleVectorInst>(I))
        Size += elementCount(I.getType());
      Promotes |= indexesSmallArray(I, Around);
    }
  bool IsRequested = hasUnrollTransformation(&Around) == TM_ForcedByUser;
  return Count == 1 || Size * Count <= (!Promotes     ? MaxPlainSize
                                        : IsRequested ? MaxRequestedSize
                                                      : MaxPromotingSize);
}

/// \p Choose gives the count for a loop without inner loops, or 0.
static bool
unrollLoops(Function &F, bool AtRunTime,
            function_ref<unsigned(const Loop &, ScalarEvolution &)> Choose) {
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
    Options.Count = Choose(*Around, Evolution);
    Options.Runtime = Options.AllowExpensiveTripCount = AtRunTime;
    if (Options.Count)
      Changed |=
          UnrollLoop(Around, Options, &Loops, &Evolution, &Dominators,
                     &Assumptions, &Costs, &Remarks,
                     /*PreserveLCSSA=*/true) != LoopUnrollResult::Unmodified;
  }
  return Changed;
}

bool unrollSmallLoops(Function &F) {
  return unrollLoops(
      F, false, [](const Loop &Around, ScalarEvolution &Evolution) {
        unsigned Count = Evolution.getSmallConstantTripCount(&Around);
        return Count && isWorthUnrolling(Around, Count) ? Count : 0;
      });
}

/// Whether each iteration loads the element after that of the last.
static bool walks(const LoadInst &Load, const Loop &Around) {
  LinearAddress Address(*Load.getPointerOperand());
  uint64_t Step = 0;
  for (auto [Term, Scale] : Address.Terms) {
    const auto *Phi = dyn_cast<PHINode>(Term);
    const APInt *C = nullptr;
    if (Phi && Phi->getParent() == Around.getHeader() &&
        match(Phi->getIncomingValueForBlock(Around.getLoopLatch()),
              m_c_Add(m_Specific(Phi), m_APInt(C))))
      Step += Scale * C->getSExtValue();
    else if (!Around.isLoopInvariant(Term))
      return false;
  }
  return Around.isLoopInvariant(Address.Base) &&
         !Load.getType()->isVectorTy() &&
         Step * 8 == Load.getType()->getScalarSizeInBits();
}

bool unrollWalkingLoops(Function &F, unsigned Width) {
  ShapeAnalysis Shapes(F, Width);
  DenseMap<const BasicBlock *, unsigned> Counts;
  for (const Loop *Around : Shapes.flow().loops().getLoopsInPreorder()) {
    const BasicBlock &Body = *Around->getHeader();
    if (Around->getNumBlocks() > 1 || Shapes.diverges(Body) ||
        Body.size() > MaxWalkingSize)
      continue;
    for (const Instruction &I : Body) {
      const auto *Load = dyn_cast<LoadInst>(&I);
      if (Load && isIrregular(I, Shapes) && walks(*Load, *Around) &&
          none_of(Body, [&](const Instruction &Other) {
            return mayConflict(Other, I);
          }))
        Counts[&Body] = I.getType()->getScalarSizeInBits() == 64 ? 2 : 4;
    }
  }
  return !Counts.empty() &&
         unrollLoops(F, true, [&](const Loop &Around, ScalarEvolution &) {
           return Counts.lookup(Around.getHeader());
         });
}

} // namespace oclc
