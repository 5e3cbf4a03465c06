#include "Backend/SPIRV/Builtins/Atomic.h"
#include "Program/KernelInfo.h"

using namespace llvm;

namespace oclc::spirv {

Value *wordConstant(FunctionWriter &Writer, uint32_t Value) {
  return ConstantInt::get(Writer.WordType, Value);
}

/// Table[Index], where \p Index may be known only at run time.
static Id lookUp(FunctionWriter &Writer, Words Table, Value *Index) {
  if (auto *Known = dyn_cast<ConstantInt>(Index))
    return Writer.word(Table[Known->getLimitedValue(Table.size() - 1)]);
  Id Result = Writer.word(Table.back());
  for (auto [Position, Entry] : enumerate(Table.drop_back())) {
    Id IsHere = Writer.emit(spv::OpIEqual, boolLike(Writer.WordType),
                            {Writer.value(Index), Writer.word(Position)});
    Result = Writer.emit(spv::OpSelect, Writer.WordType,
                         {IsHere, Writer.word(Entry), Result});
  }
  return Result;
}

Id scopeOperand(FunctionWriter &Writer, Value *Scope) {
  return lookUp(Writer, Scopes, Scope);
}

Id semanticsOperand(FunctionWriter &Writer, Value *Order, Access Kind,
                    uint32_t Fences) {
  uint32_t Memory =
      bool(Fences & LocalFence) * spv::MemorySemanticsWorkgroupMemoryMask |
      bool(Fences & GlobalFence) *
          spv::MemorySemanticsCrossWorkgroupMemoryMask |
      bool(Fences & ImageFence) * spv::MemorySemanticsImageMemoryMask;
  auto With = [&](uint32_t Mask) { return Mask && Memory ? Mask | Memory : 0; };
  uint32_t Acquires =
      With((Kind != Access::Store) * spv::MemorySemanticsAcquireMask);
  uint32_t Releases =
      With((Kind != Access::Load) * spv::MemorySemanticsReleaseMask);
  uint32_t DoesBoth = Kind == Access::Both
                          ? With(spv::MemorySemanticsAcquireReleaseMask)
                          : Acquires | Releases;
  return lookUp(Writer,
                {0, Acquires, Acquires, Releases, DoesBoth,
                 With(spv::MemorySemanticsSequentiallyConsistentMask)},
                Order);
}

Atomic::Atomic(FunctionWriter &Writer, Value *Pointer, Type *Element,
               Value *Scope)
    : Writer(Writer), Pointer(Pointer), Element(Element),
      // OpenCL has atomics of half, but none of short.
      Bits(Element->isHalfTy()
               ? Element
               : Type::getIntNTy(
                     Element->getContext(),
                     Writer.Module.M.getDataLayout().getTypeSizeInBits(
                         Element))),
      MemoryScope(Scope) {}

WordList Atomic::operands(Value *Order, Access Kind, Type *Pointee) {
  if (!Pointee && Bits->isIntegerTy(64))
    Writer.Module.Out.require(spv::CapabilityInt64Atomics);
  Pointee = Pointee ? Pointee : Bits;
  Writer.Module.checkOrdering(Writer.current(), /*IsFence=*/false, Order,
                              MemoryScope);
  // OpenCL reaches a private atomic only through a generic pointer. Whichever
  // memory an atomic is in, it orders both kinds.
  return {Writer.operand(Pointer).Space == PrivateSpace
              ? Writer.value(Pointer, Pointee)
              : Writer.address(Pointer, Pointee),
          scopeOperand(Writer, MemoryScope),
          semanticsOperand(Writer, Order, Kind, LocalFence | GlobalFence)};
}

Id Atomic::toBits(Value *V) {
  if (V->getType() == Bits)
    return Writer.value(V);
  return Writer.emit(Element->isPointerTy() ? spv::OpConvertPtrToU
                                            : spv::OpBitcast,
                     Bits, {Writer.value(V)});
}

Id Atomic::fromBits(Id Value) {
  if (Element == Bits)
    return Value;
  return Writer.emit(Element->isPointerTy() ? spv::OpConvertUToPtr
                                            : spv::OpBitcast,
                     Element, {Value});
}

Id Atomic::load(Value *Order) {
  return fromBits(
      Writer.emit(spv::OpAtomicLoad, Bits, operands(Order, Access::Load)));
}

void Atomic::store(Value *Stored, Value *Order) {
  WordList Operands = operands(Order, Access::Store);
  Operands.push_back(toBits(Stored));
  Writer.emitEffect(spv::OpAtomicStore, Operands);
}

Id Atomic::update(spv::Op Op, Value *Operand, Value *Order) {
  if (Element->isFloatingPointTy() && Op != spv::OpAtomicExchange)
    return updateFloat(Op, Writer.value(Operand), Order);
  WordList Operands = operands(Order);
  if (Operand)
    Operands.push_back(toBits(Operand));
  return fromBits(Writer.emit(Op, Bits, Operands));
}

Id Atomic::updateFloat(spv::Op Op, Id Operand, Value *Order) {
  if (Op == spv::OpAtomicISub)
    Operand = Writer.emit(spv::OpFNegate, Element, {Operand});
  bool Adds = Op == spv::OpAtomicIAdd || Op == spv::OpAtomicISub;
  static constexpr spv::Capability Capabilities[2][3] = {
      {spv::CapabilityAtomicFloat16MinMaxEXT,
       spv::CapabilityAtomicFloat32MinMaxEXT,
       spv::CapabilityAtomicFloat64MinMaxEXT},
      {spv::CapabilityAtomicFloat16AddEXT, spv::CapabilityAtomicFloat32AddEXT,
       spv::CapabilityAtomicFloat64AddEXT}};
  Writer.Module.Out.require(
      Capabilities[Adds][Element->getScalarSizeInBits() / 32]);
  WordList Operands = operands(Order, Access::Both, Element);
  Operands.push_back(Operand);
  return Writer.emit(Adds                      ? spv::OpAtomicFAddEXT
                     : Op == spv::OpAtomicUMin ? spv::OpAtomicFMinEXT
                                               : spv::OpAtomicFMaxEXT,
                     Element, Operands);
}

std::pair<Id, Id> Atomic::compareExchange(Id ExpectedBits, Value *Desired,
                                          Value *Success, Value *Failure) {
  // Clang lets the order for failure be the stronger one, and SPIR-V does not.
  auto *OnFailure = dyn_cast<ConstantInt>(Failure);
  auto *OnSuccess = dyn_cast<ConstantInt>(Success);
  if (OnFailure && !OnFailure->isZero()) {
    if (!OnSuccess || OnFailure->uge(Sequential))
      Success = wordConstant(Writer, Sequential);
    else if (OnSuccess->isZero())
      Success = wordConstant(Writer, Acquire);
  }
  WordList Operands = operands(Success);
  Operands.append({semanticsOperand(Writer, Failure, Access::Load,
                                    LocalFence | GlobalFence),
                   toBits(Desired), ExpectedBits});
  Id Old = Writer.emit(spv::OpAtomicCompareExchange, Bits, Operands);
  return {Old, Writer.emit(spv::OpIEqual, boolLike(Bits), {Old, ExpectedBits})};
}

static std::optional<spv::Op> updateOf(AtomicRMWInst::BinOp Operation) {
  switch (Operation) {
    // clang-format off
  case AtomicRMWInst::Xchg: return spv::OpAtomicExchange;
  case AtomicRMWInst::FAdd:
  case AtomicRMWInst::Add:  return spv::OpAtomicIAdd;
  case AtomicRMWInst::FSub:
  case AtomicRMWInst::Sub:  return spv::OpAtomicISub;
  case AtomicRMWInst::And:  return spv::OpAtomicAnd;
  case AtomicRMWInst::Or:   return spv::OpAtomicOr;
  case AtomicRMWInst::Xor:  return spv::OpAtomicXor;
  case AtomicRMWInst::Min:  return spv::OpAtomicSMin;
  case AtomicRMWInst::Max:  return spv::OpAtomicSMax;
  case AtomicRMWInst::FMin:
  case AtomicRMWInst::UMin: return spv::OpAtomicUMin;
  case AtomicRMWInst::FMax:
  case AtomicRMWInst::UMax: return spv::OpAtomicUMax;
  // clang-format on
  default:
    return std::nullopt;
  }
}

static Id writeExchange(Atomic &Target, AtomicCmpXchgInst &Exchange,
                        Value *Success, Value *Failure) {
  auto [Old, Succeeded] =
      Target.compareExchange(Target.toBits(Exchange.getCompareOperand()),
                             Exchange.getNewValOperand(), Success, Failure);
  FunctionWriter &Writer = Target.Writer;
  Type *Pair = Exchange.getType();
  Id Half = Writer.emit(
      spv::OpCompositeInsert, Pair,
      {Target.fromBits(Old), Writer.value(UndefValue::get(Pair)), 0});
  return Writer.emit(spv::OpCompositeInsert, Pair, {Succeeded, Half, 1});
}

Operand writeAtomicInstruction(FunctionWriter &Writer, Instruction &I) {
  // OpenCL C numbers the orders as C does.
  auto OrderOf = [&](AtomicOrdering Ordering) {
    return wordConstant(Writer, uint32_t(toCABI(Ordering)));
  };
  Value *Scope = wordConstant(Writer, Device);
  if (auto *Fence = dyn_cast<FenceInst>(&I)) {
    Writer.emitEffect(
        spv::OpMemoryBarrier,
        {scopeOperand(Writer, Scope),
         semanticsOperand(Writer, OrderOf(Fence->getOrdering()), Access::Both,
                          LocalFence | GlobalFence)});
    return {};
  }

  auto *Store = dyn_cast<StoreInst>(&I);
  Atomic Target(Writer, I.getOperand(Store ? 1 : 0), I.getAccessType(), Scope);
  Type *Pointee = I.getType()->isPointerTy() ? Writer.ByteType : nullptr;
  if (!Target.Bits->isIntegerTy(32) && !Target.Bits->isIntegerTy(64))
    return {Writer.fail("OpenCL's atomics have 32 or 64 bits"), Pointee};
  if (Store) {
    Target.store(Store->getValueOperand(), OrderOf(Store->getOrdering()));
    return {};
  }
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return {Target.load(OrderOf(Load->getOrdering())), Pointee};
  if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return writeExchange(Target, *Exchange,
                         OrderOf(Exchange->getSuccessOrdering()),
                         OrderOf(Exchange->getFailureOrdering()));
  auto &Update = cast<AtomicRMWInst>(I);
  if (std::optional<spv::Op> Op = updateOf(Update.getOperation()))
    return {Target.update(*Op, Update.getValOperand(),
                          OrderOf(Update.getOrdering())),
            Pointee};
  return Writer.fail("SPIR-V has no atomic '" +
                     AtomicRMWInst::getOperationName(Update.getOperation()) +
                     "'");
}

} // namespace oclc::spirv
