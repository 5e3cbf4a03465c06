#include "Frontend/SPIRV/Repair.h"

using namespace llvm;

namespace oclc::spirv {

void Draft::remove(function_ref<bool(const ParsedInstruction &)> IsUnwanted) {
  WordSet Gone;
  erase_if(Instructions, [&](const ParsedInstruction &I) {
    if (!IsUnwanted(I))
      return false;
    Gone.insert(I.Result);
    return true;
  });
  Gone.erase(0);
  erase_if(Instructions, [&](const ParsedInstruction &I) {
    return is_contained({spv::OpName, spv::OpDecorate, spv::OpDecorateId},
                        I.Op) &&
           Gone.contains(I[0]);
  });
}

std::vector<uint32_t> wordsToValidate(const Draft &Module, Words Header) {
  WordMap<const ParsedInstruction *> Definitions;
  for (const ParsedInstruction &I : Module.Instructions)
    if (I.Result)
      Definitions[I.Result] = &I;
  auto DefinitionOf = [&](Id Result) -> const ParsedInstruction & {
    static constexpr ParsedInstruction None;
    return *Definitions.lookup_or(Result, &None);
  };

  std::vector<uint32_t> Out(Header.begin(), Header.end());
  for (ParsedInstruction I : Module.Instructions) {
    // Clang selects a struct's first member with a null.
    static constexpr uint32_t Zero[2] = {};
    if (const ParsedInstruction &Type = DefinitionOf(I.Type);
        I.Op == spv::OpConstantNull && Type.Op == spv::OpTypeInt)
      I = {spv::OpConstant, I.Type, I.Result, Words(Zero, 1 + (Type[0] > 32))};
    // It has vectors of one number.
    if (I.Op == spv::OpTypeVector && I.Operands.size() == 2 && I[1] == 1 &&
        is_contained({spv::OpTypeInt, spv::OpTypeFloat}, DefinitionOf(I[0]).Op))
      I = {spv::OpTypeStruct, 0, I.Result, I.Operands.take_front()};
    // And it gives these the integers of OpenCL C's `any` and `all`.
    if (const ParsedInstruction &Type = DefinitionOf(DefinitionOf(I[0]).Type);
        (I.Op == spv::OpAny || I.Op == spv::OpAll) &&
        DefinitionOf(I.Type).Op == spv::OpTypeBool &&
        (Type.Op == spv::OpTypeVector ? DefinitionOf(Type[0]) : Type).Op ==
            spv::OpTypeInt)
      I = {spv::OpUndef, I.Type, I.Result};
    // The translator compares events and queues as numbers.
    if (I.Op == spv::OpConvertPtrToU &&
        DefinitionOf(I.Type).Op == spv::OpTypeInt &&
        isHandleType(DefinitionOf(DefinitionOf(I[0]).Type).Op))
      I = {spv::OpUndef, I.Type, I.Result};

    bool HasResult, HasType;
    spv::HasResultAndType(I.Op, &HasResult, &HasType);
    size_t Count = 1 + HasType + HasResult + I.Operands.size();
    Out.push_back(Count << spv::WordCountShift | I.Op);
    if (HasType)
      Out.push_back(I.Type);
    if (HasResult)
      Out.push_back(I.Result);
    append_range(Out, I.Operands);
  }
  return Out;
}

} // namespace oclc::spirv
