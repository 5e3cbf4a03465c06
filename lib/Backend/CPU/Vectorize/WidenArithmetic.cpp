// Pure instructions run for all lanes, active or not. Only integer division can
// trap, and it gets a safe divisor.

#include "Backend/CPU/Base/Transpose.h"
#include "Backend/CPU/Vectorize/LaneLoop.h"
#include "Backend/CPU/Vectorize/Widen.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

Instruction *emitCopy(IRBuilderBase &B, const Instruction &I,
                      ArrayRef<Value *> Operands) {
  Instruction *Copy = I.clone();
  for (auto [Operand, New] : zip_equal(Copy->operands(), Operands))
    Operand = New;
  Copy->dropUnknownNonDebugMetadata({LLVMContext::MD_invariant_load});
  Copy->setDebugLoc({});
  return B.Insert(Copy, I.getName());
}

Instruction *emitOnce(Lanes &L, Instruction &I) {
  SmallVector<Value *> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(L.first(Operand));
  return emitCopy(L.B, I, Operands);
}

/// Two steps with a reciprocal that errs on the low side. The first leaves a
/// quotient below 2^16, and the second one of at most 1.
static Value *divideLongs(IRBuilderBase &B, Value *Dividend, Value *Divisor) {
  Type *T = Dividend->getType();
  Type *Real = T->getWithNewType(B.getDoubleTy());
  Value *Reciprocal = B.CreateFDiv(ConstantFP::get(Real, 1 - 0x1p-50),
                                   B.CreateUIToFP(Divisor, Real));
  Value *Quotient = Constant::getNullValue(T);
  for (int Step = 0; Step < 2; ++Step) {
    Value *Part = B.CreateFPToUI(
        B.CreateFMul(B.CreateUIToFP(Dividend, Real), Reciprocal), T);
    Dividend = B.CreateSub(Dividend, B.CreateMul(Part, Divisor));
    Quotient = B.CreateAdd(Part, Quotient);
  }
  return B.CreateAdd(Quotient,
                     B.CreateZExt(B.CreateICmpUGE(Dividend, Divisor), T));
}

static Value *divideSignedLongs(IRBuilderBase &B, Value *Dividend,
                                Value *Divisor) {
  Value *Top = B.CreateBinaryIntrinsic(Intrinsic::abs, Dividend, B.getFalse());
  Value *Size = divideLongs(
      B, Top, B.CreateBinaryIntrinsic(Intrinsic::abs, Divisor, B.getFalse()));
  Value *IsNegative = B.CreateIsNeg(B.CreateXor(Dividend, Divisor));
  return B.CreateSelect(IsNegative, B.CreateNeg(Size), Size);
}

/// No SIMD unit divides integers. A floating-point quotient truncates to the
/// right one if the type has more than the integer's bits of precision.
static Value *divideInGeneral(Lanes &L, BinaryOperator &I) {
  IRBuilderBase &B = L.B;
  Value *Dividend = L.vector(I.getOperand(0));
  Value *Divisor = L.vector(I.getOperand(1));
  Type *T = Divisor->getType();
  unsigned Bits = T->getScalarSizeInBits();
  bool IsSigned =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  auto FromQuotient = [&](Value *Quotient) {
    if (I.getOpcode() == Instruction::SDiv ||
        I.getOpcode() == Instruction::UDiv)
      return Quotient;
    return B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor));
  };
  if (Bits == 64 && L.Width > 2 && L.Target.ConvertsLongs &&
      !match(Divisor, m_Power2()))
    return FromQuotient(IsSigned ? divideSignedLongs(B, Dividend, Divisor)
                                 : divideLongs(B, Dividend, Divisor));
  if (isa<Constant>(Divisor) && isSafeToSpeculativelyExecute(&I))
    return B.CreateBinOp(I.getOpcode(), Dividend, Divisor);
  if (Bits > 32 || L.Width == 1) {
    Divisor = L.blend(L.Mask, Divisor, ConstantInt::get(T, 1));
    return B.CreateBinOp(I.getOpcode(), Dividend, Divisor);
  }
  Type *Real = T->getWithNewType(Bits <= 16 ? B.getFloatTy() : B.getDoubleTy());
  auto ToReal = [&](Value *V) {
    if (IsSigned || Bits != 32)
      return IsSigned ? B.CreateSIToFP(V, Real) : B.CreateUIToFP(V, Real);
    // Only the signed conversions are single instructions.
    return B.CreateFAdd(B.CreateSIToFP(B.CreateXor(V, 1U << 31), Real),
                        ConstantFP::get(Real, 0x1p31));
  };
  Value *Ratio = ToReal(Dividend);
  if (L.Shapes(I.getOperand(1)).isUniform()) {
    // A reciprocal leaves the loops. It errs upwards, by less than could reach
    // the next integer.
    Value *One = L.first(I.getOperand(1));
    Type *Each = One->getType()->getWithNewType(Real->getScalarType());
    Value *Reciprocal = B.CreateFDiv(
        ConstantFP::get(Each, Bits <= 16 ? 1 + 0x1p-20 : 1 + 0x1p-40),
        IsSigned ? B.CreateSIToFP(One, Each) : B.CreateUIToFP(One, Each));
    Ratio = B.CreateFMul(Ratio, L.splat(Reciprocal));
  } else {
    Ratio = B.CreateFDiv(Ratio, ToReal(Divisor));
  }
  return FromQuotient(IsSigned ? B.CreateFPToSI(Ratio, T)
                               : B.CreateFPToUI(Ratio, T));
}

static Value *divideByPowerOfTwo(Lanes &L, BinaryOperator &I, Value *Divisor) {
  IRBuilderBase &B = L.B;
  Value *Dividend = L.vector(I.getOperand(0));
  Value *Shift =
      L.splat(B.CreateBinaryIntrinsic(Intrinsic::cttz, Divisor, B.getTrue()));
  Value *LowBits =
      L.splat(B.CreateSub(Divisor, ConstantInt::get(I.getType(), 1)));
  if (I.getOpcode() == Instruction::UDiv)
    return B.CreateLShr(Dividend, Shift);
  if (I.getOpcode() == Instruction::URem)
    return B.CreateAnd(Dividend, LowBits);
  // A negative dividend rounds up.
  Value *Sign = B.CreateAShr(Dividend, I.getType()->getIntegerBitWidth() - 1);
  Value *Biased = B.CreateAdd(Dividend, B.CreateAnd(Sign, LowBits));
  return I.getOpcode() == Instruction::SDiv
             ? B.CreateAShr(Biased, Shift)
             : B.CreateSub(Dividend, B.CreateAnd(Biased, B.CreateNot(LowBits)));
}

/// A divisor that all lanes share is often the stride of a tree, a sorting
/// network or an FFT.
static Value *widenDivision(Lanes &L, BinaryOperator &I) {
  Value *Given = I.getOperand(1);
  auto InGeneral = [&] { return divideInGeneral(L, I); };
  if (L.Width == 1 || !I.getType()->isIntegerTy() || isa<Constant>(Given) ||
      !L.Shapes(Given).isUniform())
    return InGeneral();
  IRBuilderBase &B = L.B;
  Value *Divisor = B.CreateFreeze(L.first(Given));
  Value *Below = B.CreateSub(Divisor, ConstantInt::get(I.getType(), 1));
  // Of the numbers with one bit, this leaves out the most negative.
  Value *HasOneBit = B.CreateICmpSGT(B.CreateXor(Divisor, Below), Below);
  return L.ifLikely(
      B.CreateAnd(HasOneBit, B.CreateIsNotNeg(Below)),
      [&] { return divideByPowerOfTwo(L, I, Divisor); }, InGeneral);
}

/// Whether \p V is an int that was extended with its sign, or a constant that
/// could have been.
static Value *asSignedInt(Value *V) {
  Type *Int = Type::getInt32Ty(V->getContext());
  if (const auto *C = dyn_cast<ConstantInt>(V);
      C && C->getValue().isSignedIntN(32))
    return ConstantInt::getSigned(Int, C->getSExtValue());
  const auto *Extension = dyn_cast<SExtInst>(V);
  return Extension && Extension->getSrcTy() == Int ? Extension->getOperand(0)
                                                   : nullptr;
}

/// Comparisons of 64 bits take twice the registers, and their masks need
/// packing. Sign extension keeps both the signed and the unsigned order.
static Value *widenCompare(Lanes &L, CmpInst &I) {
  Value *Left = I.getOperand(0);
  Value *Right = I.getOperand(1);
  if (Left->getType()->isIntegerTy(64) && asSignedInt(Left) &&
      asSignedInt(Right)) {
    Left = asSignedInt(Left);
    Right = asSignedInt(Right);
  }
  Left = L.vector(Left);
  return L.B.CreateCmp(I.getPredicate(), Left, L.vector(Right));
}

static Value *widenSelect(Lanes &L, SelectInst &I) {
  Value *Condition = I.getCondition();
  Value *True = L.vector(I.getTrueValue());
  Value *False = L.vector(I.getFalseValue());
  if (Condition->getType()->isVectorTy())
    return L.B.CreateSelect(L.vector(Condition), True, False);
  if (L.Shapes(Condition).isUniform())
    return L.B.CreateSelect(L.first(Condition), True, False);
  return L.blend(L.vector(Condition), True, False);
}

static Value *widenAddress(Lanes &L, GetElementPtrInst &I) {
  SmallVector<Value *> Operands = L.operands(I);
  return L.B.CreateGEP(I.getSourceElementType(), Operands.front(),
                       ArrayRef(Operands).drop_front());
}

static Value *widenShuffle(Lanes &L, ShuffleVectorInst &I) {
  int Count = elementCount(I.getOperand(0)->getType());
  SmallVector<int> Order;
  for (unsigned Lane = 0; Lane < L.Width; ++Lane)
    for (int From : I.getShuffleMask())
      Order.push_back(From < 0 ? From
                               : (From / Count * L.Width + Lane) * Count +
                                     From % Count);
  Value *Left = L.vector(I.getOperand(0));
  return L.B.CreateShuffleVector(Left, L.vector(I.getOperand(1)), Order);
}

static Value *widenIntrinsic(Lanes &L, IntrinsicInst &I) {
  Intrinsic::ID Which = I.getIntrinsicID();
  if (!isTriviallyVectorizable(Which) || I.getType()->isAggregateType())
    return emitPerLane(L, I);
  SmallVector<Value *> Arguments;
  for (auto [Index, Argument] : enumerate(I.args())) {
    bool StaysScalar =
        isVectorIntrinsicWithScalarOpAtArg(Which, Index, nullptr);
    if (StaysScalar && !L.Shapes(Argument).isUniform())
      return emitPerLane(L, I);
    Arguments.push_back(StaysScalar ? L.first(Argument) : L.vector(Argument));
  }
  return L.B.CreateIntrinsic(L.wide(I.getType()), Which, Arguments);
}

static Value *widenOperation(Lanes &L, Instruction &I) {
  IRBuilderBase &B = L.B;
  if (I.isIntDivRem())
    return widenDivision(L, cast<BinaryOperator>(I));
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return widenCompare(L, *Compare);
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return widenSelect(L, *Select);
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return widenAddress(L, *Address);
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return widenShuffle(L, *Shuffle);
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return widenIntrinsic(L, *Intrinsic);

  if (isa<ExtractElementInst, InsertElementInst>(I)) {
    Value *Short = I.getOperand(0);
    unsigned Count = elementCount(Short->getType());
    const auto *At =
        dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
    if (!At || At->uge(Count))
      return emitPerLane(L, I);
    if (isa<ExtractElementInst>(I))
      return L.element(Short, At->getZExtValue());
    SmallVector<Value *> Elements;
    for (unsigned Index = 0; Index < Count; ++Index)
      Elements.push_back(L.element(&I, Index));
    return interleave(B, Elements);
  }

  SmallVector<Value *, 2> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(L.vector(Operand));
  Instruction *Wide = emitCopy(B, I, Operands);
  Wide->mutateType(L.wide(I.getType()));
  return Wide;
}

Value *widenArithmetic(Lanes &L, Instruction &I) {
  Value *Result = widenOperation(L, I);
  // The result may be an existing value, whose flags are not ours to change.
  auto *Wide = dyn_cast<Instruction>(Result);
  if (Wide && Wide->use_empty() && Wide->getOpcode() == I.getOpcode() &&
      Wide == &L.B.GetInsertBlock()->back() && isa<FPMathOperator>(I))
    Wide->copyFastMathFlags(&I);
  return Result;
}

} // namespace oclc
