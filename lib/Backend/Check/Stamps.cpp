#include "Backend/Check/Stamps.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc::check {

/// Divides term by term, as a shift would hide the stride. Null if it cannot.
static Value *divideTerms(IRBuilderBase &B, Value *Sum, uint64_t By) {
  Value *Left = nullptr, *Right = nullptr;
  const APInt *Factor = nullptr;
  if (match(Sum, m_APInt(Factor)))
    return Factor->srem(By) ? nullptr : B.getInt(Factor->sdiv(By));
  if (match(Sum, m_Mul(m_Value(Left), m_Value(Right))))
    return (Right = divideTerms(B, Right, By)) ? B.CreateMul(Left, Right)
                                               : nullptr;
  if (match(Sum, m_Add(m_Value(Left), m_Value(Right))) &&
      (Right = divideTerms(B, Right, By)) && (Left = divideTerms(B, Left, By)))
    return B.CreateAdd(Left, Right);
  return nullptr;
}

Stamps::Stamps(Emitter &E, uint32_t Object, Value *Offset, uint64_t Size,
               Value *Site, uint8_t Flags)
    : E(E), B(E.B), Object(Object), Used(E.Table.usageOf(Object)), Flags(Flags),
      Cells(B.getInt64Ty()) {
  if (Size > Used.Granule)
    Cells = FixedVectorType::get(Cells, Size / Used.Granule);
  if (uint64_t By = Used.Granule / sizeof(Stamp); By <= 1)
    Start = B.CreateMul(Offset, B.getInt64(sizeof(Stamp) / Used.Granule));
  else if (!(Start = divideTerms(B, Offset, By)))
    Start = B.CreateLShr(Offset, Log2_64(By));
  Epoch = E.lookout(Object, offsetof(Lookout, Epoch));
  Value *Shared = B.CreateOr({E.load(offsetof(Thread, Now)), Epoch,
                              B.CreateOr(B.CreateShl(Site, SiteShift), Flags)});
  Own = splat(B.CreateOr(Shared, E.itemStamp()));
}

Value *Stamps::splat(Value *V) {
  auto *Vector = dyn_cast<VectorType>(Cells);
  return Vector ? B.CreateVectorSplat(Vector->getElementCount(), V) : V;
}

Value *Stamps::all(Value *Conditions) {
  auto *Vector = dyn_cast<FixedVectorType>(Cells);
  if (!Vector)
    return Conditions;
  Value *Each = B.getTrue();
  for (unsigned Index = 0; Index < Vector->getNumElements(); ++Index)
    Each = E.both(Each, B.CreateExtractElement(Conditions, Index));
  return Each;
}

Value *Stamps::cellsIn(size_t Plane) {
  return B.CreateInBoundsPtrAdd(
      E.lookout(Object, Plane, B.getPtrTy(GlobalSpace)), Start);
}

Value *Stamps::load(size_t Plane) {
  return B.CreateAlignedLoad(Cells, cellsIn(Plane), Align::Of<Stamp>());
}

void Stamps::store(size_t Plane) {
  B.CreateAlignedStore(Own, cellsIn(Plane), Align::Of<Stamp>());
}

Value *Stamps::hasNone(Value *Bits, Value *Mask) {
  return B.CreateIsNull(B.CreateAnd(Bits, splat(Mask)));
}

Value *Stamps::precedes(Value *Old) {
  bool IsLocal = E.Table.Objects[Object].Space == LocalSpace;
  Value *First = B.CreateOr(Epoch, E.constant(offsetof(Thread, GroupStart)));
  Value *Settled = E.load(offsetof(Thread, Settled) + !IsLocal * sizeof(Stamp));
  Value *IsOwn =
      hasNone(B.CreateXor(Old, Own), E.constant(offsetof(Thread, ActorMask)));
  // No other group has a stamp of this epoch in local memory.
  if (IsLocal)
    return B.CreateOr(B.CreateICmpULT(Old, splat(B.CreateAdd(First, Settled))),
                      IsOwn);
  return B.CreateOr(
      {B.CreateICmpULT(Old, splat(Epoch)),
       B.CreateICmpULT(B.CreateSub(Old, splat(First)), splat(Settled)), IsOwn});
}

Value *Stamps::share() {
  Value *First = load(offsetof(Lookout, First));
  Value *Written = load(offsetof(Lookout, Writes));
  Value *IsCalm = precedes(Written);
  Value *Replaces = precedes(First);
  Value *IsVacant = B.getFalse();
  if (Used.sharesPlanes()) {
    Value *IsRead = hasNone(Written, B.getInt64(WriteStamp));
    IsVacant = all(B.CreateOr(B.CreateICmpULT(Written, splat(Epoch)),
                              B.CreateAnd(IsCalm, IsRead)));
    IsCalm = B.CreateOr(IsCalm, IsRead);
  }
  if (Used.IsAtomic) {
    auto Coexists = [&](Value *Old) {
      return Flags & AtomicStamp
                 ? B.CreateNot(hasNone(Old, B.getInt64(AtomicStamp)))
                 : hasNone(Old, B.getInt64(WriteStamp));
    };
    Value *Latest = load(offsetof(Lookout, Latest));
    IsCalm = B.CreateAnd({IsCalm, B.CreateOr(Replaces, Coexists(First)),
                          B.CreateOr(precedes(Latest), Coexists(Latest))});
    Replaces = B.CreateAnd(
        Replaces, B.CreateOr(B.CreateICmpULT(First, splat(Epoch)),
                             hasNone(B.CreateXor(First, Own),
                                     B.getInt64(AtomicStamp | WriteStamp))));
  }
  IsCalm = all(IsCalm);
  Replaces = all(Replaces);
  Value *IsShared = E.both(IsCalm, B.CreateNot(IsVacant));
  E.when(IsVacant, [&] { store(offsetof(Lookout, Writes)); });
  E.when(B.CreateAnd(IsShared, Replaces),
         [&] { store(offsetof(Lookout, First)); });
  E.when(B.CreateAnd(IsShared, B.CreateNot(Replaces)),
         [&] { store(offsetof(Lookout, Latest)); });
  return IsCalm;
}

Value *Stamps::mayOverwrite() {
  Value *IsCalm = precedes(load(offsetof(Lookout, Writes)));
  if (Used.Reads)
    for (size_t Plane : {offsetof(Lookout, First), offsetof(Lookout, Latest)})
      IsCalm = B.CreateAnd(IsCalm, precedes(load(Plane)));
  return all(IsCalm);
}

Value *Stamps::overwrite() {
  store(offsetof(Lookout, Writes));
  return B.CreateNot(
      all(B.CreateICmpEQ(load(offsetof(Lookout, WritesAgain)), Own)));
}

} // namespace oclc::check
