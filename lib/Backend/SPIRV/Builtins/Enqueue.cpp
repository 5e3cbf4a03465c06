// Device-side enqueue. Clang passes a block as two arguments: a kernel that it
// made from the block, and the address of the literal with the captures.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "Program/KernelInfo.h"
#include "SPIRV/EnqueueTable.h"
#include "llvm/Analysis/MemoryBuiltins.h"

using namespace llvm;

namespace oclc::spirv {

/// Invoke, Param, Param Size and Param Align, from arguments N and N + 1.
static WordList blockOperands(const BuiltinCall &Call, unsigned N) {
  FunctionWriter &Writer = Call.Writer;
  const DataLayout &Layout = Call.Call.getDataLayout();
  auto *Kernel = dyn_cast<Function>(Call.argument(N)->stripPointerCasts());
  Value *Literal = Call.argument(N + 1)->stripPointerCasts();
  uint64_t Size;
  if (!Kernel || !getObjectSize(Literal, Size, Layout, nullptr))
    return {Writer.fail("the block must be known at compile time")};
  Writer.Reaches.Uses.insert(Kernel);
  return {Writer.Module.function(*Kernel), Call.value(N + 1), Writer.word(Size),
          Writer.word(Literal->getPointerAlignment(Layout).value())};
}

static Type *sizeType(const BuiltinCall &Call) {
  return Call.Call.getDataLayout().getIntPtrType(Call.Call.getContext());
}

static Type *rangeType(const BuiltinCall &Call) {
  if (Type *Named =
          StructType::getTypeByName(Call.Call.getContext(), "struct.ndrange_t"))
    return Named;
  Type *Sizes = ArrayType::get(sizeType(Call), 3);
  return StructType::get(Call.Writer.WordType, Sizes, Sizes, Sizes);
}

static Id load(const BuiltinCall &Call, unsigned N, Type *Type) {
  return Call.Writer.emit(spv::OpLoad, Type,
                          {Call.Writer.value(Call.argument(N), Type)});
}

static Id rangeOperand(const BuiltinCall &Call, unsigned N) {
  return load(Call, N, rangeType(Call));
}

/// Argument N, a list of events; null if there is no such argument.
static Id eventsOperand(const BuiltinCall &Call, std::optional<unsigned> N) {
  LLVMContext &Context = Call.Call.getContext();
  return Call.Writer.value(
      N ? Call.argument(*N)
        : ConstantPointerNull::get(PointerType::get(Context, GenericSpace)),
      TargetExtType::get(Context, "spirv.DeviceEvent"));
}

/// ndrange_<n>D([offset,] global [, local]), after the result's address.
static Id writeRange(const BuiltinCall &Call) {
  FunctionWriter &Writer = Call.Writer;
  unsigned Dimensions = Call.Name.drop_back().back() - '0';
  Type *Sizes = Dimensions == 1 ? sizeType(Call)
                                : ArrayType::get(sizeType(Call), Dimensions);
  auto SizesAt = [&](unsigned N, bool IsGiven = true) {
    if (!IsGiven)
      return Writer.value(Constant::getNullValue(Sizes));
    return Dimensions == 1 ? Call.value(N) : load(Call, N, Sizes);
  };
  bool HasOffset = Call.size() == 4;
  // The Khronos translator makes one call of the instruction and its store.
  Id Address = Writer.value(Call.argument(0), rangeType(Call));
  Id Range = Writer.emit(spv::OpBuildNDRange, rangeType(Call),
                         {SizesAt(1 + HasOffset),
                          SizesAt(2 + HasOffset, Call.size() > 2),
                          SizesAt(1, HasOffset)});
  return Call.emit(spv::OpStore, {Address, Range});
}

/// (queue, flags, range, [count, waits, event,] block [, count, local sizes]).
static Id writeEnqueueKernel(const BuiltinCall &Call) {
  FunctionWriter &Writer = Call.Writer;
  WordList Operands = {Call.value(0), Call.value(1), rangeOperand(Call, 2)};
  bool HasEvents = Call.Name.contains("_events");
  if (HasEvents)
    Operands.append(
        {Call.value(3), eventsOperand(Call, 4), eventsOperand(Call, 5)});
  else
    Operands.append(
        {Writer.word(0), eventsOperand(Call, {}), eventsOperand(Call, {})});
  unsigned Block = HasEvents ? 6 : 3;
  Operands.append(blockOperands(Call, Block));

  if (uint32_t Count = Call.Name.ends_with("_varargs")
                           ? Call.constant(Block + 2).value_or(0)
                           : 0) {
    Type *Size = sizeType(Call);
    Id Sizes = load(Call, Block + 3, ArrayType::get(Size, Count));
    for (uint32_t N = 0; N < Count; ++N)
      Operands.push_back(
          Writer.resize(Writer.emit(spv::OpCompositeExtract, Size, {Sizes, N}),
                        Size, Writer.WordType, /*IsSigned=*/false));
  }
  return Call.emit(spv::OpEnqueueKernel, Operands);
}

static Id writeMarker(const BuiltinCall &Call) {
  return Call.emit(spv::OpEnqueueMarker,
                   {Call.value(0), Call.value(1), eventsOperand(Call, 2),
                    eventsOperand(Call, 3)});
}

static Id writeBlockQuery(const BuiltinCall &Call, spv::Op Op) {
  bool HasRange = Call.size() == 3;
  WordList Operands;
  if (HasRange)
    Operands.push_back(rangeOperand(Call, 0));
  Operands.append(blockOperands(Call, HasRange));
  return Call.emit(Op, Operands);
}

static Id writeNull(const BuiltinCall &Call) {
  return Call.Writer.value(Constant::getNullValue(Call.Result));
}

static constexpr struct {
  StringLiteral Name;
  Id (*Write)(const BuiltinCall &);
} Functions[] = {
    {"ndrange_1D", writeRange},
    {"ndrange_2D", writeRange},
    {"ndrange_3D", writeRange},
    {"__enqueue_kernel_basic", writeEnqueueKernel},
    {"__enqueue_kernel_basic_events", writeEnqueueKernel},
    {"__enqueue_kernel_varargs", writeEnqueueKernel},
    {"__enqueue_kernel_events_varargs", writeEnqueueKernel},
    {"enqueue_marker", writeMarker},
    {"__oclc_null_event", writeNull},
    {"__oclc_null_queue", writeNull},
};

std::optional<Id> writeEnqueueBuiltin(const BuiltinCall &Call) {
  const auto *Special = findRow(Functions, Call.Name);
  const auto *Query = findRow(BlockQueries, Call.Name);
  const auto *Direct = findRow(EventFunctions, Call.Name);
  if (!Special && !Query && !Direct)
    return std::nullopt;
  Call.require(spv::CapabilityDeviceEnqueue);
  if (Direct)
    return Call.emit(Direct->Instruction, Call.values());
  return Query ? writeBlockQuery(Call, Query->Instruction)
               : Special->Write(Call);
}

} // namespace oclc::spirv
