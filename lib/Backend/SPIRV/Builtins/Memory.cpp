// Vector loads and stores, asynchronous copies, address-space queries, printf.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;
using namespace OpenCLLIB;

namespace oclc::spirv {

/// v{load,store}[a][_half][<width>][_<rounding>].
static std::optional<Id> writeVectorData(const BuiltinCall &Call) {
  StringRef Rest = Call.Name;
  bool IsLoad = Rest.consume_front("vload");
  if (!IsLoad && !Rest.consume_front("vstore"))
    return std::nullopt;
  bool IsAligned = Rest.consume_front("a");
  bool IsHalf = Rest.consume_front("_half");
  uint32_t Width = 1;
  bool IsScalar = Rest.consumeInteger(10, Width);
  std::optional<spv::FPRoundingMode> Rounding = consumeRoundingMode(Rest);
  if (!Rest.empty() || (IsScalar && !IsHalf))
    return std::nullopt;

  if (IsLoad) {
    WordList Operands = {Call.value(0), Call.typedPointer(1)};
    if (IsScalar)
      return Call.emitExtended(Vload_half, Operands);
    Operands.push_back(Width);
    return Call.emitExtended(!IsHalf     ? Vloadn
                             : IsAligned ? Vloada_halfn
                                         : Vload_halfn,
                             Operands);
  }
  WordList Operands = {Call.value(0), Call.value(1), Call.typedPointer(2)};
  if (!IsHalf)
    return Call.emitExtended(Vstoren, Operands);
  if (!Rounding)
    return Call.emitExtended(IsScalar    ? Vstore_half
                             : IsAligned ? Vstorea_halfn
                                         : Vstore_halfn,
                             Operands);
  Operands.push_back(*Rounding);
  return Call.emitExtended(IsScalar    ? Vstore_half_r
                           : IsAligned ? Vstorea_halfn_r
                                       : Vstore_halfn_r,
                           Operands);
}

static Id writeAsyncCopy(const BuiltinCall &Call) {
  FunctionWriter &Writer = Call.Writer;
  bool IsStrided = Call.size() == 5;
  return Call.emit(spv::OpGroupAsyncCopy,
                   {Writer.word(spv::ScopeWorkgroup), Call.typedPointer(0),
                    Call.typedPointer(1), Call.value(2),
                    IsStrided ? Call.value(3) : Writer.integer(Call.type(2), 1),
                    Call.value(3 + IsStrided)});
}

static Id writeWait(const BuiltinCall &Call) {
  FunctionWriter &Writer = Call.Writer;
  Type *Event = TargetExtType::get(Call.Call.getContext(), "spirv.Event");
  return Call.emit(spv::OpGroupWaitEvents,
                   {Writer.word(spv::ScopeWorkgroup), Call.value(0),
                    Writer.address(Call.argument(1), Event)});
}

static Id writeCheckedCast(const BuiltinCall &Call) {
  return Call.emit(
      spv::OpGenericCastToPtrExplicit,
      {Call.value(0), storageClassOf(Call.Result->getPointerAddressSpace())});
}

static Id writeGetFence(const BuiltinCall &Call) {
  // Local and global memory are bits 8 and 9 here, and 0 and 1 in OpenCL C.
  return Call.emit(
      spv::OpShiftRightLogical,
      {Call.emit(spv::OpGenericPtrMemSemantics, {Call.value(0)}),
       Call.Writer.word(spv::MemorySemanticsWorkgroupMemoryShift)});
}

static Id writePrefetch(const BuiltinCall &Call) {
  return Call.emitExtended(Prefetch, {Call.typedPointer(0), Call.value(1)});
}

static Id writePrintf(const BuiltinCall &Call) {
  return Call.emitExtended(Printf, Call.values());
}

static constexpr struct {
  StringLiteral Name;
  Id (*Write)(const BuiltinCall &);
} Functions[] = {
    {"async_work_group_copy", writeAsyncCopy},
    {"async_work_group_strided_copy", writeAsyncCopy},
    {"wait_group_events", writeWait},
    {"prefetch", writePrefetch},
    {"__to_global", writeCheckedCast},
    {"__to_local", writeCheckedCast},
    {"__to_private", writeCheckedCast},
    {"get_fence", writeGetFence},
    {"printf", writePrintf},
};

std::optional<Id> writeMemoryBuiltin(const BuiltinCall &Call) {
  if (const auto *Row = findRow(Functions, Call.Name))
    return Row->Write(Call);
  return writeVectorData(Call);
}

} // namespace oclc::spirv
