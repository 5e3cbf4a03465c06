// In OpenCL C, `long long` and a literal such as 7ULL have 128 bits, and `long
// double` is binary128. Every target can move such values, and add, multiply,
// shift and compare the integers. The rest become routines, as do the
// conversions of `__bf16`, in which Clang does not compute.
//
// Most wide integers only come from a literal, and hold a narrow value:
//
//   urem i128 (zext i64 %x), 7   =>   zext (urem i64 %x, 7)

#include "Backend/Routines/RoutineBuilder.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace oclc {

/// LLVM itself expands what is wider still. No source has such a type.
static bool isWide(const Type *T) {
  return T->isIntOrIntVectorTy() && T->getScalarSizeInBits() > 64 &&
         T->getScalarSizeInBits() <= 128;
}

static bool isBFloat(const Type *T) { return T->getScalarType()->isBFloatTy(); }

static Value *resize(RoutineBuilder &B, Value *Integer, unsigned Bits,
                     bool IsSigned) {
  return B.CreateIntCast(Integer, Integer->getType()->getWithNewBitWidth(Bits),
                         IsSigned);
}

/// Leaves a signed value one bit more, so that no quotient overflows.
static bool fitsLong(const Value *Integer, bool IsSigned,
                     const DataLayout &Layout) {
  return IsSigned
             ? ComputeMaxSignificantBits(Integer, Layout) < 64
             : computeKnownBits(Integer, Layout).countMaxActiveBits() <= 64;
}

static Value *replaceDivision(RoutineBuilder &B, BinaryOperator &I) {
  bool IsSigned =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  auto Operands = [&](unsigned Bits) {
    return std::array{resize(B, I.getOperand(0), Bits, IsSigned),
                      resize(B, I.getOperand(1), Bits, IsSigned)};
  };
  // A long may be divided by a constant, which is not -1: see GuardDivision.
  auto Fits = [&](const Value *V) {
    return fitsLong(V, IsSigned, I.getDataLayout()) ||
           (IsSigned && V == I.getOperand(0) &&
            isa<ConstantInt>(I.getOperand(1)) &&
            ComputeMaxSignificantBits(V, I.getDataLayout()) == 64);
  };
  Value *Result;
  if (all_of(I.operand_values(), Fits)) {
    auto [Left, Right] = Operands(64);
    Result = B.CreateBinOp(I.getOpcode(), Left, Right);
  } else {
    Result = B.call(I.getOpcodeName(), I.getType()->getWithNewBitWidth(128),
                    Operands(128));
  }
  return B.CreateIntCast(Result, I.getType(), IsSigned);
}

static Value *replaceConversion(RoutineBuilder &B, CastInst &I) {
  Value *Source = I.getOperand(0);
  Type *From = I.getSrcTy(), *To = I.getDestTy();
  bool IsSigned = isa<SIToFPInst, FPToSIInst>(I);
  if (isWide(From) && !isQuad(To) && !isBFloat(To) &&
      fitsLong(Source, IsSigned, I.getDataLayout()))
    return B.CreateCast(I.getOpcode(), resize(B, Source, 64, IsSigned), To);

  // The routines take the bits of every format, and how many are its fraction.
  auto BitsOf = [&](Type *T) {
    return T->getWithNewType(B.getIntNTy(T->getScalarSizeInBits()));
  };
  auto FormatOf = [&](Type *T) {
    return B.getInt32(
        APFloat::semanticsPrecision(T->getScalarType()->getFltSemantics()) - 1);
  };
  Value *Bits =
      resize(B, B.CreateBitCast(Source, BitsOf(From)), 128, isa<SIToFPInst>(I));
  Type *Wide = Bits->getType();
  Value *Result =
      From->isIntOrIntVectorTy()
          ? B.call("from_integer", Wide,
                   {Bits, B.getInt32(IsSigned), FormatOf(To)})
      : To->isIntOrIntVectorTy()
          ? B.call("to_integer", Wide, {Bits, FormatOf(From)})
          : B.call("convert", Wide, {Bits, FormatOf(From), FormatOf(To)});
  return B.CreateBitCast(B.CreateIntCast(Result, BitsOf(To), IsSigned), To);
}

Value *replaceWideOperation(RoutineBuilder &B, Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::SDiv:
  case Instruction::SRem:
  case Instruction::UDiv:
  case Instruction::URem:
    return isWide(I.getType()) ? replaceDivision(B, cast<BinaryOperator>(I))
                               : nullptr;
  case Instruction::FPExt:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
  case Instruction::FPTrunc:
  case Instruction::SIToFP:
  case Instruction::UIToFP:
    for (const Type *Side : {I.getType(), I.getOperand(0)->getType()})
      if (isWide(Side) || isQuad(Side) || isBFloat(Side))
        return replaceConversion(B, cast<CastInst>(I));
    return nullptr;
  case Instruction::FAdd:
  case Instruction::FDiv:
  case Instruction::FMul:
  case Instruction::FNeg:
  case Instruction::FSub:
    return isQuad(I.getType()) ? B.callTyped(I.getOpcodeName(), I.getType(),
                                             to_vector(I.operand_values()))
                               : nullptr;
  case Instruction::FCmp:
    if (!isQuad(I.getOperand(0)->getType()))
      return nullptr;
    return B.CreateIsNotNull(
        B.CreateAnd(B.callTyped("compare", I.getType()->getWithNewBitWidth(32),
                                to_vector(I.operand_values())),
                    cast<FCmpInst>(I).getPredicate()));
  default:
    return nullptr;
  }
}

} // namespace oclc
