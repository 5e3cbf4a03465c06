// Pipes. Clang has already added the packet's size and alignment to each call,
// so the arguments are the instruction's operands.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;

namespace oclc::spirv {

static constexpr struct {
  StringLiteral Name;
  spv::Op Alone;
  spv::Op InGroup = spv::OpNop;
} Functions[] = {
    {"read_pipe_2", spv::OpReadPipe},
    {"write_pipe_2", spv::OpWritePipe},
    {"read_pipe_4", spv::OpReservedReadPipe},
    {"write_pipe_4", spv::OpReservedWritePipe},
    {"reserve_read_pipe", spv::OpReserveReadPipePackets,
     spv::OpGroupReserveReadPipePackets},
    {"reserve_write_pipe", spv::OpReserveWritePipePackets,
     spv::OpGroupReserveWritePipePackets},
    {"commit_read_pipe", spv::OpCommitReadPipe, spv::OpGroupCommitReadPipe},
    {"commit_write_pipe", spv::OpCommitWritePipe, spv::OpGroupCommitWritePipe},
    {"get_pipe_num_packets_ro", spv::OpGetNumPipePackets},
    {"get_pipe_num_packets_wo", spv::OpGetNumPipePackets},
    {"get_pipe_max_packets_ro", spv::OpGetMaxPipePackets},
    {"get_pipe_max_packets_wo", spv::OpGetMaxPipePackets},
    {"is_valid_reserve_id", spv::OpIsValidReserveId},
};

std::optional<Id> writePipeBuiltin(const BuiltinCall &Call) {
  StringRef Rest = Call.Name;
  Rest.consume_front("__");
  if (Rest == "oclc_null_reserve_id")
    return Call.Writer.value(Constant::getNullValue(Call.Result));
  std::optional<spv::Scope> Group = consumeGroupScope(Rest);
  const auto *Row = findRow(Functions, Rest);
  if (!Row)
    return std::nullopt;
  if (!Group)
    return Call.emit(Row->Alone, Call.values());
  WordList Operands = {Call.Writer.word(*Group)};
  Operands.append(Call.values());
  return Call.emit(Row->InGroup, Operands);
}

} // namespace oclc::spirv
