// No list of locks could be complete, so the rule is the other way round. Every
// loop that can observe other work-items waits, unless one of these shows that
// it ends by its own efforts:
//
//   - No exit depends on what it observes.
//   - It counts up to a limit, and the count is more than a watchdog.
//   - It repeats only when an exchange fails against the latest value. Another
//     work-item must then have succeeded.
//   - It takes numbers from a counter until they reach a limit, uses them, and
//     never turns a counter back.

#include "Backend/CPU/Analysis/Waits.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/LoopAnalyses.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Program/Assert.h"
#include "Program/KernelInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

namespace {
class LoopJudge {
public:
  LoopJudge(const Loop &Around, LoopAnalyses &A, EffectAnalysis &Effects,
            bool AreDisjoint);

  /// \p HasInnerWait says that a loop within this one waits.
  bool waits(bool HasInnerWait) const;
  bool meetsEachTime() const;

private:
  bool runsEachTime(const BasicBlock &Block) const {
    return A.Dominators.dominates(&Block, Around.getLoopLatch());
  }
  bool mayHoldObservation(const LoadInst &Load) const;
  bool observes(const Value &Condition, bool ThroughLoads) const;
  bool onlyCounts(const Value &Number) const;
  bool worksThroughCount() const;
  bool endsByItself(const BranchInst &Exit) const;
  bool isLatest(const Value &Expected, const AtomicCmpXchgInst &Exchange) const;
  bool isLimitReached(Value &Condition, bool Holds) const;

  const Loop &Around;
  LoopAnalyses &A;
  bool AreDisjoint;
  SmallVector<const Instruction *> Writes;
  bool Observes = false;
  bool Orders = false;
  /// Whether the only shared writes add positive constants.
  bool OnlyCountsUp = true;
};
} // namespace

static bool countsUp(const Value &V) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&V);
  return Update && Update->getOperation() == AtomicRMWInst::Add &&
         match(Update->getValOperand(), m_StrictlyPositive());
}

LoopJudge::LoopJudge(const Loop &Around, LoopAnalyses &A,
                     EffectAnalysis &Effects, bool AreDisjoint)
    : Around(Around), A(A), AreDisjoint(AreDisjoint) {
  for (const BasicBlock *Block : Around.blocks())
    for (const Instruction &I : *Block) {
      oclc::Effects Own = Effects(I);
      Observes |= Own.Observes;
      Orders |= Own.Orders;
      bool IsSameEachTime = countsUp(I) && runsEachTime(*Block) &&
                            Around.hasLoopInvariantOperands(&I);
      if (I.mayWriteToMemory() && !isa<LoadInst, FenceInst>(I) &&
          !primitiveOf(I) && !I.isLifetimeStartOrEnd() && !IsSameEachTime)
        Writes.push_back(&I);
      if (I.mayWriteToMemory() &&
          (I.isAtomic() || I.isVolatile() || definedCallee(I)))
        OnlyCountsUp &= countsUp(I);
    }
}

static const Value *addressOf(const Instruction &I) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
             ? I.getOperand(0)
             : getLoadStorePointerOperand(&I);
}

bool LoopJudge::mayHoldObservation(const LoadInst &Load) const {
  const Value *Read = getUnderlyingObject(Load.getPointerOperand());
  return any_of(Writes, [&](const Instruction *Write) {
    const Value *Address = addressOf(*Write);
    if (!Address)
      return true;
    unsigned Space = Address->getType()->getPointerAddressSpace();
    const Value *Written = getUnderlyingObject(Address);
    return (Space == GlobalSpace || Space == GenericSpace) &&
           !(AreDisjoint && Read != Written && isa<Argument>(Read) &&
             isa<Argument>(Written));
  });
}

/// A value is taken to observe if it is picked by control flow, or read from
/// memory in which the work-item may have left an observation.
bool LoopJudge::observes(const Value &Condition, bool ThroughLoads) const {
  SmallSetVector<const Value *, 16> Sources;
  Sources.insert(&Condition);
  for (size_t Next = 0; Next < Sources.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Sources[Next]);
    if (!I || !Around.contains(I))
      continue;
    if (isa<PHINode>(I) && I->getParent() != Around.getHeader())
      return true;
    if (I->mayReadFromMemory()) {
      const auto *Load = dyn_cast<LoadInst>(I);
      unsigned Space = Load ? Load->getPointerAddressSpace() : GenericSpace;
      bool IsInput = Space == GlobalSpace && Load->isSimple() &&
                     !ThroughLoads && !mayHoldObservation(*Load);
      if (Space != ConstantSpace && !IsInput)
        return true;
    }
    Sources.insert_range(I->operand_values());
  }
  return false;
}

static Value *withoutBitCasts(const Value *V) {
  while (isa<BitCastInst, FreezeInst>(V))
    V = cast<Instruction>(V)->getOperand(0);
  return const_cast<Value *>(V);
}

/// The exchange whose success makes \p Condition equal to \p Holds.
static const AtomicCmpXchgInst *exchangeOf(Value &Condition, bool Holds) {
  Value *Left = nullptr;
  Value *Right = nullptr;
  if (match(&Condition, m_Not(m_Value(Left))))
    return exchangeOf(*Left, !Holds);
  if (match(&Condition, m_ExtractValue<1>(m_Value(Left))))
    return Holds ? dyn_cast<AtomicCmpXchgInst>(Left) : nullptr;
  if (!match(&Condition,
             m_SpecificICmp(Holds ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE,
                            m_Value(Left), m_Value(Right))))
    return nullptr;
  for (auto [Found, Expected] : {std::pair(Left, Right), {Right, Left}})
    if (Value *Pair;
        match(withoutBitCasts(Found), m_ExtractValue<0>(m_Value(Pair))))
      if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(Pair);
          Exchange && withoutBitCasts(Exchange->getCompareOperand()) ==
                          withoutBitCasts(Expected))
        return Exchange;
  return nullptr;
}

/// Whether each iteration after the first expects what was last seen there.
bool LoopJudge::isLatest(const Value &Expected,
                         const AtomicCmpXchgInst &Exchange) const {
  Value *V = withoutBitCasts(&Expected);
  // A union may keep it as one element of a vector.
  Value *Vector = nullptr;
  if (uint64_t Index = 0;
      match(V, m_ExtractElt(m_Value(Vector), m_ConstantInt(Index))))
    if (auto *Phi = dyn_cast<PHINode>(withoutBitCasts(Vector));
        Phi && Phi->getParent() == Around.getHeader()) {
      Value *Next =
          withoutBitCasts(Phi->getIncomingValueForBlock(Around.getLoopLatch()));
      return Next->getType() == Vector->getType() &&
             match(Next, m_InsertElt(m_Value(),
                                     m_ExtractValue<0>(m_Specific(&Exchange)),
                                     m_SpecificInt(Index)));
    }
  if (const auto *Phi = dyn_cast<PHINode>(V);
      Phi && Phi->getParent() == Around.getHeader())
    V = withoutBitCasts(Phi->getIncomingValueForBlock(Around.getLoopLatch()));
  // The C11 form keeps the expected value if it was the one found.
  if (Value *Condition, *True, *False;
      match(V, m_Select(m_Value(Condition), m_Value(True), m_Value(False))))
    V = withoutBitCasts(exchangeOf(*Condition, true) == &Exchange    ? False
                        : exchangeOf(*Condition, false) == &Exchange ? True
                                                                     : V);
  const auto *Load = dyn_cast<LoadInst>(V);
  return match(V, m_ExtractValue<0>(m_Specific(&Exchange))) ||
         (Load && Around.contains(Load) &&
          Load->getPointerOperand() == Exchange.getPointerOperand());
}

/// Whether the loop does nothing with \p Number but step it and test it.
bool LoopJudge::onlyCounts(const Value &Number) const {
  SmallSetVector<const Value *, 8> Forms;
  Forms.insert(&Number);
  for (size_t Next = 0; Next < Forms.size(); ++Next)
    for (const User *By : Forms[Next]->users()) {
      const auto &I = *cast<Instruction>(By);
      if (!Around.contains(&I) || isa<ICmpInst>(I))
        continue;
      if (!isa<PHINode, CastInst, FreezeInst>(I) &&
          !match(&I, m_Add(m_Value(), m_Constant())))
        return false;
      Forms.insert(&I);
    }
  return true;
}

/// Whether the loop has a limit, and other work for each iteration up to it.
/// One that repeats the same attempt is a wait with a watchdog.
bool LoopJudge::worksThroughCount() const {
  if (isa<SCEVCouldNotCompute>(
          A.Evolution.getSymbolicMaxBackedgeTakenCount(&Around)))
    return false;
  for (PHINode &Phi : Around.getHeader()->phis())
    if (A.Evolution.isSCEVable(Phi.getType()) &&
        isa<SCEVAddRecExpr>(A.Evolution.getSCEV(&Phi)) && !onlyCounts(Phi))
      return true;
  return any_of(Writes, [&](const Instruction *Write) {
    const Value *Address = addressOf(*Write);
    return Address && Write->isAtomic() &&
           !A.Evolution.isLoopInvariant(
               A.Evolution.getSCEV(const_cast<Value *>(Address)), &Around);
  });
}

bool LoopJudge::isLimitReached(Value &Condition, bool Holds) const {
  const auto *Compare = dyn_cast<ICmpInst>(&Condition);
  if (!Compare || !OnlyCountsUp)
    return false;
  CmpInst::Predicate Test =
      Holds ? Compare->getPredicate() : Compare->getInversePredicate();
  bool IsSwapped = Around.isLoopInvariant(Compare->getOperand(0));
  if (IsSwapped)
    Test = CmpInst::getSwappedPredicate(Test);
  Value *Number = Compare->getOperand(IsSwapped);
  match(Number, m_ZExtOrSExt(m_Value(Number)));
  if (isa<Constant>(Number) || onlyCounts(*Number))
    return false;
  if (const auto *Phi = dyn_cast<PHINode>(Number);
      Phi && Phi->getParent() == Around.getHeader())
    Number = Phi->getIncomingValueForBlock(Around.getLoopLatch());
  return (ICmpInst::isGE(Test) || ICmpInst::isGT(Test)) &&
         Around.isLoopInvariant(Compare->getOperand(!IsSwapped)) &&
         countsUp(*Number) && Around.contains(cast<Instruction>(Number)) &&
         Around.hasLoopInvariantOperands(cast<Instruction>(Number));
}

bool LoopJudge::endsByItself(const BranchInst &Exit) const {
  bool Leaves = !Around.contains(Exit.getSuccessor(0));
  Value &Condition = *Exit.getCondition();
  const AtomicCmpXchgInst *Exchange = exchangeOf(Condition, Leaves);
  return isLimitReached(Condition, Leaves) ||
         (Exchange && Around.contains(Exchange) && !Exchange->isWeak() &&
          Around.isLoopInvariant(Exchange->getPointerOperand()) &&
          isLatest(*Exchange->getCompareOperand(), *Exchange));
}

bool LoopJudge::waits(bool HasInnerWait) const {
  if (!Observes || worksThroughCount())
    return false;
  SmallVector<BasicBlock *> Exiting;
  Around.getExitingBlocks(Exiting);
  bool Depends = Exiting.empty();
  for (const BasicBlock *Block : Exiting) {
    const auto *Exit = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Exit || !runsEachTime(*Block))
      Depends = true;
    else if (endsByItself(*Exit))
      return false;
    else
      // Without an order, reading what another work-item writes is a race.
      Depends |= observes(*Exit->getCondition(), Orders || HasInnerWait);
  }
  return Depends;
}

bool LoopJudge::meetsEachTime() const {
  return any_of(Around.blocks(), [&](const BasicBlock *Block) {
    return runsEachTime(*Block) && any_of(*Block, [](const Instruction &I) {
             std::optional<Primitive> Which = primitiveOf(I);
             return Which && joinsGroup(*Which);
           });
  });
}

Waits findWaits(Function &F, bool AreDisjoint) {
  LoopAnalyses A(F);
  EffectAnalysis Effects;
  Waits Found;
  SmallPtrSet<const Loop *, 4> AroundWaits;
  SmallVector<Loop *, 4> OuterFirst = A.Loops.getLoopsInPreorder();
  for (const Loop *Around : reverse(OuterFirst)) {
    OCLC_ASSERT(Around->getLoopLatch(), "a loop has one latch");
    LoopJudge Judge(*Around, A, Effects, AreDisjoint);
    bool HasInnerWait = AroundWaits.contains(Around);
    bool Waits = Judge.waits(HasInnerWait);
    if (Waits || HasInnerWait)
      AroundWaits.insert(Around->getParentLoop());
    Found.Any |= Waits;
    if (Waits && !Judge.meetsEachTime())
      Found.Spinning.push_back(Around->getHeader());
  }
  return Found;
}

} // namespace oclc
