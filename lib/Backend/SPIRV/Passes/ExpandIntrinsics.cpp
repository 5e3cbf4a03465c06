// No optimiser that makes intrinsics runs before the writer, so these come from
// Clang: from initialisers, and from `__builtin_` functions in the source.

#include "Backend/SPIRV/Passes/LegalTypes.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "Program/KernelInfo.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/IntrinsicLowering.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace oclc::spirv {

/// SPIR-V can copy memory but not fill it. A driver sees through a short copy
/// from zeros; a long one would use up its constant memory.
static void expandFill(MemSetInst &Fill) {
  constexpr uint64_t LongestCopy = 1024;
  auto *Length = dyn_cast<ConstantInt>(Fill.getLength());
  auto *Byte = dyn_cast<ConstantInt>(Fill.getValue());
  if (!Length || Length->uge(LongestCopy + 1) || !Byte || !Byte->isZero())
    return expandMemSetAsLoop(&Fill);
  Module &M = *Fill.getModule();
  Type *Bytes = ArrayType::get(Byte->getType(), Length->getZExtValue());
  std::string Name = ("zeros." + Twine(Length->getZExtValue())).str();
  GlobalVariable *Zeros = M.getNamedGlobal(Name);
  if (!Zeros || Zeros->getValueType() != Bytes || !Zeros->hasPrivateLinkage())
    Zeros = new GlobalVariable(M, Bytes, /*isConstant=*/true,
                               GlobalValue::PrivateLinkage,
                               Constant::getNullValue(Bytes), Name, nullptr,
                               GlobalValue::NotThreadLocal, ConstantSpace);
  Align Alignment = Fill.getDestAlign().valueOrOne();
  Zeros->setAlignment(std::max(Zeros->getAlign().valueOrOne(), Alignment));
  IRBuilder<>(&Fill).CreateMemCpy(Fill.getDest(), Alignment, Zeros, Alignment,
                                  Length, Fill.isVolatile());
}

/// Returns whether \p Call has become redundant.
static bool expandMemory(MemIntrinsic &Call) {
  if (auto *Length = dyn_cast<Constant>(Call.getLength());
      Length && Length->isNullValue())
    return true;
  if (auto *Fill = dyn_cast<MemSetInst>(&Call)) {
    expandFill(*Fill);
    return true;
  }
  auto *Move = dyn_cast<MemMoveInst>(&Call);
  return Move &&
         expandMemMoveAsLoop(Move, TargetTransformInfo(Call.getDataLayout()));
}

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
    for (auto [Test, First] : {std::pair(Class.Positive, Class.First),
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

/// What replaces the value of \p Call, or null.
static Value *expandValue(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  if (auto *Checked = dyn_cast<WithOverflowInst>(&Call))
    return expandOverflow(B, *Checked);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::annotation:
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
  case Intrinsic::is_fpclass:
    return expandClassTest(B, Call);
  default:
    return nullptr;
  }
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
  // A kernel cannot stop the program.
  case Intrinsic::trap:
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
  } else if (isa<MemIntrinsic>(Call)
                 ? expandMemory(cast<MemIntrinsic>(Call))
                 : Call.isAssumeLikeIntrinsic() && Call.use_empty()) {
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
