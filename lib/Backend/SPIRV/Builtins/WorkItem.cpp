// Work-item functions read built-in variables.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/GroupTable.h"

using namespace llvm;

namespace oclc::spirv {

std::optional<Id> writeWorkItemBuiltin(const BuiltinCall &Call) {
  const auto *Query = findRow(WorkItemQueries, Call.Name);
  if (!Query)
    return std::nullopt;
  FunctionWriter &Writer = Call.Writer;
  auto Load = [&](Type *Type) {
    Id Variable = Writer.Module.builtinVariable(Query->Variable, Type);
    Writer.Reaches.BuiltinVariables.insert(Variable);
    return Writer.emit(spv::OpLoad, Type, {Variable});
  };
  if (Call.Name.ends_with("_mask"))
    Call.require(spv::CapabilityGroupNonUniformBallot);
  if (Call.size() == 0)
    return Load(Call.Result);

  Type *Triple = FixedVectorType::get(Call.Result, 3);
  if (std::optional<uint64_t> Dimension = Call.constant(0))
    return *Dimension < 3 ? Call.emit(spv::OpCompositeExtract,
                                      {Load(Triple), uint32_t(*Dimension)})
                          : Writer.integer(Call.Result, Query->Beyond);
  Id All = Load(Triple), Result = Writer.integer(Call.Result, Query->Beyond);
  for (uint32_t Dimension : {0, 1, 2})
    Result = Call.emit(spv::OpSelect,
                       {Writer.emit(spv::OpIEqual, boolLike(Call.Result),
                                    {Call.value(0), Writer.word(Dimension)}),
                        Call.emit(spv::OpCompositeExtract, {All, Dimension}),
                        Result});
  return Result;
}

} // namespace oclc::spirv
