// Atomic updates take effect in lane order. If all lanes update one address,
// they are combined into a single update, and each lane's result comes from a
// scan. One thread runs a whole group, so in local memory nothing needs a lock.

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Vectorize/Addresses.h"
#include "Backend/CPU/Vectorize/Widen.h"
#include "Program/KernelInfo.h"

#include "Backend/CPU/Base/Transpose.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace oclc {

using Operation = AtomicRMWInst::BinOp;

static bool isUnshared(Lanes &L, const Instruction &I) {
  const Value &Pointer = *I.getOperand(0);
  return isGroupVariable(Pointer) || I.hasMetadata(marker::Unshared) ||
         (Pointer.getType()->getPointerAddressSpace() == LocalSpace &&
          L.Owner.take(Shortcut::OwnMemory));
}

/// Null unless updates by \p Op may be regrouped. Floating-point updates come
/// from collectives, whose order is unspecified.
static Constant *identityOf(Operation Op, Type *T) {
  unsigned Bits = T->getScalarSizeInBits();
  switch (Op) {
  case Operation::Add:
  case Operation::Sub:
  case Operation::Or:
  case Operation::Xor:
  case Operation::UMax:
    return Constant::getNullValue(T);
  case Operation::And:
  case Operation::UMin:
    return Constant::getAllOnesValue(T);
  case Operation::Max:
    return ConstantInt::get(T, APInt::getSignedMinValue(Bits));
  case Operation::Min:
    return ConstantInt::get(T, APInt::getSignedMaxValue(Bits));
  case Operation::FAdd:
    return ConstantFP::getNegativeZero(T);
  case Operation::FMin:
  case Operation::FMax:
    return ConstantFP::getQNaN(T);
  default:
    return nullptr;
  }
}

/// Returns the old value.
static Value *emitUpdate(Lanes &L, const AtomicRMWInst &I, Value *Address,
                         Value *Operand) {
  IRBuilderBase &B = L.B;
  if (!isUnshared(L, I))
    return emitCopy(B, I, {Address, Operand});
  Value *Old = B.CreateAlignedLoad(I.getType(), Address, I.getAlign());
  B.CreateAlignedStore(buildAtomicRMWValue(I.getOperation(), B, Old, Operand),
                       Address, I.getAlign());
  return Old;
}

/// One update for all of \p Terms. Returns what each of them would have found.
static Value *emitTree(Lanes &L, AtomicRMWInst &I, Value *Terms,
                       Constant *Identity) {
  IRBuilderBase &B = L.B;
  Operation Op =
      I.getOperation() == Operation::Sub ? Operation::Add : I.getOperation();
  auto Combine = [&](Value *Left, Value *Right) {
    return buildAtomicRMWValue(Op, B, Left, Right);
  };
  Value *Address = L.first(I.getPointerOperand());
  if (I.use_empty()) {
    emitUpdate(L, I, Address, foldHalves(B, Terms, Combine));
    return nullptr;
  }
  unsigned Count = elementCount(Terms->getType());
  auto ShiftUp = [&](Value *V, unsigned By) {
    return B.CreateShuffleVector(B.CreateVectorSplat(Count, Identity), V,
                                 createSequentialMask(Count - By, Count, 0));
  };
  for (unsigned By = 1; By < Count; By *= 2)
    Terms = Combine(ShiftUp(Terms, By), Terms);
  Value *Old =
      emitUpdate(L, I, Address, B.CreateExtractElement(Terms, Count - 1));
  Value *Before = ShiftUp(Terms, 1);
  return buildAtomicRMWValue(I.getOperation(), B,
                             B.CreateVectorSplat(Count, Old), Before);
}

static Value *emitCombined(Lanes &L, AtomicRMWInst &I, Constant *Identity) {
  Value *Terms =
      L.blend(L.Mask, L.vector(I.getValOperand()), L.splat(Identity));
  // A sum must round alike in chunks of any width, and in the plain form.
  unsigned Count = I.getOperation() == Operation::FAdd
                       ? L.Target.treeSize(L.Width)
                       : L.Width;
  SmallVector<Value *> Results;
  for (unsigned Start = 0; Start < L.Width; Start += Count)
    Results.push_back(emitTree(
        L, I,
        Count == L.Width ? Terms
                         : L.B.CreateShuffleVector(
                               Terms, createSequentialMask(Start, Count, 0)),
        Identity));
  return I.use_empty() ? nullptr : concatenate(L.B, Results);
}

static Value *widenUpdate(Lanes &L, AtomicRMWInst &I) {
  Value *Pointer = I.getPointerOperand();
  Value *Operand = I.getValOperand();
  Shape Where = L.Shapes(Pointer);
  Constant *Identity = identityOf(I.getOperation(), I.getType());
  if (Where.isUniform() && Identity &&
      (isGroupVariable(*Pointer) ||
       (I.getType()->isIntegerTy() && L.Owner.take(Shortcut::CombineAtomics))))
    return emitCombined(L, I, Identity);

  L.Owner.note(I, Cost::OneLaneAtATime);
  Addresses Each = Where.isVarying() ? Addresses(L, Pointer)
                                     : Addresses(L, L.first(Pointer),
                                                 Where.stride(), std::nullopt);
  bool IsSame = L.Shapes(Operand).isUniform();
  Value *Operands = IsSame ? L.first(Operand) : L.vector(Operand);
  auto Update = [&](unsigned LanesAtOnce) {
    LaneLoop Loop(L, LanesAtOnce);
    Value *Old = nullptr;
    do {
      Value *Address = Each.at(Loop);
      Old = emitUpdate(L, I, Address,
                       IsSame ? Operands : Loop.read(Operands, I.getType()));
    } while (Loop.nextLane());
    return Loop.finish(I.use_empty() ? nullptr : Old);
  };
  if (!isUnshared(L, I) || !I.use_empty())
    return Update(1);
  // Here the loop would take longer than the updates.
  return L.ifLikely(
      L.all(L.Mask),
      [&] {
        SaveAndRestore<Value *> All(
            L.Mask, Constant::getAllOnesValue(L.Mask->getType()));
        return Update(std::min(L.Width, 8U));
      },
      [&] { return Update(1); });
}

static Value *emitExchange(Lanes &L, const AtomicCmpXchgInst &I,
                           ArrayRef<Value *> Operands) {
  IRBuilderBase &B = L.B;
  if (!isUnshared(L, I))
    return emitCopy(B, I, Operands);
  auto [Old, Same] =
      buildCmpXchgValue(B, Operands[0], Operands[1], Operands[2], I.getAlign());
  Value *Pair = B.CreateInsertValue(PoisonValue::get(I.getType()), Old, 0);
  return B.CreateInsertValue(Pair, Same, 1);
}

Value *widenAtomic(Lanes &L, Instruction &I) {
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  auto Scalar = [&](ArrayRef<Value *> Operands) {
    return Update ? emitUpdate(L, *Update, Operands[0], Operands[1])
                  : emitExchange(L, cast<AtomicCmpXchgInst>(I), Operands);
  };
  // Only the result of a single lane is uniform.
  if (L.Shapes(&I).isUniform())
    return Scalar(L.operands(I));
  return Update ? widenUpdate(L, *Update) : emitPerLane(L, I, Scalar);
}

} // namespace oclc
