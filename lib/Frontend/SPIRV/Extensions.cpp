// The instructions of SPV_INTEL_subgroups and SPV_KHR_shader_clock.

#include "Frontend/SPIRV/Step.h"
#include "SPIRV/ExtensionTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::spirv {

static Value *readBlock(const Step &S, bool Writes) {
  Type *Data = Writes ? S.value(S.I.Operands.size() - 1)->getType() : S.Result;
  unsigned Bits = Data->getScalarSizeInBits();
  std::string Name =
      Writes ? "intel_sub_group_block_write_u" : "intel_sub_group_block_read_u";
  Name += Bits == 8 ? 'c' : Bits == 16 ? 's' : Bits == 32 ? 'i' : 'l';
  if (auto *Vector = dyn_cast<FixedVectorType>(Data))
    Name += utostr(Vector->getNumElements());

  BuiltinArguments Arguments;
  if (S.value(0)->getType()->isPointerTy()) {
    BuiltinArgument Pointer(S.value(0), Data->getScalarType(), false);
    Arguments = {Writes ? Pointer : Pointer.toConst()};
  } else {
    Arguments = {S.value(0), S.value(1)};
  }
  if (Writes)
    Arguments.push_back(S.argument(Arguments.size(), false));
  return S.call(Name, Arguments);
}

static Value *readShuffle(const Step &S, StringRef Name) {
  BuiltinArguments Arguments;
  while (Arguments.size() + 1 < S.I.Operands.size())
    Arguments.push_back(S.argument(Arguments.size()));
  Arguments.push_back(S.word(Arguments.size()));
  return S.call("intel_sub_group_" + Name, Arguments);
}

Value *readExtension(const Step &S) {
  switch (S.I.Op) {
  case spv::OpSubgroupBlockReadINTEL:
  case spv::OpSubgroupImageBlockReadINTEL:
    return readBlock(S, /*Writes=*/false);
  case spv::OpSubgroupBlockWriteINTEL:
  case spv::OpSubgroupImageBlockWriteINTEL:
    return readBlock(S, /*Writes=*/true);
  case spv::OpReadClockKHR:
    if (const auto *Row =
            findRow(ClockScopes, &ClockScope::Scope, S.Reader.integer(S.I[0])))
      return S.call(
          (S.Result->isVectorTy() ? "clock_read_hilo_" : "clock_read_") +
              Row->Name,
          {});
    return nullptr;
  default:
    const auto *Row =
        findRow(IntelShuffles, &IntelShuffle::Instruction, S.I.Op);
    return Row ? readShuffle(S, Row->Name) : nullptr;
  }
}

} // namespace oclc::spirv
