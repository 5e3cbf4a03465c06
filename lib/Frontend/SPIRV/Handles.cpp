// Clang 15 has pointers for events, queues and reservations, and the Khronos
// translator keeps what it does with them. The null of each is a cast of an
// integer, which may pass through a second declaration of the type:
//
//   %a = OpConvertUToPtr %Second %all_ones          %a = OpConstantNull %First
//   %b = OpGenericCastToPtr %First %a          =>   %b = OpConstantNull %First

#include "Frontend/SPIRV/Repair.h"

using namespace llvm;

namespace oclc::spirv {

bool isHandleType(spv::Op Op) {
  return is_contained({spv::OpTypeEvent, spv::OpTypeDeviceEvent,
                       spv::OpTypeReserveId, spv::OpTypeQueue},
                      Op);
}

/// Returns the types that are left.
static WordSet mergeTypes(Draft &Module) {
  WordMap<Id> FirstOfKind, Repeats;
  WordSet Types;
  for (ParsedInstruction &I : Module.Instructions) {
    if (isHandleType(I.Op)) {
      auto [First, IsNew] = FirstOfKind.try_emplace(I.Op, I.Result);
      if (IsNew)
        Types.insert(I.Result);
      else
        Repeats[I.Result] = First->second;
    }
    if (I.Type)
      I.Type = Repeats.lookup_or(I.Type, I.Type);
    if (I.Op == spv::OpTypePointer && Repeats.contains(I[1]))
      I.Operands = Module.keep({I[0], Repeats[I[1]]});
  }
  Module.remove([&](const ParsedInstruction &I) {
    return isHandleType(I.Op) && Repeats.contains(I.Result);
  });
  return Types;
}

void repairHandles(Draft &Module) {
  WordSet Types = mergeTypes(Module);
  if (Types.empty())
    return;
  WordSet Nulls;
  std::vector<ParsedInstruction> &All = Module.Instructions;
  for (ParsedInstruction &I : All) {
    bool IsConstant = I.Op == spv::OpSpecConstantOp;
    uint32_t Op = IsConstant ? I[0] : I.Op;
    if (I.Op == spv::OpConstant && all_equal(I.Operands) &&
        (I[0] == 0 || I[0] == UINT32_MAX))
      Nulls.insert(I.Result);
    if (Types.contains(I.Type) && Nulls.contains(I[IsConstant]) &&
        is_contained<uint32_t>({spv::OpConvertUToPtr, spv::OpGenericCastToPtr,
                                spv::OpPtrCastToGeneric, spv::OpBitcast},
                               Op)) {
      I = {spv::OpConstantNull, I.Type, I.Result};
      Nulls.insert(I.Result);
    }
  }
  auto Functions = find_if(
      All, [](const ParsedInstruction &I) { return I.Op == spv::OpFunction; });
  std::vector<ParsedInstruction> Code(Functions, All.end());
  auto GoesFirst = [&](const ParsedInstruction &I) {
    return I.Op == spv::OpConstantNull && Nulls.contains(I.Result);
  };
  copy_if(Code, copy_if(Code, Functions, GoesFirst), std::not_fn(GoesFirst));
}

} // namespace oclc::spirv
