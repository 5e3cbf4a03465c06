// The exact rules. Addition, and multiplication by a constant, keep strides
// under wrap-around. Extension does not, with one exception that covers the
// usual `a[i]` with an int or uint i: where Indices.h says that the index is
// far from a wrap, the lanes that matter follow on from the sign extension of
// lane 0, even if that is an inactive -1.

#include "Backend/CPU/Analysis/Strides.h"

#include "Backend/CPU/Analysis/GuardedStrides.h"
#include "Backend/CPU/Analysis/Indices.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

bool isPure(const Instruction &I) {
  if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return Intrinsic->doesNotAccessMemory() && !I.getType()->isVoidTy();
  return I.isBinaryOp() || I.isUnaryOp() || I.isCast() ||
         isa<CmpInst, SelectInst, GetElementPtrInst, FreezeInst,
             ExtractElementInst, InsertElementInst, ShuffleVectorInst,
             ExtractValueInst, InsertValueInst>(I);
}

bool keepsLowBits(const BinaryOperator &Operation, unsigned Bits) {
  if (const APInt *Amount; match(&Operation, m_Shl(m_Value(), m_APInt(Amount))))
    return Amount->ult(Bits);
  return Operation.isBitwiseLogicOp() ||
         is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul},
                      Operation.getOpcode());
}

namespace {
/// An index of a GEP, as a multiple of some value.
struct Index {
  Value *Source;
  uint64_t Factor = 1;
  uint64_t ElementSize;
  /// Added to the source. Kept apart, it ends up in the addressing mode.
  int64_t Addend = 0;
};
} // namespace

static bool isFarFromWrap(const GetElementPtrInst &GEP, Shape Index,
                          uint64_t Unit) {
  return std::abs(Index.stride()) <= MaxIndexStride &&
         indexFitsInt(*GEP.getPointerOperand(), Unit) && isDirect(GEP);
}

/// Looks through the extension of an index from 32 bits where that is exact.
static Index readIndex(const GetElementPtrInst &GEP, Value *Operand,
                       uint64_t ElementSize, ShapeOf Shapes) {
  Index Plain = {Operand, 1, ElementSize};
  Index Narrow = Plain;
  const APInt *C = nullptr;
  if (match(Operand, m_Mul(m_Value(Narrow.Source), m_APInt(C))) && C->ult(256))
    Narrow.Factor = C->getZExtValue();
  else if (match(Operand, m_Shl(m_Value(Narrow.Source), m_APInt(C))) &&
           C->ult(8))
    Narrow.Factor = 1ULL << C->getZExtValue();
  else
    Narrow.Source = Operand;
  if (!Operand->getType()->isIntegerTy(64) ||
      !match(Narrow.Source, m_ZExtOrSExt(m_Value(Narrow.Source))) ||
      !Narrow.Source->getType()->isIntegerTy(32))
    return Plain;
  Shape Source = Shapes(Narrow.Source);
  bool IsExact = !Source.isVarying() && Source.stride() != 0 &&
                 isFarFromWrap(GEP, Source, Narrow.Factor * ElementSize);
  if (Value *X = nullptr;
      match(Narrow.Source, m_c_Add(m_Value(X), m_APInt(C))) &&
      C->isSignedIntN(16) && Shapes(X) == Source) {
    Narrow.Source = X;
    Narrow.Addend = C->getSExtValue();
  }
  return IsExact ? Narrow : Plain;
}

static SmallVector<Index, 2> readIndices(const GetElementPtrInst &GEP,
                                         ShapeOf Shapes) {
  SmallVector<Index, 2> Indices;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    uint64_t Size = It.isStruct()
                        ? 0
                        : It.getSequentialElementStride(GEP.getDataLayout())
                              .getFixedValue();
    Indices.push_back(readIndex(GEP, It.getOperand(), Size, Shapes));
  }
  return Indices;
}

static Shape addressShape(const GetElementPtrInst &GEP, ShapeOf Shapes) {
  Shape Base = Shapes(GEP.getPointerOperand());
  if (Base.isVarying())
    return Base;
  uint64_t Stride = Base.stride();
  for (auto [I, Operand] : zip(readIndices(GEP, Shapes), GEP.indices())) {
    Shape Source = Shapes(I.Source);
    // A GEP extends a narrow index itself.
    auto MayWrap = [&, Size = I.ElementSize, T = Operand->getType()] {
      return !T->isIntegerTy(64) &&
             !(T->isIntegerTy(32) && isFarFromWrap(GEP, Source, Size));
    };
    if (Source.isVarying() || (!Source.isUniform() && MayWrap()))
      return Shape::varying();
    Stride += Source.stride() * I.Factor * I.ElementSize;
  }
  return Shape::strided(Stride);
}

/// Whether \p I is `x | C` where x has none of the bits of C.
static bool isOrThatAdds(const Instruction &I) {
  const APInt *C = nullptr;
  Value *X = nullptr;
  return match(&I, m_Or(m_Value(X), m_APInt(C))) &&
         C->getActiveBits() <=
             computeKnownBits(X, I.getDataLayout()).countMinTrailingZeros();
}

static std::optional<uint64_t> linearStride(const Instruction &I,
                                            ShapeOf Shapes) {
  auto StrideOf = [&](unsigned Operand) -> uint64_t {
    return Shapes(I.getOperand(Operand)).stride();
  };
  const APInt *C = nullptr;
  Value *X = nullptr;
  switch (I.getOpcode()) {
  case Instruction::Add:
    return StrideOf(0) + StrideOf(1);
  case Instruction::Sub:
    return StrideOf(0) - StrideOf(1);
  case Instruction::Trunc:
  case Instruction::Freeze:
  case Instruction::PtrToInt:
  case Instruction::AddrSpaceCast:
    return StrideOf(0);
  case Instruction::IntToPtr:
    if (I.getOperand(0)->getType()->isIntegerTy(64))
      return StrideOf(0);
    return std::nullopt;
  default:
    break;
  }
  if (match(&I, m_c_Mul(m_Value(X), m_APInt(C))))
    return Shapes(X).stride() * C->getZExtValue();
  if (match(&I, m_Shl(m_Value(), m_APInt(C))) && C->ult(C->getBitWidth()))
    return StrideOf(0) << C->getZExtValue();
  if (match(&I, m_Not(m_Value(X))))
    return -uint64_t(Shapes(X).stride());
  if (isOrThatAdds(I))
    return StrideOf(0);
  return std::nullopt;
}

Shape exactShape(const Instruction &I, ShapeOf Shapes) {
  if (all_of(I.operands(), [&](Value *V) { return Shapes(V).isUniform(); }))
    return Shape::uniform();
  Type *T = I.getType();
  unsigned Bits = T->isPointerTy() ? 64 : T->getScalarSizeInBits();
  if (!T->isIntOrPtrTy() || Bits < 8 || Bits > 64)
    return Shape::varying();
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return addressShape(*GEP, Shapes);
  if (any_of(I.operands(), [&](Value *V) { return Shapes(V).isVarying(); }))
    return Shape::varying();
  if (isa<SelectInst>(I))
    return Shapes(I.getOperand(1)).join(Shapes(I.getOperand(2)));
  std::optional<uint64_t> Stride = linearStride(I, Shapes);
  return Stride ? Shape::strided(SignExtend64(*Stride, Bits))
                : Shape::varying();
}

SmallVector<Value *, 4> shapeOperands(const Instruction &I, ShapeOf Shapes) {
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    SmallVector<Value *, 4> Operands = {I.getOperand(0)};
    for (const Index &Each : readIndices(*GEP, Shapes))
      Operands.push_back(Each.Source);
    return Operands;
  }
  const auto *Select = dyn_cast<SelectInst>(&I);
  if (Select && exactShape(I, Shapes).isVarying())
    return {I.getOperand(0), expectedChoice(*Select, Shapes)};
  return SmallVector<Value *, 4>(I.operands());
}

Value *emitFirstLane(IRBuilderBase &B, const Instruction &I, ShapeOf Shapes,
                     unsigned Width, function_ref<Value *(Value *)> FirstLaneOf,
                     SmallVectorImpl<Value *> &Guards) {
  if (exactShape(I, Shapes).isVarying())
    return emitGuardedFirstLane(B, I, Shapes, Width, FirstLaneOf, Guards);

  // Lane 0 may be inactive, and then overflow or point anywhere. So the result
  // has none of the flags that make this poison.
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    SmallVector<Value *, 2> Indices;
    for (auto [Each, Operand] :
         zip(readIndices(*GEP, Shapes), GEP->indices())) {
      Value *First = B.CreateSExt(FirstLaneOf(Each.Source), Operand->getType());
      if (Each.Addend != 0)
        First = B.CreateAdd(First, B.getInt64(Each.Addend));
      if (Each.Factor != 1)
        First = B.CreateMul(First, B.getInt64(Each.Factor));
      Indices.push_back(First);
    }
    return B.CreateGEP(GEP->getSourceElementType(),
                       FirstLaneOf(I.getOperand(0)), Indices);
  }
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands())
    Operand = FirstLaneOf(Operand);
  // The operands are only hoped to be uniform, and then may be anything.
  if (I.isIntDivRem() && !isSafeToSpeculativelyExecute(&I)) {
    Value *Divisor = B.CreateFreeze(Copy->getOperand(1));
    Constant *One = ConstantInt::get(I.getType(), 1);
    Guards.push_back(B.CreateICmpUGT(B.CreateAdd(Divisor, One), One));
    Copy->setOperand(1, B.CreateSelect(Guards.back(), Divisor, One));
  }
  Copy->dropPoisonGeneratingAnnotations();
  Copy->dropUnknownNonDebugMetadata();
  Copy->setDebugLoc({});
  return B.Insert(Copy);
}

} // namespace oclc
