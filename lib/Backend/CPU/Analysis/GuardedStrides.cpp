// The guarded rules. Each guesses a shape, and tests the guess on the first and
// the last lane. That is enough where the lanes do not wrap around, as they are
// then monotonic. A wrong guess costs time, never correctness.

#include "Backend/CPU/Analysis/GuardedStrides.h"

#include "Backend/CPU/Base/Primitives.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

/// Whether \p Condition is `id + a >= get_global_size(0)` or `id - a < 0`.
static bool isPastBorder(const Value *Condition, ShapeOf Shapes) {
  CmpPredicate Test;
  const Value *Id = nullptr;
  const Value *Bound = nullptr;
  if (!match(Condition,
             m_ICmp(Test, m_Value(Id), m_TruncOrSelf(m_Value(Bound)))) ||
      Shapes(Id).stride() <= 0)
    return false;
  return Test == CmpInst::ICMP_SLT
             ? match(Bound, m_Zero())
             : (ICmpInst::isGE(Test) || ICmpInst::isGT(Test)) &&
                   primitiveOf(*Bound) == Primitive::GlobalSize;
}

Value *expectedChoice(const SelectInst &Select, ShapeOf Shapes) {
  // The other operand is typically a border value or a mirror image.
  Value *True = Select.getOperand(1);
  Value *False = Select.getOperand(2);
  if (isPastBorder(Select.getCondition(), Shapes))
    return False;
  return Shapes(True).stride() > Shapes(False).stride() ? True : False;
}

/// Whether a pattern that repeats every \p Period values leaves most chunks
/// alone, if each covers \p Span values.
static bool fitsPeriod(const APInt &Period, uint64_t Span) {
  return Period.isStrictlyPositive() &&
         (Period.urem(Span) == 0 || Period.uge(8 * Span));
}

/// Guesses whether `and`, `or` or `xor` with \p Bits keeps the low bits, in
/// which lanes differ, or makes them all the same.
static Shape bitwiseShape(const Instruction &I, Value *Bits, Shape Lanes,
                          uint64_t Span) {
  bool IsAnd = I.getOpcode() == Instruction::And;
  if (const APInt *C = nullptr; match(Bits, m_APInt(C))) {
    unsigned Low = Log2_64_Ceil(Span);
    if (IsAnd && C->countr_one() >= Low)
      return Lanes;
    if (C->countr_zero() >= Low)
      return IsAnd ? Shape::uniform() : Lanes;
    return Shape::varying();
  }
  bool TestsOrAligns = all_of(I.users(), IsaPred<ICmpInst>) ||
                       match(Bits, m_Not(m_Value())) ||
                       match(Bits, m_Neg(m_Value()));
  return IsAnd && TestsOrAligns ? Shape::uniform() : Lanes;
}

/// The operand that differs between lanes, of an instruction with one such.
static unsigned stridedOperand(const Instruction &I, ShapeOf Shapes) {
  return Shapes(I.getOperand(0)).isUniform() ? 1 : 0;
}

Shape guardedShape(const Instruction &I, ShapeOf Shapes, unsigned Width) {
  if (Width == 1 || !I.getType()->isIntegerTy())
    return Shape::varying();
  unsigned StridedCount = 0;
  for (const Value *Operand : I.operands()) {
    Shape Each = Shapes(Operand);
    if (Each.isUniform())
      continue;
    ++StridedCount;
    unsigned Bits = Operand->getType()->getScalarSizeInBits();
    if (Each.isVarying() || !Operand->getType()->isIntegerTy() ||
        !isInt<16>(Each.stride()) || !isIntN(Bits - 1, Each.stride() * Width))
      return Shape::varying();
  }
  if (isa<ICmpInst>(I))
    return Shape::uniform();
  if (const auto *Select = dyn_cast<SelectInst>(&I))
    return Shapes(expectedChoice(*Select, Shapes));
  if (match(&I, m_Intrinsic<Intrinsic::abs>()))
    return Shapes(I.getOperand(0));
  if (StridedCount != 1 || I.getType()->getIntegerBitWidth() > 64 ||
      !isa<BinaryOperator, CastInst, MinMaxIntrinsic>(I))
    return Shape::varying();

  unsigned Which = stridedOperand(I, Shapes);
  Shape Lanes = Shapes(I.getOperand(Which));
  if (isa<SExtInst, ZExtInst, MinMaxIntrinsic>(I))
    return Lanes;
  if (isa<CastInst>(I) || Lanes.stride() < 0)
    return Shape::varying();
  uint64_t Span = Lanes.stride() * Width;
  Value *Other = I.getOperand(1 - Which);
  if (I.isBitwiseLogicOp())
    return bitwiseShape(I, Other, Lanes, Span);

  const APInt *C = nullptr;
  bool IsConstant = match(Other, m_APInt(C));
  if (Which == 0 && I.isIntDivRem() && (!IsConstant || fitsPeriod(*C, Span)))
    return match(&I, m_IRem(m_Value(), m_Value())) ? Lanes : Shape::uniform();
  if (Which == 0 && match(&I, m_Shr(m_Value(), m_Value())) &&
      (!IsConstant || C->uge(Log2_64_Ceil(Span))))
    return Shape::uniform();
  return Shape::varying();
}

namespace {

/// The two outer lanes of an integer.
struct Ends {
  Value *First;
  Value *Last;
  int64_t Stride;
};

class GuardEmitter {
public:
  GuardEmitter(IRBuilderBase &B, const Instruction &I, ShapeOf Shapes,
               unsigned Width, function_ref<Value *(Value *)> FirstLaneOf,
               SmallVectorImpl<Value *> &Guards)
      : B(B), I(I), Shapes(Shapes), Width(Width), FirstLaneOf(FirstLaneOf),
        Guards(Guards) {}

  Value *emit();

private:
  Ends ends(Value *First, int64_t Stride);
  Ends operand(unsigned Index) {
    Value *V = I.getOperand(Index);
    return ends(FirstLaneOf(V), Shapes(V).stride());
  }
  void require(Value *Condition) { Guards.push_back(Condition); }
  void requireNoWrap(const Ends &E, bool IsSigned);

  Value *emitCompare(const ICmpInst &Compare);
  Value *emitMinMax(const MinMaxIntrinsic &MinMax);
  Value *emitDivision();
  Value *emitShift();
  Value *emitBitwise();

  IRBuilderBase &B;
  const Instruction &I;
  ShapeOf Shapes;
  unsigned Width;
  function_ref<Value *(Value *)> FirstLaneOf;
  SmallVectorImpl<Value *> &Guards;
};

} // namespace

Ends GuardEmitter::ends(Value *First, int64_t Stride) {
  if (Stride == 0)
    return {First, First, 0};
  Value *Distance =
      ConstantInt::getSigned(First->getType(), Stride * (Width - 1));
  return {First, B.CreateAdd(First, Distance), Stride};
}

void GuardEmitter::requireNoWrap(const Ends &E, bool IsSigned) {
  if (E.Stride == 0)
    return;
  CmpInst::Predicate Less = IsSigned ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
  require(E.Stride > 0 ? B.CreateICmp(Less, E.First, E.Last)
                       : B.CreateICmp(Less, E.Last, E.First));
}

Value *GuardEmitter::emitCompare(const ICmpInst &Compare) {
  Ends Left = operand(0);
  Ends Right = operand(1);
  CmpInst::Predicate Predicate = Compare.getPredicate();
  Value *Result = B.CreateICmp(Predicate, Left.First, Right.First);
  if (!Compare.isEquality()) {
    requireNoWrap(Left, Compare.isSigned());
    requireNoWrap(Right, Compare.isSigned());
    require(
        B.CreateICmpEQ(Result, B.CreateICmp(Predicate, Left.Last, Right.Last)));
    return Result;
  }
  int64_t Stride = Left.Stride - Right.Stride;
  if (Stride == 0)
    return Result;
  // No lane is equal if the gap that the lanes close is wider than their span.
  Value *Gap = Stride > 0 ? B.CreateSub(Right.First, Left.First)
                          : B.CreateSub(Left.First, Right.First);
  require(B.CreateICmpUGT(
      Gap, ConstantInt::get(Gap->getType(), std::abs(Stride) * (Width - 1))));
  return B.getInt1(Predicate == CmpInst::ICMP_NE);
}

Value *GuardEmitter::emitMinMax(const MinMaxIntrinsic &MinMax) {
  unsigned Which = stridedOperand(I, Shapes);
  Ends Lanes = operand(Which);
  requireNoWrap(Lanes, MinMax.isSigned());
  CmpInst::Predicate Keeps =
      CmpInst::getNonStrictPredicate(MinMax.getPredicate());
  bool LastIsNearest = (Lanes.Stride > 0) == ICmpInst::isLE(Keeps);
  require(B.CreateICmp(Keeps, LastIsNearest ? Lanes.Last : Lanes.First,
                       operand(1 - Which).First));
  return Lanes.First;
}

Value *GuardEmitter::emitDivision() {
  Ends Lanes = operand(0);
  Value *Divisor = operand(1).First;
  bool IsSigned =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  requireNoWrap(Lanes, IsSigned);
  if (IsSigned)
    require(B.CreateIsNotNeg(B.CreateOr(Lanes.First, Divisor)));
  // An earlier guard may have failed, and left any value here.
  if (!isa<Constant>(Divisor))
    Divisor = B.CreateBinaryIntrinsic(Intrinsic::umax, B.CreateFreeze(Divisor),
                                      ConstantInt::get(I.getType(), 1));
  Value *Remainder = B.CreateURem(Lanes.First, Divisor);
  require(B.CreateICmpULT(ends(Remainder, Lanes.Stride).Last, Divisor));
  return match(&I, m_IRem(m_Value(), m_Value()))
             ? Remainder
             : B.CreateUDiv(Lanes.First, Divisor);
}

Value *GuardEmitter::emitShift() {
  Ends Lanes = operand(0);
  Value *Amount = operand(1).First;
  auto Opcode = cast<BinaryOperator>(I).getOpcode();
  Value *Result = B.CreateBinOp(Opcode, Lanes.First, Amount);
  // Lanes that wrap differ in their top bit, so they fail this too.
  require(B.CreateICmpEQ(Result, B.CreateBinOp(Opcode, Lanes.Last, Amount)));
  return Result;
}

Value *GuardEmitter::emitBitwise() {
  unsigned Which = stridedOperand(I, Shapes);
  Ends Lanes = operand(Which);
  Value *Bits = operand(1 - Which).First;
  bool KeepsWithOnes = I.getOpcode() == Instruction::And &&
                       !guardedShape(I, Shapes, Width).isUniform();
  // Lanes differ only in bits up to the highest in which the ends differ. These
  // must all lie below the lowest bit that the operation changes.
  Value *Changed = KeepsWithOnes ? B.CreateNot(Bits) : Bits;
  Value *BelowChanged =
      B.CreateAnd(B.CreateNot(Changed),
                  B.CreateSub(Changed, ConstantInt::get(Bits->getType(), 1)));
  require(B.CreateICmpULE(B.CreateXor(Lanes.First, Lanes.Last), BelowChanged));
  return B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Lanes.First, Bits);
}

Value *GuardEmitter::emit() {
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return emitCompare(*Compare);
  if (const auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return emitMinMax(*MinMax);
  if (const auto *Select = dyn_cast<SelectInst>(&I)) {
    Value *Choice = expectedChoice(*Select, Shapes);
    Value *Condition = FirstLaneOf(I.getOperand(0));
    require(Choice == Select->getTrueValue() ? Condition
                                             : B.CreateNot(Condition));
    return FirstLaneOf(Choice);
  }
  if (match(&I, m_Intrinsic<Intrinsic::abs>())) {
    Ends Lanes = operand(0);
    require(B.CreateIsNotNeg(B.CreateOr(Lanes.First, Lanes.Last)));
    return Lanes.First;
  }
  if (const auto *Extension = dyn_cast<CastInst>(&I)) {
    Ends Lanes = operand(0);
    requireNoWrap(Lanes, isa<SExtInst>(I));
    return B.CreateCast(Extension->getOpcode(), Lanes.First, I.getType());
  }
  if (I.isIntDivRem())
    return emitDivision();
  return I.isShift() ? emitShift() : emitBitwise();
}

Value *emitGuardedFirstLane(IRBuilderBase &B, const Instruction &I,
                            ShapeOf Shapes, unsigned Width,
                            function_ref<Value *(Value *)> FirstLaneOf,
                            SmallVectorImpl<Value *> &Guards) {
  return GuardEmitter(B, I, Shapes, Width, FirstLaneOf, Guards).emit();
}

} // namespace oclc
