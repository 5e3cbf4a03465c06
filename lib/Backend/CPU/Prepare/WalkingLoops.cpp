// A loop in which each work-item walks along an array of its own gets an
// unrolled copy, in which combineAccesses finds neighbouring accesses:
//
//   for (; i + 4 <= n; i += 4) { body; body; body; body; }
//   for (; i < n; ++i) body;
//
// If the loop stores through one argument and accesses another, the copy runs
// only in launches whose buffers do not overlap.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Analysis/LinearAddress.h"
#include "Backend/CPU/Analysis/LoopAnalyses.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Program/LaunchABI.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

/// In instructions.
static constexpr unsigned MaxSize = 60;

/// Whether each iteration accesses the element after that of the last.
static bool walks(const Instruction &Access, const Loop &Around) {
  LinearAddress Address(*getLoadStorePointerOperand(&Access));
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
  Type *T = getLoadStoreType(&Access);
  return Around.isLoopInvariant(Address.Base) && !T->isVectorTy() &&
         Step * 8 == T->getScalarSizeInBits();
}

namespace {
struct Unrolling {
  BasicBlock *Body;
  unsigned Count = 0;
  bool NeedsDisjoint = false;
};
} // namespace

static Unrolling planUnrolling(const Loop &Around,
                               const ShapeAnalysis &Shapes) {
  Unrolling Plan = {Around.getHeader()};
  if (Around.getNumBlocks() > 1 || Shapes.diverges(*Plan.Body) ||
      Plan.Body->size() > MaxSize || !Around.getExitBlock())
    return Plan;
  for (const Instruction &I : *Plan.Body) {
    auto Conflicts = [&](bool AreDisjoint) {
      return any_of(*Plan.Body, [&](const Instruction &Other) {
        return getLoadStorePointerOperand(&Other) !=
                   getLoadStorePointerOperand(&I) &&
               mayConflict(Other, I, AreDisjoint);
      });
    };
    if (!isIrregular(I, Shapes) || !walks(I, Around) || Conflicts(true))
      continue;
    Plan.Count = getLoadStoreType(&I)->getScalarSizeInBits() == 64 ? 2 : 4;
    Plan.NeedsDisjoint |= Conflicts(false);
  }
  return Plan;
}

/// \p Repeats is how often the loop takes its back edge.
static void unroll(const Unrolling &Plan, const Loop &Around, Value *Repeats) {
  BasicBlock &Body = *Plan.Body;
  BasicBlock &Before = *Around.getLoopPreheader();
  BasicBlock &Exit = *Around.getExitBlock();
  auto NewBlock = [&](StringRef Name) {
    return BasicBlock::Create(Body.getContext(), Name, Body.getParent(), &Body);
  };
  BasicBlock *Unrolled = NewBlock("unrolled");
  BasicBlock *After = NewBlock("unrolled.done");

  IRBuilder<> B(Before.getTerminator());
  // A count that wraps to 0 leaves all to the original loop.
  Value *Trips = B.CreateAdd(Repeats, ConstantInt::get(Repeats->getType(), 1));
  Value *Rounds = B.CreateLShr(Trips, Log2_32(Plan.Count));
  Value *Runs = B.CreateIsNotNull(Rounds);
  if (Plan.NeedsDisjoint)
    Runs = B.CreateAnd(Runs,
                       loadLaunchFlag(B, offsetof(Launch, BuffersAreDisjoint)));
  B.CreateCondBr(Runs, Unrolled, &Body);
  Before.getTerminator()->eraseFromParent();

  B.SetInsertPoint(Unrolled);
  PHINode *Left = B.CreatePHI(Rounds->getType(), 2);
  Left->addIncoming(Rounds, &Before);
  SmallVector<PHINode *> Phis;
  for (PHINode &Phi : Body.phis())
    Phis.emplace_back(B.CreatePHI(Phi.getType(), 2))
        ->addIncoming(Phi.getIncomingValueForBlock(&Before), &Before);
  SmallVector<Value *> Carried(Phis.begin(), Phis.end());
  ValueToValueMapTy Copies;
  auto CopyOf = [&](Value *V) { return Copies.count(V) ? &*Copies[V] : V; };
  for (unsigned Round = 0; Round < Plan.Count; ++Round) {
    for (auto [Phi, Now] : zip(Body.phis(), Carried))
      Copies[&Phi] = Now;
    for (Instruction &I : make_range(Body.getFirstNonPHIIt(),
                                     Body.getTerminator()->getIterator())) {
      Instruction *Copy = I.clone();
      for (Use &Operand : Copy->operands())
        Operand = CopyOf(Operand);
      Copy->insertInto(Unrolled, Unrolled->end());
      if (Plan.NeedsDisjoint && isa<LoadInst, StoreInst>(I))
        mark(*Copy, marker::Disjoint);
      Copies[&I] = Copy;
    }
    for (auto [Phi, Now] : zip(Body.phis(), Carried))
      Now = CopyOf(Phi.getIncomingValueForBlock(&Body));
  }
  Value *Fewer = B.CreateSub(Left, ConstantInt::get(Left->getType(), 1));
  Left->addIncoming(Fewer, Unrolled);
  B.CreateCondBr(B.CreateIsNotNull(Fewer), Unrolled, After);

  B.SetInsertPoint(After);
  B.CreateCondBr(B.CreateIsNull(B.CreateAnd(Trips, Plan.Count - 1)), &Exit,
                 &Body);
  for (PHINode &Phi : Exit.phis())
    Phi.addIncoming(CopyOf(Phi.getIncomingValueForBlock(&Body)), After);
  for (auto [Old, New, Now] : zip(Body.phis(), Phis, Carried)) {
    New->addIncoming(Now, Unrolled);
    Old.addIncoming(Now, After);
  }
}

bool unrollWalkingLoops(Function &F, unsigned Width, Shortcuts &Allowed) {
  ShapeAnalysis Shapes(F, Width);
  SmallVector<Unrolling> Plans;
  for (const Loop *Around : Shapes.flow().loops().getLoopsInPreorder())
    if (Unrolling Plan = planUnrolling(*Around, Shapes);
        Plan.Count &&
        (!Plan.NeedsDisjoint || Allowed.take(Shortcut::DisjointBuffers)))
      Plans.push_back(Plan);
  if (Plans.empty())
    return false;

  // All counts are found before any loop changes.
  LoopAnalyses Analyses(F);
  SCEVExpander Expander(Analyses.Evolution, "repeats");
  SmallVector<Value *> Counts;
  for (const Unrolling &Plan : Plans) {
    const Loop *Around = Analyses.Loops.getLoopFor(Plan.Body);
    const SCEV *Repeats = Analyses.Evolution.getBackedgeTakenCount(Around);
    Instruction *Before = Around->getLoopPreheader()->getTerminator();
    bool IsKnown = !isa<SCEVCouldNotCompute>(Repeats) &&
                   Repeats->getType()->getScalarSizeInBits() >= 8 &&
                   Expander.isSafeToExpandAt(Repeats, Before);
    Counts.push_back(IsKnown ? Expander.expandCodeFor(Repeats, nullptr, Before)
                             : nullptr);
  }
  for (auto [Plan, Repeats] : zip(Plans, Counts))
    if (Repeats)
      unroll(Plan, *Analyses.Loops.getLoopFor(Plan.Body), Repeats);
  return true;
}

} // namespace oclc
