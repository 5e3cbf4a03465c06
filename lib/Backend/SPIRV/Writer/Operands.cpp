// Constants and pointers as operands, and the operations that make pointers.

#include "Backend/SPIRV/Writer/ExpressionWriter.h"
#include "Program/KernelInfo.h"

using namespace llvm;

namespace oclc::spirv {

SmallVector<Constant *> definedElementsOf(Constant &C) {
  SmallVector<Constant *> Elements;
  while (Constant *Element = C.getAggregateElement(Elements.size()))
    Elements.push_back(isa<UndefValue>(Element)
                           ? Constant::getNullValue(Element->getType())
                           : Element);
  return Elements;
}

/// Whether \p C holds no address and no expression.
static bool isPlain(const Constant &C) {
  return isa<ConstantData>(C) ||
         (isa<ConstantAggregate>(C) && all_of(C.operands(), [](const Use &U) {
            return isPlain(*cast<Constant>(U));
          }));
}

/// Clang casts the generic null to make that of another address space. It calls
/// blocks directly, so the function pointer in a block literal is never read.
static bool isNullPointer(const Value *V) {
  if (!isa<Constant>(V) || !V->getType()->isPointerTy())
    return false;
  V = V->stripPointerCasts();
  return isa<ConstantPointerNull>(V) ||
         (isa<Function>(V) && V->getName().contains("block_invoke"));
}

ExpressionWriter::ExpressionWriter(ModuleWriter &Module, GlobalObject &Owner)
    : Module(Module), Reaches(Module.footprint(Owner)),
      ByteType(Type::getInt8Ty(Owner.getContext())),
      WordType(Type::getInt32Ty(Owner.getContext())), Owner(Owner),
      Current(&Owner) {}

Operand ExpressionWriter::operand(Value *V) {
  Type *Pointee = V->getType()->isPointerTy() ? ByteType : nullptr;
  if (isa<ConstantData>(V))
    return {Module.constant(cast<Constant>(V)), Pointee};
  if (isNullPointer(V))
    return operand(Constant::getNullValue(V->getType()));
  if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
    Reaches.Uses.insert(Variable);
    return {Module.variable(*Variable), Variable->getValueType()};
  }
  if (auto *Alias = dyn_cast<GlobalAlias>(V))
    return operand(Alias->getAliasee());
  if (auto *Expression = dyn_cast<ConstantExpr>(V)) {
    if (!Expressions.contains(Expression)) {
      Operand Written = writeExpression(*cast<Operator>(V));
      Expressions[Expression] = Written;
    }
    return Expressions[Expression];
  }
  if (isa<ConstantAggregate>(V))
    return InitializerWriter(Module, Owner).write(cast<Constant>(V));
  return {fail("SPIR-V cannot take the address of a function or a label"),
          Pointee};
}

static unsigned spaceOf(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}

Id ExpressionWriter::castPointer(spv::Op Op, Id Pointer, unsigned Space,
                                 Type *Pointee) {
  Id Type = Module.Types.pointer(storageClassOf(Space), Pointee);
  Id &Cast = PointerCasts[{Pointer, Type}];
  if (!Cast)
    Cast = emit(Op, Type, {Pointer});
  return Cast;
}

Id ExpressionWriter::address(Value *Pointer, Type *Pointee) {
  if (isNullPointer(Pointer))
    return Module.Out.intern(spv::OpConstantNull,
                             Module.Types.get(Pointer->getType(), Pointee), {});
  Operand Natural = operand(Pointer);
  if (!Natural.Pointee || Natural.Pointee == Pointee)
    return Natural.Value;
  return castPointer(spv::OpBitcast, Natural.Value,
                     Natural.Space.value_or(spaceOf(Pointer)), Pointee);
}

Id ExpressionWriter::value(Value *V, Type *Pointee) {
  Id Result = address(V, Pointee);
  if (!V->getType()->isPointerTy() || spaceOf(V) != GenericSpace ||
      !operand(V).Space)
    return Result;
  return castPointer(spv::OpPtrCastToGeneric, Result, GenericSpace, Pointee);
}

Id ExpressionWriter::integer(Type *Type, int64_t Value) {
  return Module.constant(
      ConstantInt::get(Type, Value, /*IsSigned=*/true, /*ImplicitTrunc=*/true));
}

Operand ExpressionWriter::writeSpaceCast(Operator &Cast) {
  Operand Source = operand(Cast.getOperand(0));
  unsigned From = Source.Space.value_or(spaceOf(Cast.getOperand(0)));
  unsigned To = spaceOf(&Cast);
  if (To == GenericSpace && From != ConstantSpace) {
    Source.Space = From;
    return Source;
  }
  if (From == To)
    return {Source.Value, Source.Pointee};
  if (From == GenericSpace && To != ConstantSpace)
    return {
        castPointer(spv::OpGenericCastToPtr, Source.Value, To, Source.Pointee),
        Source.Pointee};
  Id Address = emit(spv::OpConvertPtrToU,
                    Module.M.getDataLayout().getIntPtrType(Cast.getType()),
                    {Source.Value});
  return {castPointer(spv::OpConvertUToPtr, Address, To, Source.Pointee),
          Source.Pointee};
}

Id ExpressionWriter::byteOffset(GEPOperator &Chain) {
  const DataLayout &Layout = Module.M.getDataLayout();
  Type *Size = Layout.getIndexType(Chain.getType());
  SmallMapVector<Value *, APInt, 4> Strides;
  APInt Fixed(Size->getIntegerBitWidth(), 0);
  Chain.collectOffset(Layout, Fixed.getBitWidth(), Strides, Fixed);
  Id Offset = integer(Size, Fixed.getSExtValue());
  for (auto &[Index, Stride] : Strides) {
    Id Step =
        emit(spv::OpIMul, Size,
             {resize(value(Index), Index->getType(), Size, /*IsSigned=*/true),
              integer(Size, Stride.getSExtValue())});
    Offset = emit(spv::OpIAdd, Size, {Offset, Step});
  }
  return Offset;
}

Operand ExpressionWriter::writeAccessChain(GEPOperator &Chain) {
  Value *Base = Chain.getPointerOperand();
  Operand Result = operand(Base);
  if (Chain.getNumIndices() == 0)
    return Result;
  WordList Operands;
  Result.Pointee = ByteType;
  if (Module.Types.has(Chain.getSourceElementType())) {
    Operands = {address(Base, Chain.getSourceElementType())};
    for (Value *Index : Chain.indices())
      Operands.push_back(value(Index));
    Result.Pointee = Chain.getResultElementType();
  } else {
    Operands = {address(Base, ByteType), byteOffset(Chain)};
  }
  spv::StorageClass Storage =
      storageClassOf(Result.Space.value_or(spaceOf(Base)));
  Result.Value = emit(Chain.isInBounds() ? spv::OpInBoundsPtrAccessChain
                                         : spv::OpPtrAccessChain,
                      Module.Types.pointer(Storage, Result.Pointee), Operands);
  return Result;
}

Id InitializerWriter::write(Constant *Initializer) {
  Type *Type = Initializer->getType();
  if (isa<UndefValue>(Initializer))
    return Module.constant(Constant::getNullValue(Type));
  if (isPlain(*Initializer))
    return Module.constant(Initializer);
  // A variable is not a constant, but a cast of it is.
  if (isa<GlobalVariable>(Initializer))
    return emit(spv::OpBitcast, Module.Types.get(Type),
                {operand(Initializer).Value});
  if (!isa<ConstantAggregate>(Initializer))
    return value(Initializer);
  WordList Elements;
  for (Constant *Element : definedElementsOf(*Initializer))
    Elements.push_back(write(Element));
  return Module.Out.declare(spv::OpSpecConstantComposite,
                            Module.Types.get(Type), Elements);
}

Id InitializerWriter::emit(spv::Op Op, Id ResultType, Words Operands) {
  WordList All = {Op};
  append_range(All, Operands);
  return Module.Out.intern(spv::OpSpecConstantOp, ResultType, All);
}

} // namespace oclc::spirv
