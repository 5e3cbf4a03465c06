// A loop that waits for the host or for another group does no harm in lanes. It
// must be such a loop if, between the barriers around it, no other work-item of
// the group signals anything: either none does, or one work-item alone both
// waits and signals.
//
//   if (get_local_id(0) == 0) { while (!atomic_load(before));
//   atomic_store(mine); }

#include "Backend/CPU/Analysis/LoneWaits.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/Strides.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

static bool isSameInGroup(const Value *V, unsigned Depth = 4) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return true;
  if (std::optional<Primitive> Which = primitiveOf(*I))
    return spreadOf(*Which) == Spread::Group;
  return Depth > 0 && isPure(*I) &&
         all_of(I->operand_values(), [&](const Value *Operand) {
           return isSameInGroup(Operand, Depth - 1);
         });
}

/// Whether \p V differs between any two work-items of a row.
static bool isIdInRow(const Value *V) {
  while (isa<TruncInst, ZExtInst, SExtInst>(V) &&
         V->getType()->getScalarSizeInBits() >= 16)
    V = cast<CastInst>(V)->getOperand(0);
  return (primitiveOf(*V) == Primitive::LocalId ||
          primitiveOf(*V) == Primitive::GlobalId) &&
         cast<Constant>(cast<CallInst>(V)->getArgOperand(0))->isNullValue();
}

/// The comparison that leaves one work-item of a row, if \p Condition is \p
/// Holds.
static const ICmpInst *selectsOne(Value *Condition, bool Holds) {
  Value *Left = nullptr;
  Value *Right = nullptr;
  if (Holds ? match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)))
            : match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right)))) {
    const ICmpInst *Found = selectsOne(Left, Holds);
    return Found ? Found : selectsOne(Right, Holds);
  }
  bool Selects =
      match(Condition,
            m_SpecificICmp(Holds ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE,
                           m_Value(Left), m_Value(Right))) &&
      ((isIdInRow(Left) && isSameInGroup(Right)) ||
       (isIdInRow(Right) && isSameInGroup(Left)));
  return Selects ? cast<ICmpInst>(Condition) : nullptr;
}

static const ICmpInst *guardOf(const BasicBlock &Block,
                               const DominatorTree &Dominators) {
  for (const DomTreeNode *Node = Dominators[&Block]; Node;
       Node = Node->getIDom()) {
    const BasicBlock *From = Node->getBlock()->getSinglePredecessor();
    const auto *Branch =
        From ? dyn_cast<BranchInst>(From->getTerminator()) : nullptr;
    if (Branch && Branch->isConditional())
      if (const ICmpInst *Found =
              selectsOne(Branch->getCondition(),
                         Branch->getSuccessor(0) == Node->getBlock()))
        return Found;
  }
  return nullptr;
}

/// The instructions that no barrier parts from those of \p Start.
static SetVector<const Instruction *> between(const BasicBlock &Start) {
  SetVector<const Instruction *> Found;
  auto Add = [&](const Instruction &I) {
    if (std::optional<Primitive> Which = primitiveOf(I);
        !Which || !joinsGroup(*Which))
      Found.insert(&I);
  };
  Found.insert(&Start.front());
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    const Instruction &I = *Found[Next];
    if (const Instruction *After = I.getNextNode())
      Add(*After);
    else
      for (const BasicBlock *To : successors(I.getParent()))
        Add(To->front());
    if (const Instruction *Before = I.getPrevNode())
      Add(*Before);
    else
      for (const BasicBlock *From : predecessors(I.getParent()))
        Add(From->back());
  }
  return Found;
}

LoneWait judgeLoneWaits(Function &F, ArrayRef<BasicBlock *> Spinning) {
  DominatorTree Dominators(F);
  LoneWait Result = LoneWait::Always;
  for (const BasicBlock *Header : Spinning) {
    SetVector<const Instruction *> Around = between(*Header);
    // Beside a fence, programs signal with ordinary stores too.
    bool HasFence = any_of(Around, IsaPred<FenceInst>);
    const ICmpInst *Waiter = guardOf(*Header, Dominators);
    for (const Instruction *I : Around) {
      bool Signals =
          I->mayWriteToMemory() && !isa<LoadInst, FenceInst>(I) &&
          !primitiveOf(*I) &&
          (I->isAtomic() || I->isVolatile() || definedCallee(*I) || HasFence);
      if (!Signals)
        continue;
      const ICmpInst *Guard = guardOf(*I->getParent(), Dominators);
      if (!Waiter || !Guard ||
          !equal(Guard->operand_values(), Waiter->operand_values()))
        return LoneWait::Never;
      Result = LoneWait::InOneRow;
    }
  }
  return Result;
}

} // namespace oclc
