#include "Runtime/Core/IntermediateModule.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <map>
#include <spirv/unified1/spirv.hpp>

using namespace llvm;

namespace oclc::runtime {

static constexpr size_t HeaderWords = 5;

std::optional<IntermediateModule> IntermediateModule::parse(StringRef Bytes) {
  if (Bytes.size() % sizeof(uint32_t) != 0 ||
      Bytes.size() <= HeaderWords * sizeof(uint32_t))
    return std::nullopt;
  IntermediateModule Module;
  std::vector<uint32_t> &Words = Module.Words;
  Words.resize(Bytes.size() / sizeof(uint32_t));
  memcpy(Words.data(), Bytes.data(), Bytes.size());
  if (Words[0] == byteswap<uint32_t>(spv::MagicNumber))
    for (uint32_t &Word : Words)
      Word = byteswap(Word);
  if (Words[0] != spv::MagicNumber)
    return std::nullopt;

  // Decorations come before types, and types before constants.
  std::map<uint32_t, uint32_t> SpecIds, TypeSizes;
  for (size_t Position = HeaderWords; Position < Words.size();) {
    size_t Length = Words[Position] >> spv::WordCountShift;
    uint32_t Opcode = Words[Position] & spv::OpCodeMask;
    if (Length == 0 || Length > Words.size() - Position)
      return std::nullopt;
    auto Operands = ArrayRef(Words).slice(Position + 1, Length - 1);
    auto AddConstant = [&](size_t Size) {
      if (auto Found = SpecIds.find(Operands[1]); Found != SpecIds.end())
        Module.Constants.push_back({Found->second, Position, Size});
    };

    if (Opcode == spv::OpDecorate && Operands.size() == 3 &&
        Operands[1] == spv::DecorationSpecId) {
      SpecIds[Operands[0]] = Operands[2];
    } else if ((Opcode == spv::OpTypeInt || Opcode == spv::OpTypeFloat) &&
               Operands.size() >= 2) {
      TypeSizes[Operands[0]] = Operands[1] / 8;
    } else if ((Opcode == spv::OpSpecConstantTrue ||
                Opcode == spv::OpSpecConstantFalse) &&
               Operands.size() == 2) {
      AddConstant(1);
    } else if (Opcode == spv::OpSpecConstant && Operands.size() > 2) {
      size_t Size = TypeSizes[Operands[0]];
      if (divideCeil(Size, sizeof(uint32_t)) != Operands.size() - 2)
        return std::nullopt;
      AddConstant(Size);
    }
    Position += Length;
  }
  return Module;
}

Status IntermediateModule::specialise(uint32_t SpecId, StringRef Value) {
  bool Found = false;
  for (const Constant &Target : Constants) {
    if (Target.SpecId != SpecId)
      continue;
    if (Value.size() != Target.Size)
      return refuse(
          CL_INVALID_VALUE,
          "specialisation constant {} needs {} bytes, but {} were given",
          SpecId, Target.Size, Value.size());
    uint32_t &Head = Words[Target.Position];
    if ((Head & spv::OpCodeMask) == spv::OpSpecConstant) {
      // The bits above a narrow value are zero.
      uint32_t *Literal = &Words[Target.Position + 3];
      *Literal = 0;
      memcpy(Literal, Value.data(), Value.size());
    } else {
      Head = (Head & ~spv::OpCodeMask) |
             (Value[0] ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse);
    }
    Found = true;
  }
  return require(Found, CL_INVALID_SPEC_ID,
                 "the module has no specialisation constant {}", SpecId);
}

} // namespace oclc::runtime
