// Intel's sub-group functions, and the kernel's clock.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/ExtensionTable.h"

using namespace llvm;

namespace oclc::spirv {

static Id writeBlock(const BuiltinCall &Call, bool Writes) {
  if (!Call.type(0)->isPointerTy()) {
    Call.require(spv::CapabilitySubgroupImageBlockIOINTEL);
    return Call.emit(Writes ? spv::OpSubgroupImageBlockWriteINTEL
                            : spv::OpSubgroupImageBlockReadINTEL,
                     Call.values());
  }
  Call.require(spv::CapabilitySubgroupBufferBlockIOINTEL);
  WordList Operands = {Call.typedPointer(0)};
  Operands.append(Call.values(1));
  return Call.emit(Writes ? spv::OpSubgroupBlockWriteINTEL
                          : spv::OpSubgroupBlockReadINTEL,
                   Operands);
}

static std::optional<Id> writeClock(const BuiltinCall &Call, StringRef Rest) {
  Rest.consume_front("hilo_");
  const auto *Row = findRow(ClockScopes, Rest);
  if (!Row)
    return std::nullopt;
  Call.require(spv::CapabilityShaderClockKHR);
  return Call.emit(spv::OpReadClockKHR, {Call.Writer.word(Row->Scope)});
}

std::optional<Id> writeExtensionBuiltin(const BuiltinCall &Call) {
  StringRef Rest = Call.Name;
  if (Rest.consume_front("clock_read_"))
    return writeClock(Call, Rest);
  if (!Rest.consume_front("intel_sub_group_"))
    return std::nullopt;
  if (Rest.starts_with("block_read") || Rest.starts_with("block_write"))
    return writeBlock(Call, Rest.starts_with("block_write"));
  if (const auto *Row = findRow(IntelShuffles, Rest)) {
    Call.require(spv::CapabilitySubgroupShuffleINTEL);
    return Call.emit(Row->Instruction, Call.values());
  }
  // The others are Khronos's functions, for more types.
  return writeGroupBuiltin(
      Call.renamed(Call.Name.drop_front(strlen("intel_"))));
}

} // namespace oclc::spirv
