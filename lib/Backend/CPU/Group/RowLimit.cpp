// In a step of a tree reduction, `if (lid < s)` holds all that the region does.
// The first chunk reports s, and the entry point ends the row there.
//
// The guard must be run by all work-items or none, outside any loop, with no
// effect before it or after its false side. What the idle work-items would have
// stored in group variables, the first chunk has stored already.

#include "Backend/CPU/Group/RowLimit.h"

#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Shortcuts.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

/// A local id fits any type of 16 bits or more.
static bool isPosition(const Value *V) {
  while (isa<TruncInst, ZExtInst, SExtInst>(V) &&
         V->getType()->getScalarSizeInBits() >= 16)
    V = cast<CastInst>(V)->getOperand(0);
  return primitiveOf(*V) == Primitive::Position;
}

/// The limit of the positions for which \p Condition equals \p Holds.
static Value *emitLimit(IRBuilderBase &B, Value *Condition, bool Holds,
                        const ShapeAnalysis &InGroup) {
  Value *Left = nullptr;
  Value *Right = nullptr;
  if (Holds ? match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)))
            : match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right)))) {
    Value *Limit = emitLimit(B, Left, Holds, InGroup);
    return Limit ? Limit : emitLimit(B, Right, Holds, InGroup);
  }
  const auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare)
    return nullptr;
  CmpInst::Predicate Test =
      Holds ? Compare->getPredicate() : Compare->getInversePredicate();
  Left = Compare->getOperand(0);
  Right = Compare->getOperand(1);
  if (isPosition(Right)) {
    std::swap(Left, Right);
    Test = CmpInst::getSwappedPredicate(Test);
  }
  bool IsInclusive = ICmpInst::isLE(Test) || Test == CmpInst::ICMP_EQ;
  if (!isPosition(Left) || !InGroup(Right).isUniform() ||
      !(IsInclusive || ICmpInst::isLT(Test)))
    return nullptr;
  // A negative bound becomes a huge one, which costs time alone.
  Value *Limit = B.CreateZExt(
      isa<ConstantInt>(Right) ? Right : B.CreateFreeze(Right), B.getInt64Ty());
  return IsInclusive ? B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Limit,
                                               B.getInt64(1))
                     : Limit;
}

GlobalVariable *addRowLimit(Function &Region, Shortcuts &Allowed) {
  ShapeAnalysis InGroup(Region, ShapeAnalysis::WholeGroup);
  auto IsIdle = [](const BasicBlock *Block) {
    return none_of(*Block, hasEffect);
  };
  GlobalVariable *Variable = nullptr;
  for (BasicBlock *Block : InGroup.flow().order()) {
    if (!InGroup.diverges(*Block) || InGroup.flow().loops().getLoopFor(Block) ||
        !InGroup.flow().isRunByAll(*Block) ||
        !all_of(inverse_depth_first(Block), IsIdle))
      continue;
    auto &Branch = *cast<BranchInst>(Block->getTerminator());
    for (unsigned Idle : {1, 0}) {
      if (!all_of(depth_first(Branch.getSuccessor(Idle)), IsIdle))
        continue;
      IRBuilder<> B(&Branch);
      Value *Limit = emitLimit(B, Branch.getCondition(), Idle == 1, InGroup);
      if (!Limit || !Allowed.take(Shortcut::RowLimit))
        continue;
      if (!Variable)
        Variable = createGroupVariable(*Region.getParent(), B.getInt64Ty(),
                                       "row.limit");
      B.CreateStore(Limit, Variable);
      break;
    }
  }
  return Variable;
}

} // namespace oclc
