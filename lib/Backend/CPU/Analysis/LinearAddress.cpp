// 32-bit arithmetic in an index may wrap, which moves the address by 2^32
// elements. Where that is beyond the reach of the base, it cannot have happened
// between two valid accesses. Elsewhere, only arithmetic that is known not to
// wrap is taken apart.

#include "Backend/CPU/Analysis/LinearAddress.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "Program/KernelInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

static constexpr unsigned MaxDepth = 8;

/// \p MayWrap says whether wrapping is harmless at the width of \p V.
static void addIndex(LinearAddress &To, const GetElementPtrInst &GEP,
                     const Value *V, uint64_t Scale, bool MayWrap,
                     unsigned Depth) {
  const APInt *C = nullptr;
  const Value *X = nullptr;
  const Value *Y = nullptr;
  auto Add = [&](const Value *Part, uint64_t Factor) {
    addIndex(To, GEP, Part, Scale * Factor, MayWrap, Depth + 1);
  };
  if (match(V, m_APInt(C))) {
    To.Offset += Scale * C->getSExtValue();
    return;
  }
  if (match(V, m_ZExtOrSExt(m_Value(X))) && V->getType()->isIntegerTy(64) &&
      X->getType()->isIntegerTy(32)) {
    MayWrap = indexFitsInt(*GEP.getPointerOperand(), 2 * (Scale & -Scale));
    if (MayWrap || isa<SExtInst>(V))
      return Add(X, 1);
  }
  if (MayWrap && V->getType()->isIntegerTy(32) &&
      match(V, m_Trunc(m_Value(X))) && X->getType()->isIntegerTy(64))
    return Add(X, 1);
  const auto *Operation = dyn_cast<OverflowingBinaryOperator>(V);
  if (Operation && Depth < MaxDepth &&
      (MayWrap || Operation->hasNoSignedWrap())) {
    if (match(V, m_CombineOr(m_Add(m_Value(X), m_Value(Y)),
                             m_Sub(m_Value(X), m_Value(Y))))) {
      Add(X, 1);
      return Add(Y, Operation->getOpcode() == Instruction::Add ? 1 : -1);
    }
    if (match(V, m_c_Mul(m_Value(X), m_APInt(C))))
      return Add(X, C->getSExtValue());
    if (match(V, m_Shl(m_Value(X), m_APInt(C))) && C->ult(31))
      return Add(X, 1 << C->getZExtValue());
  }
  To.Terms[V] += Scale;
}

LinearAddress::LinearAddress(const Value &Pointer) : Base(&Pointer) {
  for (unsigned Depth = 0; Depth < MaxDepth; ++Depth) {
    const auto *GEP = dyn_cast<GetElementPtrInst>(Base);
    if (!GEP || !GEP->isInBounds())
      return;
    const DataLayout &Sizes = GEP->getDataLayout();
    for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
      const Value *Index = It.getOperand();
      if (StructType *Fields = It.getStructTypeOrNull())
        Offset += Sizes.getStructLayout(Fields)->getElementOffset(
            cast<ConstantInt>(Index)->getZExtValue());
      else
        addIndex(*this, *GEP, Index, It.getSequentialElementStride(Sizes),
                 Index->getType()->isIntegerTy(64), 0);
    }
    Base = GEP->getPointerOperand();
  }
}

bool haveSeparateSpaces(const Instruction &Left, const Instruction &Right) {
  // The local variables of a work-item that is alone may have become private.
  auto SpaceOf = [](const Instruction &Access) -> unsigned {
    const Value *Pointer = getLoadStorePointerOperand(&Access);
    unsigned Space = Pointer->getType()->getPointerAddressSpace();
    return Space == PrivateSpace ? LocalSpace : Space;
  };
  auto IsInVariable = [](const Instruction &Access) {
    return isa<GlobalVariable>(
        getUnderlyingObject(getLoadStorePointerOperand(&Access)));
  };
  if (SpaceOf(Left) != SpaceOf(Right))
    return SpaceOf(Left) != GenericSpace && SpaceOf(Right) != GenericSpace;
  return getLoadStoreAddressSpace(&Left) != getLoadStoreAddressSpace(&Right) &&
         (IsInVariable(Left) || IsInVariable(Right));
}

bool mayConflict(const Instruction &I, const Instruction &Access,
                 bool AreDisjoint) {
  unsigned Space = getLoadStoreAddressSpace(&Access);
  if (isa<LoadInst>(Access) ? !I.mayWriteToMemory() || Space == ConstantSpace
                            : !I.mayReadOrWriteMemory())
    return false;
  if (!isa<LoadInst, StoreInst>(I) || I.isAtomic() || Space == GenericSpace)
    return true;
  const auto *Left =
      dyn_cast<Argument>(getUnderlyingObject(getLoadStorePointerOperand(&I)));
  const auto *Right = dyn_cast<Argument>(
      getUnderlyingObject(getLoadStorePointerOperand(&Access)));
  if (Left && Right && Left != Right &&
      (AreDisjoint || Left->hasNoAliasAttr() || Right->hasNoAliasAttr()))
    return false;
  return !haveSeparateSpaces(I, Access);
}

} // namespace oclc
