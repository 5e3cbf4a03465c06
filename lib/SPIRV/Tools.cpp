#include "SPIRV/Tools.h"

#include <spirv-tools/libspirv.hpp>

using namespace llvm;

namespace oclc::spirv {
namespace {

struct Tools : spvtools::SpirvTools {
  Tools() : SpirvTools(SPV_ENV_UNIVERSAL_1_6) {
    SetMessageConsumer([this](spv_message_level_t, const char *,
                              const spv_position_t &, const char *Message) {
      Complaint = StringRef(Message).rtrim();
    });
  }

  std::string Complaint;
};

} // namespace

Error validate(Words Module) {
  Tools Validator;
  spvtools::ValidatorOptions Options;
  Options.SetFriendlyNames(false);
  if (!Validator.Validate(Module.data(), Module.size(), Options))
    return createStringError(Validator.Complaint);
  return Error::success();
}

Expected<std::string> disassemble(Words Module) {
  Tools Disassembler;
  std::string Text;
  if (!Disassembler.Disassemble(Module.data(), Module.size(), &Text,
                                SPV_BINARY_TO_TEXT_OPTION_INDENT |
                                    SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES))
    return createStringError("cannot disassemble SPIR-V: " +
                             Disassembler.Complaint);
  return Text;
}

std::string opcodeName(spv::Op Op) {
  return std::string("Op") + spvOpcodeString(Op);
}

} // namespace oclc::spirv
