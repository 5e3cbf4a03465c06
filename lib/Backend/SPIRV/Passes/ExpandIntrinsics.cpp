// No optimiser that makes intrinsics runs before the writer, so these come from
// Clang, mostly from `__builtin_` functions in the source.

#include "Backend/SPIRV/Passes/LegalTypes.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/CodeGen/IntrinsicLowering.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace oclc::spirv {

static Value *expandFunnelShift(IRBuilder<> &B, IntrinsicInst &Call) {
  Type *Type = Call.getType();
  Value *High = Call.getArgOperand(0), *Low = Call.getArgOperand(1);
  Value *Width = ConstantInt::get(Type, Type->getScalarSizeInBits());
  Value *Count = B.CreateURem(Call.getArgOperand(2), Width);
  Value *Rest = B.CreateSub(Width, Count);
  bool IsLeft = Call.getIntrinsicID() == Intrinsic::fshl;
  return B.CreateSelect(B.CreateIsNull(Count), IsLeft ? High : Low,
                        B.CreateOr(B.CreateShl(High, IsLeft ? Count : Rest),
                                   B.CreateLShr(Low, IsLeft ? Rest : Count)));
}

static Value *expandBitReverse(IRBuilder<> &B, Value *Bits) {
  unsigned Width = Bits->getType()->getScalarSizeInBits();
  if (!isPowerOf2_32(Width))
    return nullptr;
  for (unsigned Run = 1; Run < Width; Run *= 2) {
    APInt Mask = APInt::getSplat(Width, APInt::getLowBitsSet(2 * Run, Run));
    Bits = B.CreateOr(B.CreateShl(B.CreateAnd(Bits, Mask), Run),
                      B.CreateAnd(B.CreateLShr(Bits, Run), Mask));
  }
  return Bits;
}

/// Computes in twice the width, where nothing overflows. The pair is taken
/// apart at once, since its type may be one that SPIR-V lacks.
static Value *expandOverflow(IRBuilder<> &B, WithOverflowInst &Call) {
  Type *Narrow = Call.getLHS()->getType();
  auto Widen = [&](Value *V) {
    return B.CreateIntCast(V, Narrow->getExtendedType(), Call.isSigned());
  };
  Value *Exact = B.CreateBinOp(Call.getBinaryOp(), Widen(Call.getLHS()),
                               Widen(Call.getRHS()));
  Value *Wrapped = B.CreateTrunc(Exact, Narrow);
  Value *Parts[] = {Wrapped, B.CreateICmpNE(Widen(Wrapped), Exact)};
  for (User *User : make_early_inc_range(Call.users()))
    if (auto *Extract = dyn_cast<ExtractValueInst>(User)) {
      Extract->replaceAllUsesWith(Parts[Extract->getIndices()[0]]);
      Extract->eraseFromParent();
    }
  Value *Pair = PoisonValue::get(Call.getType());
  if (!Call.use_empty())
    for (unsigned N : {0, 1})
      Pair = B.CreateInsertValue(Pair, Parts[N], N);
  return Pair;
}

/// Each class of floating-point values is a range of magnitudes, with a sign.
static Value *expandClassTest(IRBuilder<> &B, IntrinsicInst &Call) {
  Type *Float = Call.getArgOperand(0)->getType();
  const fltSemantics &Format = Float->getScalarType()->getFltSemantics();
  unsigned Width = Float->getScalarSizeInBits();
  Type *Integer = Float->getWithNewType(B.getIntNTy(Width));
  APInt Zero(Width, 0), Sign = APInt::getSignMask(Width);
  APInt Normal = APFloat::getSmallestNormalized(Format).bitcastToAPInt();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Quiet = APFloat::getQNaN(Format).bitcastToAPInt();
  const struct {
    FPClassTest Positive, Negative;
    APInt First, End;
  } Classes[] = {{fcPosZero, fcNegZero, Zero, Zero + 1},
                 {fcPosSubnormal, fcNegSubnormal, Zero + 1, Normal},
                 {fcPosNormal, fcNegNormal, Normal, Infinity},
                 {fcPosInf, fcNegInf, Infinity, Infinity + 1},
                 {fcSNan, fcSNan, Infinity + 1, Quiet},
                 {fcQNan, fcQNan, Quiet, Sign}};

  uint64_t Wanted = cast<ConstantInt>(Call.getArgOperand(1))->getZExtValue();
  Value *Bits = B.CreateBitCast(Call.getArgOperand(0), Integer);
  Value *Result = ConstantInt::getFalse(Call.getType());
  for (const auto &Class : Classes)
    for (const auto &[Test, First] :
         {std::pair(Class.Positive, Class.First),
          std::pair(Class.Negative, Class.First | Sign)})
      if (Wanted & Test) {
        Value *Position = B.CreateSub(Bits, ConstantInt::get(Integer, First));
        Result = B.CreateOr(
            B.CreateICmpULT(Position,
                            ConstantInt::get(Integer, Class.End - Class.First)),
            Result);
      }
  return Result;
}

/// These let a NaN win, and put -0 below +0.
static Value *expandExtreme(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *X = Call.getArgOperand(0), *Y = Call.getArgOperand(1);
  Type *Float = Call.getType();
  Type *Bits = Float->getWithNewType(B.getIntNTy(Float->getScalarSizeInBits()));
  Value *IsLess = B.CreateSelect(B.CreateFCmpOEQ(X, Y),
                                 B.CreateIsNeg(B.CreateBitCast(X, Bits)),
                                 B.CreateFCmpOLT(X, Y));
  if (Call.getIntrinsicID() == Intrinsic::maximum)
    std::swap(X, Y);
  return B.CreateSelect(B.CreateFCmpUNO(X, Y), ConstantFP::getQNaN(Float),
                        B.CreateSelect(IsLess, X, Y));
}

static Value *expandReduction(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Vector = Call.getArgOperand(0);
  Value *Result = B.CreateExtractElement(Vector, uint64_t(0));
  unsigned Opcode = getArithmeticReductionInstruction(Call.getIntrinsicID());
  for (unsigned N :
       seq(1U, cast<FixedVectorType>(Vector->getType())->getNumElements())) {
    Value *Next = B.CreateExtractElement(Vector, N);
    Result = Instruction::isBinaryOp(Opcode)
                 ? B.CreateBinOp(Instruction::BinaryOps(Opcode), Result, Next)
                 : B.CreateBinaryIntrinsic(
                       getMinMaxReductionIntrinsicOp(Call.getIntrinsicID()),
                       Result, Next);
  }
  return Result;
}

static Value *expandPointerMask(IRBuilder<> &B, Value *Pointer, Value *Mask) {
  Value *Address = B.CreatePtrToInt(Pointer, Mask->getType());
  return B.CreatePtrAdd(Pointer,
                        B.CreateSub(B.CreateAnd(Address, Mask), Address));
}

/// OpenCL.std has these only for the types of SPIR-V.
static Value *expandOddInteger(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *X = Call.getArgOperand(0), *Y = Call.getArgOperand(1);
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call))
    return B.CreateSelect(B.CreateICmp(Extreme->getPredicate(), X, Y), X, Y);
  auto *Saturating = dyn_cast<SaturatingInst>(&Call);
  if (!Saturating)
    return B.CreateSelect(B.CreateIsNeg(X), B.CreateNeg(X), X);
  // With two more bits, no sum or difference overflows as a signed number.
  Type *T = Call.getType();
  unsigned Bits = T->getScalarSizeInBits();
  bool IsSigned = Saturating->isSigned();
  auto Widen = [&](Value *V) {
    return B.CreateIntCast(V, T->getWithNewBitWidth(Bits + 2), IsSigned);
  };
  Value *Result = B.CreateBinOp(Saturating->getBinaryOp(), Widen(X), Widen(Y));
  Value *Least =
      Widen(ConstantInt::get(T, APSInt::getMinValue(Bits, !IsSigned)));
  Value *Greatest =
      Widen(ConstantInt::get(T, APSInt::getMaxValue(Bits, !IsSigned)));
  Result = B.CreateSelect(B.CreateICmpSLT(Result, Least), Least, Result);
  Result = B.CreateSelect(B.CreateICmpSGT(Result, Greatest), Greatest, Result);
  return B.CreateTrunc(Result, T);
}

/// What replaces the value of \p Call, or null.
static Value *expandValue(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  if (auto *Checked = dyn_cast<WithOverflowInst>(&Call))
    return expandOverflow(B, *Checked);
  if ((isa<MinMaxIntrinsic, SaturatingInst>(Call) ||
       Call.getIntrinsicID() == Intrinsic::abs) &&
      !isLegal(Call.getType()))
    return expandOddInteger(B, Call);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::annotation:
  case Intrinsic::canonicalize:
  case Intrinsic::ptr_annotation:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group:
    return Call.getArgOperand(0);
  case Intrinsic::invariant_start:
    return PoisonValue::get(Call.getType());
  case Intrinsic::is_constant:
    return B.getInt1(isa<ConstantData>(Call.getArgOperand(0)));
  case Intrinsic::objectsize:
    return lowerObjectSizeCall(&Call, Call.getDataLayout(), nullptr,
                               /*MustSucceed=*/true);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandFunnelShift(B, Call);
  case Intrinsic::bitreverse:
    return expandBitReverse(B, Call.getArgOperand(0));
  case Intrinsic::maximum:
  case Intrinsic::minimum:
    return expandExtreme(B, Call);
  case Intrinsic::ptrmask:
    return expandPointerMask(B, Call.getArgOperand(0), Call.getArgOperand(1));
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_mul:
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_xor:
    return expandReduction(B, Call);
  case Intrinsic::is_fpclass:
    return expandClassTest(B, Call);
  default:
    return nullptr;
  }
}

/// A kernel cannot stop the program. But a driver would take a trap that is
/// merely unreachable as a promise, and drop the test that leads to it.
static void returnAfter(IntrinsicInst &Trap) {
  Instruction *End = Trap.getParent()->getTerminator();
  if (!isa<UnreachableInst>(End))
    return;
  Type *Result = Trap.getFunction()->getReturnType();
  ReturnInst::Create(Trap.getContext(),
                     Result->isVoidTy() ? nullptr
                                        : Constant::getNullValue(Result),
                     End->getIterator());
  End->eraseFromParent();
}

static void expand(IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::ctpop:
    if (isLegal(Call.getType()))
      return;
    [[fallthrough]];
  case Intrinsic::bswap:
    return IntrinsicLowering(Call.getDataLayout()).LowerIntrinsicCall(&Call);
  case Intrinsic::trap:
    returnAfter(Call);
    [[fallthrough]];
  case Intrinsic::debugtrap:
  case Intrinsic::prefetch:
    Call.eraseFromParent();
    return;
  default:
    break;
  }
  if (Value *Replacement = expandValue(Call)) {
    Call.replaceAllUsesWith(Replacement);
    Call.eraseFromParent();
  } else if (Call.isAssumeLikeIntrinsic() && Call.use_empty()) {
    Call.eraseFromParent();
  }
}

void expandIntrinsics(Module &M) {
  for (Function &F : M)
    if (F.isIntrinsic())
      for (User *Call : to_vector(F.users()))
        expand(*cast<IntrinsicInst>(Call));
}

} // namespace oclc::spirv
