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

/// The validator's grammar predates cl_khr_kernel_clock, and takes a module
/// that reads a clock for a shader. So it is shown an undefined value instead.
static std::vector<uint32_t> withoutClocks(Words Module) {
  constexpr size_t HeaderSize = 5;
  std::vector<uint32_t> Shown = Module.take_front(HeaderSize);
  for (Words Rest = Module.drop_front(Shown.size()); !Rest.empty();) {
    Words Next = Rest.take_front(std::max(Rest[0] >> spv::WordCountShift, 1U));
    Rest = Rest.drop_front(Next.size());
    uint32_t Op = Next[0] & spv::OpCodeMask;
    if (Op == spv::OpReadClockKHR && Next.size() == 4)
      append_values(Shown, 3 << spv::WordCountShift | spv::OpUndef, Next[1],
                    Next[2]);
    else if (Op != spv::OpCapability ||
             Next.back() != spv::CapabilityShaderClockKHR)
      append_range(Shown, Next);
  }
  return Shown;
}

Error validate(Words Given) {
  std::vector<uint32_t> Module = withoutClocks(Given);
  Tools Validator;
  spvtools::ValidatorOptions Options;
  Options.SetFriendlyNames(false);
  if (!Validator.Validate(Module.data(), Module.size(), Options))
    return createStringError(Validator.Complaint);
  return Error::success();
}

static spv::Op opcodeOf(Words Instruction) {
  return spv::Op(Instruction.front() & spv::OpCodeMask);
}

/// Each block comes after its dominators, so values are still defined in time.
static void joinBlocks(ArrayRef<Words> Function, std::vector<uint32_t> &Out) {
  bool HasLabel = false;
  for (Words Next : Function) {
    switch (opcodeOf(Next)) {
    case spv::OpLabel:
      if (!std::exchange(HasLabel, true))
        append_range(Out, Next);
      break;
    case spv::OpPhi:
      append_values(Out, 3 << spv::WordCountShift | spv::OpUndef, Next[1],
                    Next[2]);
      break;
    case spv::OpBranch:
    case spv::OpBranchConditional:
    case spv::OpLoopMerge:
    case spv::OpReturn:
    case spv::OpReturnValue:
    case spv::OpSelectionMerge:
    case spv::OpSwitch:
    case spv::OpUnreachable:
      break;
    case spv::OpFunctionEnd:
      Out.push_back(1 << spv::WordCountShift | spv::OpUnreachable);
      [[fallthrough]];
    default:
      append_range(Out, Next);
    }
  }
}

std::vector<uint32_t> withoutBranches(Words Module, unsigned MaxBlocks) {
  constexpr size_t HeaderSize = 5;
  std::vector<uint32_t> Out = Module.take_front(HeaderSize);
  // The instructions since the end of the last function.
  std::vector<Words> Piece;
  unsigned Blocks = 0;
  for (Words Rest = Module.drop_front(HeaderSize); !Rest.empty();) {
    Words Next = Rest.take_front(Rest.front() >> spv::WordCountShift);
    Rest = Rest.drop_front(Next.size());
    Piece.push_back(Next);
    Blocks += opcodeOf(Next) == spv::OpLabel;
    if (opcodeOf(Next) != spv::OpFunctionEnd && !Rest.empty())
      continue;
    if (std::exchange(Blocks, 0) > MaxBlocks)
      joinBlocks(Piece, Out);
    else
      Out.insert(Out.end(), Piece.front().begin(), Next.end());
    Piece.clear();
  }
  return Out;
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
