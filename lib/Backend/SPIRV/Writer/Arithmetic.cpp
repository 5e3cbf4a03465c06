// Arithmetic, comparisons, conversions and composites. To LLVM a boolean is an
// integer of one bit; SPIR-V gives it a type and instructions of its own.

#include "Backend/SPIRV/Writer/ExpressionWriter.h"
#include "SPIRV/OperatorTable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace oclc::spirv {

static bool isBool(const Type *Type) { return Type->isIntOrIntVectorTy(1); }

Id ExpressionWriter::splat(Value *V, Type *Shape) {
  auto *Vector = dyn_cast<FixedVectorType>(Shape);
  if (!Vector || V->getType()->isVectorTy())
    return value(V);
  if (isa<ConstantData>(V))
    return value(
        ConstantVector::getSplat(Vector->getElementCount(), cast<Constant>(V)));
  // Old translators take only constants in OpCompositeConstruct.
  Type *Wide = VectorType::get(V->getType(), Vector);
  Id First = emit(spv::OpCompositeInsert, Wide,
                  {value(V), value(UndefValue::get(Wide)), 0});
  WordList Operands = {First, First};
  Operands.append(Vector->getNumElements(), 0);
  return emit(spv::OpVectorShuffle, Wide, Operands);
}

Id ExpressionWriter::resize(Id Value, Type *From, Type *To, bool IsSigned) {
  if (From == To)
    return Value;
  if (isBool(From))
    return boolToInteger(Value, To, IsSigned ? -1 : 1);
  if (isBool(To))
    return emit(spv::OpINotEqual, To,
                {emit(spv::OpBitwiseAnd, From, {Value, integer(From, 1)}),
                 integer(From, 0)});
  return emit(IsSigned ? spv::OpSConvert : spv::OpUConvert, To, {Value});
}

Id ExpressionWriter::boolToInteger(Id Condition, Type *To, int64_t True) {
  return emit(spv::OpSelect, To,
              {Condition, integer(To, True), integer(To, 0)});
}

Id ExpressionWriter::isNonZero(Value *Integer) {
  Type *Type = Integer->getType();
  if (isBool(Type))
    return value(Integer);
  return emit(spv::OpINotEqual, boolLike(Type),
              {value(Integer), integer(Type, 0)});
}

static uint32_t fastMathMode(FastMathFlags Flags) {
  if (Flags.isFast())
    return spv::FPFastMathModeFastMask;
  return Flags.noNaNs() * spv::FPFastMathModeNotNaNMask |
         Flags.noInfs() * spv::FPFastMathModeNotInfMask |
         Flags.noSignedZeros() * spv::FPFastMathModeNSZMask |
         Flags.allowReciprocal() * spv::FPFastMathModeAllowRecipMask;
}

Id ExpressionWriter::writeBinary(Operator &Binary) {
  const Operation *Row =
      findRow(Operations, &Operation::Opcode, Binary.getOpcode());
  Id Result =
      emit(isBool(Binary.getType()) ? Row->OnBools : Row->Op, Binary.getType(),
           {value(Binary.getOperand(0)), value(Binary.getOperand(1))});

  if (auto *Float = dyn_cast<FPMathOperator>(&Binary))
    if (uint32_t Mode = fastMathMode(Float->getFastMathFlags()))
      Module.Out.decorate(Result, spv::DecorationFPFastMathMode, {Mode});
  return Result;
}

Id ExpressionWriter::writeComparison(CmpInst &Comparison) {
  CmpInst::Predicate Predicate = Comparison.getPredicate();
  if (Predicate == CmpInst::FCMP_FALSE || Predicate == CmpInst::FCMP_TRUE)
    return integer(Comparison.getType(), Predicate == CmpInst::FCMP_TRUE);
  auto AsNumber = [&](Value *V) {
    Type *Type = V->getType();
    Id Natural = asDeclared(V);
    if (Type->isPointerTy())
      return emit(spv::OpConvertPtrToU,
                  Module.M.getDataLayout().getIntPtrType(Type), {Natural});
    if (isBool(Type))
      return resize(Natural, Type, Type->getWithNewBitWidth(32),
                    Comparison.isSigned());
    return Natural;
  };
  return emit(
      findRow(Relations, &Relation::Predicate, Predicate)->Op,
      Comparison.getType(),
      {AsNumber(Comparison.getOperand(0)), AsNumber(Comparison.getOperand(1))});
}

Operand ExpressionWriter::writeSelect(Operator &Select) {
  Type *Type = Select.getType();
  llvm::Type *Pointee =
      Type->isPointerTy() ? Module.preferredPointee(Select) : nullptr;
  // Before SPIR-V 1.4, the condition has the shape of the result.
  return {emit(spv::OpSelect, Module.Types.get(Type, Pointee),
               {splat(Select.getOperand(0), Type),
                value(Select.getOperand(1), Pointee),
                value(Select.getOperand(2), Pointee)}),
          Pointee};
}

Operand ExpressionWriter::writeCast(Operator &Cast) {
  unsigned Opcode = Cast.getOpcode();
  if (Opcode == Instruction::AddrSpaceCast)
    return writeSpaceCast(Cast);
  Type *From = Cast.getOperand(0)->getType(), *To = Cast.getType();
  if (From == To)
    return operand(Cast.getOperand(0));
  Id Source = asDeclared(Cast.getOperand(0));
  bool IsSigned = Opcode == Instruction::SExt ||
                  Opcode == Instruction::SIToFP ||
                  Opcode == Instruction::FPToSI;
  // Conversions neither take nor give booleans.
  auto Convert = [&](spv::Op Op) {
    Type *Input = isBool(From) ? From->getWithNewBitWidth(32) : From;
    Type *Output = isBool(To) ? To->getWithNewBitWidth(32) : To;
    return resize(emit(Op, Output, {resize(Source, From, Input, IsSigned)}),
                  Output, To, IsSigned);
  };
  switch (Opcode) {
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
    return resize(Source, From, To, IsSigned);
  case Instruction::FPToUI:
  case Instruction::FPToSI:
    return Convert(IsSigned ? spv::OpConvertFToS : spv::OpConvertFToU);
  case Instruction::UIToFP:
  case Instruction::SIToFP:
    return Convert(IsSigned ? spv::OpConvertSToF : spv::OpConvertUToF);
  case Instruction::FPTrunc:
  case Instruction::FPExt:
    return Convert(spv::OpFConvert);
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
    return Convert(spv::OpConvertPtrToU);
  case Instruction::IntToPtr:
    return {Convert(spv::OpConvertUToPtr), ByteType};
  default:
    return Convert(spv::OpBitcast);
  }
}

Id ExpressionWriter::writeComposite(Operator &Expression) {
  Type *Type = Expression.getType();
  auto Input = [&](unsigned N) { return value(Expression.getOperand(N)); };
  auto EmitWith = [&](spv::Op Op, WordList Operands, auto Literals) {
    append_range(Operands, Literals);
    return emit(Op, Type, Operands);
  };
  // LLVM's -1 for an undefined element is SPIR-V's as well.
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&Expression))
    return EmitWith(spv::OpVectorShuffle, {Input(0), Input(1)},
                    Shuffle->getShuffleMask());
  if (auto *Extract = dyn_cast<ExtractValueInst>(&Expression))
    return EmitWith(spv::OpCompositeExtract, {Input(0)}, Extract->indices());
  if (auto *Insert = dyn_cast<InsertValueInst>(&Expression))
    return EmitWith(spv::OpCompositeInsert, {Input(1), Input(0)},
                    Insert->indices());

  bool IsInsert = Expression.getOpcode() == Instruction::InsertElement;
  auto *Index = dyn_cast<ConstantInt>(Expression.getOperand(1 + IsInsert));
  if (!Index)
    return IsInsert
               ? emit(spv::OpVectorInsertDynamic, Type,
                      {Input(0), Input(1), Input(2)})
               : emit(spv::OpVectorExtractDynamic, Type, {Input(0), Input(1)});
  auto *Vector = cast<FixedVectorType>(Expression.getOperand(0)->getType());
  if (Index->uge(Vector->getNumElements()))
    return value(UndefValue::get(Type));
  uint32_t Literal = Index->getZExtValue();
  return IsInsert
             ? emit(spv::OpCompositeInsert, Type, {Input(1), Input(0), Literal})
             : emit(spv::OpCompositeExtract, Type, {Input(0), Literal});
}

Operand ExpressionWriter::writeExpression(Operator &Expression) {
  unsigned Opcode = Expression.getOpcode();
  if (Instruction::isBinaryOp(Opcode))
    return writeBinary(Expression);
  if (Instruction::isCast(Opcode))
    return writeCast(Expression);
  Type *Pointee = Expression.getType()->isPointerTy() ? ByteType : nullptr;
  switch (Opcode) {
  case Instruction::GetElementPtr:
    return writeAccessChain(cast<GEPOperator>(Expression));
  case Instruction::ICmp:
  case Instruction::FCmp:
    return writeComparison(cast<CmpInst>(Expression));
  case Instruction::Select:
    return writeSelect(Expression);
  case Instruction::FNeg:
    return emit(spv::OpFNegate, Expression.getType(),
                {value(Expression.getOperand(0))});
  case Instruction::Freeze:
    return operand(isa<UndefValue>(Expression.getOperand(0))
                       ? Constant::getNullValue(Expression.getType())
                       : Expression.getOperand(0));
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
    return {writeComposite(Expression), Pointee};
  default:
    return {fail(Twine("SPIR-V has no counterpart of LLVM's '") +
                 Instruction::getOpcodeName(Opcode) + "'"),
            Pointee};
  }
}

} // namespace oclc::spirv
