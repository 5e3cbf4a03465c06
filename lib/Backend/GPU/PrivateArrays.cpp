// A private array lives in registers only if all its indices are constant, and
// otherwise in memory far from the processor. LLVM's costs for unrolling do not
// know that. So where every index of a small array follows from the counters of
// loops with known lengths, those loops are unrolled whole:
//
//   uint w[64];  for (i = 16; i < 64; ++i) w[i] = w[i - 7] + ...

#include "Backend/GPU/Stages.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace oclc {
namespace {

/// Half of the registers that a work-item can have.
constexpr uint64_t MaxArrayBytes = 128 * 4;
/// In instructions: for the loops of one array, and for those of a function.
constexpr uint64_t MaxGrowth = 12'000, MaxTotalGrowth = 40'000;

class ArrayLoops {
public:
  explicit ArrayLoops(ScalarEvolution &Evolution) : Evolution(Evolution) {}

  /// Whether unrolling Needed makes all addresses within \p Array constant.
  bool find(AllocaInst &Array) {
    SmallVector<Instruction *> Addresses = {&Array};
    while (!Addresses.empty()) {
      Instruction *Address = Addresses.pop_back_val();
      for (User *U : Address->users()) {
        auto *I = cast<Instruction>(U);
        if (isa<GetElementPtrInst, AddrSpaceCastInst>(I))
          Addresses.push_back(I);
        else if (getLoadStorePointerOperand(I) != Address &&
                 !isa<MemIntrinsic, LifetimeIntrinsic>(I))
          return false;
        if (isa<GetElementPtrInst>(I) &&
            !all_of(drop_begin(I->operands()),
                    [&](Value *Index) { return isCounted(Index); }))
          return false;
      }
    }
    return true;
  }

  /// The size of \p L once the loops of Needed are unrolled.
  uint64_t sizeOf(Loop &L) const {
    uint64_t Size = 0;
    for (BasicBlock *Block : L.blocks())
      Size += Block->size();
    for (Loop *Inner : L)
      if (any_of(Needed, [&](Loop *Each) { return Inner->contains(Each); }))
        Size = SaturatingAdd(Size, sizeOf(*Inner));
    return Needed.contains(&L)
               ? SaturatingMultiply<uint64_t>(
                     Size, Evolution.getSmallConstantTripCount(&L))
               : Size;
  }

  SmallSetVector<Loop *, 4> Needed;

private:
  bool isCounted(Value *Index) {
    return !SCEVExprContains(Evolution.getSCEV(Index), [&](const SCEV *Part) {
      const auto *Counter = dyn_cast<SCEVAddRecExpr>(Part);
      if (!Counter)
        return isa<SCEVUnknown>(Part);
      auto *L = const_cast<Loop *>(Counter->getLoop());
      Needed.insert(L);
      return !Evolution.getSmallConstantTripCount(L) ||
             hasUnrollTransformation(L) & TM_Disable;
    });
  }

  ScalarEvolution &Evolution;
};

} // namespace

PreservedAnalyses UnrollForArrays::run(Function &F,
                                       FunctionAnalysisManager &Analyses) {
  uint64_t Total = 0;
  SmallSetVector<Loop *, 8> Chosen;
  for (Instruction &I : F.getEntryBlock()) {
    auto *Array = dyn_cast<AllocaInst>(&I);
    if (!Array || *Array->getAllocationSize(F.getDataLayout()) > MaxArrayBytes)
      continue;
    ArrayLoops Loops(Analyses.getResult<ScalarEvolutionAnalysis>(F));
    if (!Loops.find(*Array))
      continue;
    uint64_t Growth = 0;
    for (Loop *L : Loops.Needed)
      if (!Chosen.contains(L))
        Growth = SaturatingAdd(Growth, Loops.sizeOf(*L));
    if (Growth > MaxGrowth || Total + Growth > MaxTotalGrowth)
      continue;
    Total += Growth;
    Chosen.insert_range(Loops.Needed);
  }
  MDNode *Whole = MDNode::get(
      F.getContext(), MDString::get(F.getContext(), "llvm.loop.unroll.full"));
  for (Loop *L : Chosen)
    if (hasUnrollTransformation(L) == TM_Unspecified)
      L->setLoopID(makePostTransformationMetadata(F.getContext(),
                                                  L->getLoopID(), {}, Whole));
  return PreservedAnalyses::all();
}

} // namespace oclc
