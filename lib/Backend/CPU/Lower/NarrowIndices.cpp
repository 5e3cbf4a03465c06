// `i += get_global_size(0)` with a 32-bit i extends, adds and truncates. The
// extension hides the stride, so the sum is made in the narrow type:
//
//   trunc(ext(i) + size)   =>   i + trunc(size)

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Vectorize/Strides.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

static constexpr unsigned MaxDepth = 3;

static bool extends(const Value &V, const Type *T) {
  return isa<SExtInst, ZExtInst>(V) && cast<CastInst>(V).getSrcTy() == T;
}

static bool hidesExtension(const Value &V, const Type *T, unsigned Depth) {
  const auto *Operation = dyn_cast<BinaryOperator>(&V);
  if (!Operation || Depth == MaxDepth || !keepsLowBits(*Operation))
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

void narrowIndices(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<TruncInst>(I) || !I.getType()->isIntegerTy(32) ||
        !hidesExtension(*I.getOperand(0), I.getType(), 0))
      continue;
    IRBuilder<> B(&I);
    I.replaceAllUsesWith(narrow(B, I.getOperand(0), I.getType(), 0));
    I.eraseFromParent();
  }
}

} // namespace oclc
