// Between blocks, LLVM holds a vector of i1 in the narrowest elements that make
// a legal type, and packs and unpacks it at every definition and use. Here
// masks are combined and carried as vectors of i32, which is what comparisons
// produce and blends take. A use gets its i1 back from the sign bit, at no
// cost.

#include "Backend/CPU/Vectorize/WidenMasks.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

static bool isMask(const Value &V) {
  const auto *T = dyn_cast<FixedVectorType>(V.getType());
  return T && T->getElementType()->isIntegerTy(1) && T->getNumElements() > 1;
}

/// Whether \p V makes a mask from other masks, lane by lane.
static bool isCombination(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  return I && isMask(V) &&
         (I->isBitwiseLogicOp() || isa<PHINode, SelectInst, FreezeInst>(I));
}

namespace {
class MaskWidener {
public:
  void run(Function &F);

private:
  Value *wide(Value *Mask);
  Value *combine(Instruction &I);

  DenseMap<Value *, Value *> Wide;
};
} // namespace

Value *MaskWidener::wide(Value *Mask) {
  Value *&Known = Wide[Mask];
  if (!Known) {
    IRBuilder<> B(Mask->getContext());
    if (auto *I = dyn_cast<Instruction>(Mask))
      B.SetInsertPoint(I->getNextNode());
    Known = B.CreateSExt(Mask, Mask->getType()->getWithNewBitWidth(32));
  }
  return Known;
}

Value *MaskWidener::combine(Instruction &I) {
  IRBuilder<> B(&I);
  Value *Left = nullptr;
  Value *Right = nullptr;
  if (isa<PHINode>(I))
    return B.CreatePHI(I.getType()->getWithNewBitWidth(32), I.getNumOperands());
  if (match(&I, m_LogicalAnd(m_Value(Left), m_Value(Right)))) {
    Left = wide(Left);
    return B.CreateAnd(Left, wide(Right));
  }
  if (match(&I, m_LogicalOr(m_Value(Left), m_Value(Right)))) {
    Left = wide(Left);
    return B.CreateOr(Left, wide(Right));
  }
  Instruction *Copy = I.clone();
  Copy->mutateType(I.getType()->getWithNewBitWidth(32));
  for (Use &Operand : drop_begin(Copy->operands(), isa<SelectInst>(I)))
    Operand = wide(Operand);
  return B.Insert(Copy);
}

/// A test for any or all lanes first folds them into one register, which is
/// cheaper than packing them.
static void foldTest(Instruction &I) {
  constexpr unsigned RegisterLanes = 8;
  Value *Lanes = nullptr;
  CmpPredicate Test;
  if (!match(&I, m_ICmp(Test,
                        m_BitCast(m_SpecificICmp(CmpInst::ICMP_SLT,
                                                 m_Value(Lanes), m_Zero())),
                        m_CombineOr(m_Zero(), m_AllOnes()))) ||
      !ICmpInst::isEquality(Test) || I.getType()->isVectorTy() ||
      !Lanes->getType()->isVectorTy() ||
      !Lanes->getType()->isIntOrIntVectorTy())
    return;
  bool IsAny = match(I.getOperand(1), m_Zero());
  IRBuilder<> B(&I);
  unsigned Count = cast<FixedVectorType>(Lanes->getType())->getNumElements();
  if (Count <= RegisterLanes || !isPowerOf2_32(Count))
    return;
  while (Count > RegisterLanes) {
    Count /= 2;
    Value *Low =
        B.CreateShuffleVector(Lanes, createSequentialMask(0, Count, 0));
    Value *High =
        B.CreateShuffleVector(Lanes, createSequentialMask(Count, Count, 0));
    Lanes = IsAny ? B.CreateOr(Low, High) : B.CreateAnd(Low, High);
  }
  I.setOperand(0, B.CreateBitCast(B.CreateIsNeg(Lanes), B.getIntNTy(Count)));
  I.setOperand(1, ConstantInt::getSigned(B.getIntNTy(Count), IsAny ? 0 : -1));
}

void MaskWidener::run(Function &F) {
  SmallVector<Instruction *> Combinations;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (isCombination(I))
        Combinations.push_back(&I);
  for (Instruction *I : Combinations) {
    Value *Combined = combine(*I);
    Wide[I] = Combined;
  }
  for (Instruction *I : Combinations)
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
        Value *WideIncoming = wide(Incoming);
        cast<PHINode>(Wide[Phi])->addIncoming(WideIncoming, From);
      }

  SmallVector<Use *> Uses;
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands()) {
      const auto *Defined = dyn_cast<Instruction>(Operand);
      if (Defined && isMask(*Defined) && !isCombination(I) &&
          (isCombination(*Defined) || Defined->getParent() != I.getParent()))
        Uses.push_back(&Operand);
    }
  for (Use *Operand : Uses) {
    auto *By = cast<Instruction>(Operand->getUser());
    Value *Lanes = wide(*Operand);
    *Operand = IRBuilder<>(By).CreateIsNeg(Lanes);
  }
  for (Instruction *I : Combinations)
    I->dropAllReferences();
  for (Instruction *I : Combinations)
    I->eraseFromParent();
  for_each(instructions(F), foldTest);
}

void widenMasks(Function &F) { MaskWidener().run(F); }

} // namespace oclc
