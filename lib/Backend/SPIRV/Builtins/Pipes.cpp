// Pipes. Clang has already added the packet's size and alignment to each call,
// so the arguments are the instruction's operands.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/EnqueueTable.h"

using namespace llvm;

namespace oclc::spirv {

std::optional<Id> writePipeBuiltin(const BuiltinCall &Call) {
  StringRef Rest = Call.Name;
  Rest.consume_front("__");
  if (Rest == "oclc_null_reserve_id")
    return Call.Writer.value(Constant::getNullValue(Call.Result));
  std::optional<spv::Scope> Group = consumeGroupScope(Rest);
  const auto *Row = findRow(PipeFunctions, Rest);
  if (!Row)
    return std::nullopt;
  if (!Group)
    return Call.emit(Row->Alone, Call.values());
  WordList Operands = {Call.Writer.word(*Group)};
  Operands.append(Call.values());
  return Call.emit(Row->InGroup, Operands);
}

} // namespace oclc::spirv
