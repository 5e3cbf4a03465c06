#include "Backend/SPIRV/Writer/Binary.h"

using namespace llvm;

namespace oclc::spirv {

void Section::add(spv::Op Op, Words Head, Words Tail) {
  size_t Count = 1 + Head.size() + Tail.size();
  Overflowed |= Count > UINT16_MAX;
  Data.push_back(Count << spv::WordCountShift | Op);
  append_range(Data, Head);
  append_range(Data, Tail);
}

void Section::addWithText(spv::Op Op, Words Head, StringRef Text, Words Tail) {
  WordList Operands(Head);
  Operands.append(Text.size() / 4 + 1, 0);
  for (auto [Index, Byte] : enumerate(Text.bytes()))
    Operands[Head.size() + Index / 4] |= uint32_t(Byte) << Index % 4 * 8;
  add(Op, Operands, Tail);
}

unsigned firstVersionWith(spv::Capability Capability) {
  if (Capability == spv::CapabilitySubgroupDispatch)
    return 1;
  bool IsNonUniform = (Capability >= spv::CapabilityGroupNonUniform &&
                       Capability <= spv::CapabilityGroupNonUniformQuad) ||
                      Capability == spv::CapabilityGroupNonUniformRotateKHR;
  return IsNonUniform ? 3 : 0;
}

static StringRef extensionWith(uint32_t Capability) {
  switch (Capability) {
  case spv::CapabilityAtomicFloat16AddEXT:
    return "SPV_EXT_shader_atomic_float16_add";
  case spv::CapabilityAtomicFloat32AddEXT:
  case spv::CapabilityAtomicFloat64AddEXT:
    return "SPV_EXT_shader_atomic_float_add";
  case spv::CapabilityAtomicFloat16MinMaxEXT:
  case spv::CapabilityAtomicFloat32MinMaxEXT:
  case spv::CapabilityAtomicFloat64MinMaxEXT:
    return "SPV_EXT_shader_atomic_float_min_max";
  case spv::CapabilityBitInstructions:
    return "SPV_KHR_bit_instructions";
  case spv::CapabilityDotProduct:
    return "SPV_KHR_integer_dot_product";
  case spv::CapabilityGroupNonUniformRotateKHR:
    return "SPV_KHR_subgroup_rotate";
  case spv::CapabilityGroupUniformArithmeticKHR:
    return "SPV_KHR_uniform_group_instructions";
  case spv::CapabilityShaderClockKHR:
    return "SPV_KHR_shader_clock";
  case spv::CapabilitySubgroupBufferBlockIOINTEL:
  case spv::CapabilitySubgroupImageBlockIOINTEL:
  case spv::CapabilitySubgroupShuffleINTEL:
    return "SPV_INTEL_subgroups";
  default:
    return "";
  }
}

void Binary::require(spv::Capability Capability) {
  if (Capabilities.insert(Capability))
    requireVersion(firstVersionWith(Capability));
}

Id Binary::declare(spv::Op Op, Id Type, Words Operands) {
  Id Result = newId();
  if (Type)
    Globals.add(Op, {Type, Result}, Operands);
  else
    Globals.add(Op, {Result}, Operands);
  return Result;
}

Id Binary::intern(spv::Op Op, Id Type, Words Operands) {
  WordList Key = {Op, Type};
  append_range(Key, Operands);
  if (Id Known = Interned.lookup(Key))
    return Known;
  return Interned[Words(Key).copy(Keys)] = declare(Op, Type, Operands);
}

Id Binary::string(StringRef Text) {
  Id Result = newId();
  Sources.addWithText(spv::OpString, {Result}, Text);
  return Result;
}

Id Binary::extendedSet() {
  if (!ExtendedSet)
    ExtendedSet = newId();
  return ExtendedSet;
}

void Binary::name(Id Target, StringRef Name) {
  if (!Name.empty())
    Names.addWithText(spv::OpName, {Target}, Name);
}

void Binary::decorate(Id Target, spv::Decoration Decoration, Words Operands) {
  Annotations.add(spv::OpDecorate, {Target, Decoration}, Operands);
}

void Binary::setLinkage(Id Target, StringRef Name, spv::LinkageType Linkage) {
  require(spv::CapabilityLinkage);
  Annotations.addWithText(spv::OpDecorate,
                          {Target, spv::DecorationLinkageAttributes}, Name,
                          {Linkage});
}

Expected<std::vector<uint32_t>>
Binary::finish(spv::AddressingModel Addressing) {
  if (EntryPoints.Data.empty())
    require(spv::CapabilityLinkage);
  if (Capabilities.contains(spv::CapabilityFloat16))
    Capabilities.remove(spv::CapabilityFloat16Buffer);

  Section Preamble;
  constexpr uint32_t UnregisteredGenerator = 0, Schema = 0;
  Preamble.Data = {spv::MagicNumber, 1 << 16 | Version << 8,
                   UnregisteredGenerator, NextId, Schema};
  SmallSetVector<StringRef, 4> Extensions;
  for (uint32_t Capability : Capabilities) {
    Preamble.add(spv::OpCapability, {Capability});
    Extensions.insert(extensionWith(Capability));
  }
  for (StringRef Extension : Extensions)
    if (!Extension.empty())
      Preamble.addWithText(spv::OpExtension, {}, Extension);
  if (ExtendedSet)
    Preamble.addWithText(spv::OpExtInstImport, {ExtendedSet}, "OpenCL.std");
  Preamble.add(spv::OpMemoryModel, {Addressing, spv::MemoryModelOpenCL});

  for (const Section *Next :
       {&EntryPoints, &ExecutionModes, &Sources, &Names, &Annotations, &Globals,
        &Declarations, &Definitions}) {
    if (Next->Overflowed)
      return createStringError("a name or a list is too long for SPIR-V, "
                               "which has at most 65535 words an instruction");
    append_range(Preamble.Data, Next->Data);
  }
  return std::move(Preamble.Data);
}

} // namespace oclc::spirv
