// C computes with narrow integers by extending them. That hides the stride in
// `i += get_global_size(0)`, and takes four times the registers for bytes:
//
//   trunc(ext(i) + size)   =>   i + trunc(size)
//   ext(a) < ext(b)        =>   a < b

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/Strides.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

static constexpr unsigned MaxDepth = 3;

static bool extends(const Value &V, const Type *T) {
  return isa<SExtInst, ZExtInst>(V) && cast<CastInst>(V).getSrcTy() == T;
}

static bool hidesExtension(const Value &V, const Type *T, unsigned Depth) {
  const auto *Operation = dyn_cast<BinaryOperator>(&V);
  if (!Operation || Depth == MaxDepth ||
      !keepsLowBits(*Operation, T->getScalarSizeInBits()))
    return extends(V, T);
  return any_of(Operation->operands(), [&](const Value *Operand) {
    return hidesExtension(*Operand, T, Depth + 1);
  });
}

static Value *narrow(IRBuilderBase &B, Value *V, Type *T, unsigned Depth) {
  if (extends(*V, T))
    return cast<CastInst>(V)->getOperand(0);
  if (!hidesExtension(*V, T, Depth))
    return B.CreateTrunc(V, T);
  auto &Operation = *cast<BinaryOperator>(V);
  Value *Left = narrow(B, Operation.getOperand(0), T, Depth + 1);
  Value *Right = narrow(B, Operation.getOperand(1), T, Depth + 1);
  return B.CreateBinOp(Operation.getOpcode(), Left, Right);
}

/// Null unless both sides are extended alike.
static Value *narrowCompare(IRBuilderBase &B, const ICmpInst &Compare) {
  auto *Left = dyn_cast<CastInst>(Compare.getOperand(0));
  auto *Right = dyn_cast<CastInst>(Compare.getOperand(1));
  if (!Left || !Right || !extends(*Left, Right->getSrcTy()) ||
      Left->getOpcode() != Right->getOpcode())
    return nullptr;
  // Sign extension keeps both orders, and zero extension the unsigned one.
  return B.CreateICmp(isa<SExtInst>(Left) ? Compare.getPredicate()
                                          : Compare.getUnsignedPredicate(),
                      Left->getOperand(0), Right->getOperand(0));
}

void narrowIntegers(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    IRBuilder<> B(&I);
    Value *Narrow = nullptr;
    if (const auto *Compare = dyn_cast<ICmpInst>(&I))
      Narrow = narrowCompare(B, *Compare);
    else if (isa<TruncInst>(I) &&
             hidesExtension(*I.getOperand(0), I.getType(), 0))
      Narrow = narrow(B, I.getOperand(0), I.getType(), 0);
    if (Narrow) {
      I.replaceAllUsesWith(Narrow);
      I.eraseFromParent();
    }
  }
}

} // namespace oclc
