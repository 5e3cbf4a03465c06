// Work-item functions read built-in variables.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;

namespace oclc::spirv {

static constexpr struct {
  StringLiteral Name;
  spv::BuiltIn Variable;
  /// The result for a dimension above 2.
  int Beyond = 0;
} Queries[] = {
    {"get_global_id", spv::BuiltInGlobalInvocationId},
    {"get_local_id", spv::BuiltInLocalInvocationId},
    {"get_group_id", spv::BuiltInWorkgroupId},
    {"get_global_offset", spv::BuiltInGlobalOffset},
    {"get_global_size", spv::BuiltInGlobalSize, 1},
    {"get_local_size", spv::BuiltInWorkgroupSize, 1},
    {"get_enqueued_local_size", spv::BuiltInEnqueuedWorkgroupSize, 1},
    {"get_num_groups", spv::BuiltInNumWorkgroups, 1},
    {"get_work_dim", spv::BuiltInWorkDim},
    {"get_global_linear_id", spv::BuiltInGlobalLinearId},
    {"get_local_linear_id", spv::BuiltInLocalInvocationIndex},
    {"get_sub_group_size", spv::BuiltInSubgroupSize},
    {"get_max_sub_group_size", spv::BuiltInSubgroupMaxSize},
    {"get_num_sub_groups", spv::BuiltInNumSubgroups},
    {"get_enqueued_num_sub_groups", spv::BuiltInNumEnqueuedSubgroups},
    {"get_sub_group_id", spv::BuiltInSubgroupId},
    {"get_sub_group_local_id", spv::BuiltInSubgroupLocalInvocationId},
    {"get_sub_group_eq_mask", spv::BuiltInSubgroupEqMask},
    {"get_sub_group_ge_mask", spv::BuiltInSubgroupGeMask},
    {"get_sub_group_gt_mask", spv::BuiltInSubgroupGtMask},
    {"get_sub_group_le_mask", spv::BuiltInSubgroupLeMask},
    {"get_sub_group_lt_mask", spv::BuiltInSubgroupLtMask},
};

std::optional<Id> writeWorkItemBuiltin(const BuiltinCall &Call) {
  const auto *Query = findRow(Queries, Call.Name);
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
