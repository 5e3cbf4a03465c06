#include "Backend/CPU/Vectorize/Addresses.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace oclc {

/// The low 32 bits of an integer, computed in 32 bits where that is the same.
static Value *low32(Lanes &L, Value *V, unsigned Depth = 0) {
  IRBuilderBase &B = L.B;
  Type *Int = B.getInt32Ty();
  if (V->getType()->getIntegerBitWidth() <= 32)
    return B.CreateSExt(L.vector(V), L.wide(Int));
  if (Shape How = L.Shapes(V); !How.isVarying())
    return L.spread(B.CreateTrunc(L.first(V), Int), How.stride());
  if (isa<SExtInst, ZExtInst>(V))
    return B.CreateIntCast(L.vector(cast<CastInst>(V)->getOperand(0)),
                           L.wide(Int), isa<SExtInst>(V));
  auto *Operation = dyn_cast<BinaryOperator>(V);
  if (!Operation || !keepsLowBits(*Operation, 32) || Depth == 4)
    return B.CreateTrunc(L.vector(V), L.wide(Int));
  Value *Left = low32(L, Operation->getOperand(0), Depth + 1);
  Value *Right = low32(L, Operation->getOperand(1), Depth + 1);
  return B.CreateBinOp(Operation->getOpcode(), Left, Right);
}

static bool isExtendedInt(const Value *V) {
  if (!isa<SExtInst, ZExtInst>(V))
    return V->getType()->getIntegerBitWidth() <= 32;
  unsigned Bits = cast<CastInst>(V)->getSrcTy()->getIntegerBitWidth();
  return isa<SExtInst>(V) ? Bits <= 32 : Bits < 32;
}

bool Addresses::findIndices(Value *Pointer) {
  IRBuilderBase &B = L.B;
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Offset(64, 0);
  while (L.Shapes(Pointer).isVarying()) {
    auto *GEP = dyn_cast<GetElementPtrInst>(Pointer);
    if (!GEP || !GEP->isInBounds() ||
        !GEP->collectOffset(GEP->getDataLayout(), 64, Terms, Offset))
      return false;
    Pointer = GEP->getPointerOperand();
  }
  int64_t BaseStride = L.Shapes(Pointer).stride();
  if (!isInt<12>(BaseStride) || !Offset.isSignedIntN(16))
    return false;

  uint64_t Scales = BaseStride | 8;
  for (auto &[Term, Scale] : Terms)
    Scales |= Scale.getZExtValue();
  Unit = 1 << countr_zero(Scales);
  bool IsOneInt = Terms.size() == 1 && BaseStride == 0 &&
                  Terms.front().second == Unit &&
                  isExtendedInt(Terms.front().first);
  auto MayLeave = [](const auto &Term) { return mayLeaveObject(*Term.first); };
  if (!IsOneInt && (!indexFitsInt(*Pointer, Unit) || any_of(Terms, MayLeave)))
    return false;

  Base = B.CreatePtrAdd(L.first(Pointer), B.getInt(Offset));
  Indices = L.steps(B.getInt32Ty(), BaseStride / Unit);
  for (auto &[Term, Scale] : Terms) {
    Value *Factor =
        ConstantInt::get(Indices->getType(), Scale.sdiv(Unit).trunc(32));
    Indices = B.CreateAdd(B.CreateMul(low32(L, Term), Factor), Indices);
  }
  return true;
}

Addresses::Addresses(Lanes &L, Value *First, int64_t Stride, std::nullopt_t)
    : L(L), Base(First), Stride(Stride) {
  Indices =
      L.steps(isInt<24>(Stride) ? L.B.getInt32Ty() : L.B.getInt64Ty(), Stride);
}

Addresses::Addresses(Lanes &L, Value *Pointer) : L(L) {
  if (!findIndices(Pointer))
    Indices = L.vector(Pointer);
}

Value *Addresses::address(Value *Index) const {
  return Base ? L.B.CreateGEP(L.B.getIntNTy(Unit * 8), Base, Index) : Index;
}

std::pair<Value *, Value *> Addresses::asElements(unsigned Size) const {
  if (Base && Unit == Size)
    return {Base, Indices};
  return {};
}

std::pair<Value *, Value *> Addresses::testStride(int64_t Bytes) const {
  IRBuilderBase &B = L.B;
  Value *Own = B.CreateFreeze(Indices);
  int64_t Step = Bytes / Unit;
  Value *First =
      B.CreateExtractElement(B.CreateSub(Own, L.steps(B.getInt32Ty(), Step)),
                             L.allActive() ? B.getInt32(0) : L.firstActive());
  Value *Differs = B.CreateICmpNE(Own, L.spread(First, Step));
  Value *Wraps = B.CreateICmpSGT(First, B.getInt32(INT32_MAX - Step * L.Width));
  return {address(First),
          B.CreateNot(
              B.CreateOr(L.any(B.CreateLogicalAnd(L.Mask, Differs)), Wraps))};
}

Value *Addresses::all() const {
  // If LICM sees how the base is made, it trades it for a vector of pointers.
  return Base ? L.B.CreateGEP(L.B.getIntNTy(Unit * 8), L.B.CreateFreeze(Base),
                              Indices)
              : Indices;
}

Value *Addresses::at(unsigned Lane) const {
  return address(L.B.CreateExtractElement(Indices, Lane));
}

Value *Addresses::at(LaneLoop &Loop) const {
  if (Stride)
    return address(L.B.CreateMul(Loop.lane(), L.B.getInt64(*Stride)));
  return address(Loop.read(Indices, Indices->getType()->getScalarType()));
}

void Addresses::redirectInactive() {
  if (L.allActive())
    return;
  Value *Safe = L.B.CreateExtractElement(Indices, L.firstActive());
  Indices = L.blend(L.Mask, Indices, L.splat(Safe));
  Stride.reset();
}

Value *Addresses::alignToWords() {
  IRBuilderBase &B = L.B;
  Type *Ints = L.wide(B.getInt32Ty());
  Stride.reset();
  if (!Base || Indices->getType() != Ints) {
    Value *Pointers = all();
    Value *Excess = B.CreateAnd(B.CreatePtrToInt(Pointers, Ints), 3);
    Base = nullptr;
    Indices = B.CreatePtrAdd(Pointers, B.CreateNeg(Excess));
    return Excess;
  }
  // Kept apart, whole words and the bytes beyond them cannot overflow.
  Value *BaseExcess = B.CreateAnd(B.CreatePtrToInt(Base, B.getInt32Ty()), 3);
  Base = B.CreatePtrAdd(Base, B.CreateNeg(BaseExcess));
  Value *Bytes = L.splat(BaseExcess);
  if (Unit >= 4)
    return Bytes;
  unsigned Shift = Log2_32(Unit);
  Bytes = B.CreateAdd(B.CreateAnd(B.CreateShl(Indices, Shift), 3), Bytes);
  Indices =
      B.CreateAdd(B.CreateAShr(Indices, 2 - Shift), B.CreateLShr(Bytes, 2));
  Unit = 4;
  return B.CreateAnd(Bytes, 3);
}

} // namespace oclc
