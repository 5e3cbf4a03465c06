// Arithmetic, comparisons, conversions and composites.

#include "Frontend/SPIRV/Step.h"
#include "SPIRV/MathTable.h"
#include "SPIRV/OperatorTable.h"
#include "SPIRV/Types.h"

using namespace llvm;

namespace oclc::spirv {

static unsigned widthOf(Value *V) {
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  return Vector ? Vector->getNumElements() : 1;
}

static Value *reduce(Builder &B, Instruction::BinaryOps Opcode, Value *Vector) {
  Value *Result = B.CreateExtractElement(Vector, uint64_t(0));
  for (unsigned N = 1; N < widthOf(Vector); ++N)
    Result = B.CreateBinOp(Opcode, Result, B.CreateExtractElement(Vector, N));
  return Result;
}

/// Of an integer, the highest bit counts, as in OpenCL C.
static Value *readAnyOrAll(const Step &S, Instruction::BinaryOps Opcode) {
  Value *Tests = S.value(0);
  if (!Tests->getType()->isIntOrIntVectorTy(1))
    Tests = S.B.CreateIsNeg(Tests);
  return Tests->getType()->isVectorTy() ? reduce(S.B, Opcode, Tests) : Tests;
}

static Value *readBinary(const Step &S, Instruction::BinaryOps Opcode) {
  Value *Left = S.value(0), *Right = S.value(1);
  if (Instruction::isShift(Opcode))
    Right = S.B.CreateZExtOrTrunc(Right, S.Result);
  Value *Result = S.B.CreateBinOp(Opcode, Left, Right);
  if (auto *Made = dyn_cast<Instruction>(Result);
      Made && isa<OverflowingBinaryOperator>(Made)) {
    const ParsedModule &In = S.Reader.In;
    Made->setHasNoSignedWrap(In.has(S.I.Result, spv::DecorationNoSignedWrap));
    Made->setHasNoUnsignedWrap(
        In.has(S.I.Result, spv::DecorationNoUnsignedWrap));
  }
  return Result;
}

/// A remainder with the sign of the divisor.
static Value *readModulo(const Step &S) {
  Builder &B = S.B;
  Value *Divisor = S.value(1), *Zero = Constant::getNullValue(S.Result);
  if (S.I.Op == spv::OpSMod) {
    Value *Rest = B.CreateSRem(S.value(0), Divisor);
    Value *Differs = B.CreateAnd(B.CreateIsNotNull(Rest),
                                 B.CreateIsNeg(B.CreateXor(Rest, Divisor)));
    return B.CreateAdd(Rest, B.CreateSelect(Differs, Divisor, Zero));
  }
  Value *Rest = S.call("fmod", {S.value(0), Divisor});
  Value *Matched = B.CreateCopySign(Rest, Divisor);
  return B.CreateSelect(B.CreateFCmpONE(Rest, Matched),
                        B.CreateFAdd(Rest, Divisor), Matched);
}

/// The low half of a sum, a difference or a product, and the rest.
static Value *readPair(const Step &S) {
  Builder &B = S.B;
  Value *X = S.value(0), *Y = S.value(1), *Low, *High;
  if (S.I.Op == spv::OpIAddCarry) {
    Low = B.CreateAdd(X, Y);
    High = B.CreateZExt(B.CreateICmpULT(Low, X), X->getType());
  } else if (S.I.Op == spv::OpISubBorrow) {
    Low = B.CreateSub(X, Y);
    High = B.CreateZExt(B.CreateICmpULT(X, Y), X->getType());
  } else {
    bool IsSigned = S.I.Op == spv::OpSMulExtended;
    Low = B.CreateMul(X, Y);
    High = S.call("mul_hi", X->getType(), {{X, IsSigned}, {Y, IsSigned}});
  }
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(S.Result), Low, 0), High, 1);
}

static Value *readIntegerDot(const Step &S, bool IsFirstSigned,
                             bool IsSecondSigned) {
  Builder &B = S.B;
  auto Factor = [&](size_t N, bool IsSigned) {
    Value *V = S.value(N);
    if (!V->getType()->isVectorTy())
      V = B.CreateBitCast(V, FixedVectorType::get(B.getInt8Ty(), 4));
    return B.CreateIntCast(V, V->getType()->getWithNewType(S.Result), IsSigned);
  };
  Value *First = Factor(0, IsFirstSigned);
  Value *Sum = reduce(B, Instruction::Add,
                      B.CreateMul(First, Factor(1, IsSecondSigned)));
  if (S.I.Op < spv::OpSDotAccSat)
    return Sum;
  return S.call("add_sat", {{Sum, IsFirstSigned}, {S.value(2), IsFirstSigned}});
}

static Value *readFloatTest(const Step &S, StringRef Name) {
  Type *Float = S.value(0)->getType();
  Type *Mask = Float->getWithNewType(
      S.B.getIntNTy(Float->isVectorTy() ? Float->getScalarSizeInBits() : 32));
  return S.B.CreateIsNotNull(S.call(Name, Mask, {S.value(0)}));
}

/// The values are followed by the field's offset and length.
static Value *readBitFunction(const Step &S, StringRef Name) {
  size_t Values = S.I.Op == spv::OpBitFieldInsert ? 2 : 1;
  BuiltinArguments Arguments;
  for (size_t N = 0; N < S.I.Operands.size(); ++N)
    Arguments.push_back(N < Values ? S.argument(N) : S.word(N));
  return S.call(Name, Arguments);
}

static Value *readOtherArithmetic(const Step &S) {
  Builder &B = S.B;
  switch (S.I.Op) {
  case spv::OpSNegate:
    return B.CreateNeg(S.value(0));
  case spv::OpFNegate:
    return B.CreateFNeg(S.value(0));
  case spv::OpNot:
  case spv::OpLogicalNot:
    return B.CreateNot(S.value(0));
  case spv::OpLogicalEqual:
  case spv::OpPtrEqual:
    return B.CreateICmpEQ(S.value(0), S.value(1));
  case spv::OpPtrNotEqual:
    return B.CreateICmpNE(S.value(0), S.value(1));
  case spv::OpLessOrGreater:
    return B.CreateFCmpONE(S.value(0), S.value(1));
  case spv::OpSelect:
    return B.CreateSelect(S.value(0), S.value(1), S.value(2));
  case spv::OpAny:
    return readAnyOrAll(S, Instruction::Or);
  case spv::OpAll:
    return readAnyOrAll(S, Instruction::And);
  case spv::OpFRem:
    return S.call("fmod", {S.value(0), S.value(1)});
  case spv::OpSMod:
  case spv::OpFMod:
    return readModulo(S);
  case spv::OpVectorTimesScalar:
    return B.CreateFMul(S.value(0),
                        B.CreateVectorSplat(widthOf(S.value(0)), S.value(1)));
  case spv::OpDot:
    if (widthOf(S.value(0)) <= 4)
      return S.call("dot", {S.value(0), S.value(1)});
    return reduce(B, Instruction::FAdd, B.CreateFMul(S.value(0), S.value(1)));
  case spv::OpIAddCarry:
  case spv::OpISubBorrow:
  case spv::OpUMulExtended:
  case spv::OpSMulExtended:
    return readPair(S);
  case spv::OpUDot:
  case spv::OpUDotAccSat:
    return readIntegerDot(S, false, false);
  case spv::OpSUDot:
  case spv::OpSUDotAccSat:
    return readIntegerDot(S, true, false);
  case spv::OpSDot:
  case spv::OpSDotAccSat:
    return readIntegerDot(S, true, true);
  case spv::OpBitCount:
    return B.CreateZExtOrTrunc(
        S.call("popcount", S.value(0)->getType(), {S.value(0)}), S.Result);
  default:
    return nullptr;
  }
}

Value *readArithmetic(const Step &S) {
  if (Value *Result = readOtherArithmetic(S))
    return Result;
  for (auto Column : {&Operation::Op, &Operation::OnBools})
    if (const Operation *Row = findRow(Operations, Column, S.I.Op))
      return readBinary(S, Row->Opcode);
  if (const Relation *Row = findRow(Relations, &Relation::Op, S.I.Op))
    return S.B.CreateCmp(Row->Predicate, S.value(0), S.value(1));
  if (const FloatTest *Row = findRow(FloatTests, &FloatTest::Op, S.I.Op))
    return readFloatTest(S, Row->Name);
  if (const auto *Row = findRow(BitFunctions, &BitFunction::Op, S.I.Op))
    return readBitFunction(S, Row->Name);
  return nullptr;
}

Value *readConversion(const Step &S) {
  static constexpr struct Conversion {
    spv::Op Op;
    bool FromSigned;
    bool ToSigned = FromSigned;
  } Conversions[] = {
      {spv::OpUConvert, false},
      {spv::OpSConvert, true},
      {spv::OpFConvert, true},
      {spv::OpConvertUToF, false},
      {spv::OpConvertSToF, true},
      {spv::OpConvertFToU, false},
      {spv::OpConvertFToS, true},
      {spv::OpSatConvertSToU, true, false},
      {spv::OpSatConvertUToS, false, true},
  };
  const Conversion *Row = findRow(Conversions, &Conversion::Op, S.I.Op);
  if (!Row)
    return nullptr;
  const ParsedModule &In = S.Reader.In;
  bool Saturates = Row->FromSigned != Row->ToSigned ||
                   In.has(S.I.Result, spv::DecorationSaturatedConversion);
  std::optional<uint32_t> Rounding =
      In.literal(S.I.Result, spv::DecorationFPRoundingMode);
  Value *Source = S.value(0);
  if (Saturates || Rounding)
    return S.call("convert_" + typeName(S.Result, Row->ToSigned) +
                      (Saturates ? "_sat" : "") +
                      (Rounding ? RoundingSuffixes[*Rounding] : ""),
                  {{Source, Row->FromSigned}});
  return S.B.CreateCast(
      CastInst::getCastOpcode(Source, Row->FromSigned, S.Result, Row->ToSigned),
      Source, S.Result);
}

static Value *extract(Builder &B, Value *Composite, Words Indices) {
  for (uint32_t Index : Indices)
    Composite = Composite->getType()->isVectorTy()
                    ? B.CreateExtractElement(Composite, Index)
                    : B.CreateExtractValue(Composite, Index);
  return Composite;
}

static Value *insert(Builder &B, Value *Composite, Value *Part, Words Indices) {
  if (Indices.empty())
    return Part;
  if (Composite->getType()->isVectorTy())
    return B.CreateInsertElement(Composite, Part, Indices[0]);
  if (Indices.size() > 1)
    Part = insert(B, extract(B, Composite, Indices[0]), Part,
                  Indices.drop_front());
  return B.CreateInsertValue(Composite, Part, Indices[0]);
}

/// A vector may be made of shorter ones.
static Value *readConstruct(const Step &S) {
  Value *Result = PoisonValue::get(S.Result);
  uint32_t Next = 0;
  for (Id Operand : S.I.Operands) {
    Value *Part = S.Reader.value(Operand);
    if (!S.Result->isVectorTy() || !Part->getType()->isVectorTy())
      Result = insert(S.B, Result, Part, Next++);
    else
      for (uint32_t N = 0; N < widthOf(Part); ++N)
        Result = insert(S.B, Result, extract(S.B, Part, N), Next++);
  }
  return Result;
}

/// LLVM's two inputs have the same width, which SPIR-V's need not.
static Value *readShuffle(const Step &S) {
  Value *Inputs[] = {S.value(0), S.value(1)};
  int First = widthOf(Inputs[0]);
  int Width = std::max<int>(First, widthOf(Inputs[1]));
  for (Value *&Input : Inputs)
    if (int Count = widthOf(Input); Count < Width) {
      auto Padded = to_vector(seq(Count));
      Padded.resize(Width, PoisonMaskElem);
      Input = S.B.CreateShuffleVector(Input, Padded);
    }
  SmallVector<int> Mask;
  for (int Index : S.I.from(2))
    Mask.push_back(Index < First ? Index : Index - First + Width);
  return S.B.CreateShuffleVector(Inputs[0], Inputs[1], Mask);
}

Value *readComposite(const Step &S) {
  switch (S.I.Op) {
  case spv::OpUndef:
    return UndefValue::get(S.Result);
  case spv::OpCopyObject:
  // Structs with the same members are one type in LLVM.
  case spv::OpCopyLogical:
  case spv::OpExpectKHR:
  case spv::OpFPGARegINTEL:
    return S.value(0);
  case spv::OpCompositeConstruct:
    return readConstruct(S);
  case spv::OpCompositeExtract:
    return extract(S.B, S.value(0), S.I.from(1));
  case spv::OpCompositeInsert:
    return insert(S.B, S.value(1), S.value(0), S.I.from(2));
  case spv::OpVectorExtractDynamic:
    return S.B.CreateExtractElement(S.value(0), S.value(1));
  case spv::OpVectorInsertDynamic:
    return S.B.CreateInsertElement(S.value(0), S.value(1), S.value(2));
  case spv::OpVectorShuffle:
    return readShuffle(S);
  default:
    return nullptr;
  }
}

} // namespace oclc::spirv
