// The variables and instructions of the work-item and group functions.

#ifndef OCLC_SPIRV_GROUPTABLE_H
#define OCLC_SPIRV_GROUPTABLE_H

#include "SPIRV/Words.h"

namespace oclc::spirv {

using enum spv::Capability;
using enum spv::GroupOperation;
using enum spv::Op;

inline constexpr struct WorkItemQuery {
  llvm::StringLiteral Name;
  spv::BuiltIn Variable;
  /// The result for a dimension above 2.
  int Beyond = 0;
} WorkItemQueries[] = {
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

struct ArithmeticOps {
  spv::Op Signed;
  spv::Op Unsigned = Signed;
  spv::Op Float = Signed;
};

inline constexpr struct GroupOperator {
  llvm::StringLiteral Name;
  ArithmeticOps Uniform;
  ArithmeticOps NonUniform;
} GroupOperators[] = {
    {"add",
     {OpGroupIAdd, OpGroupIAdd, OpGroupFAdd},
     {OpGroupNonUniformIAdd, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd}},
    {"min",
     {OpGroupSMin, OpGroupUMin, OpGroupFMin},
     {OpGroupNonUniformSMin, OpGroupNonUniformUMin, OpGroupNonUniformFMin}},
    {"max",
     {OpGroupSMax, OpGroupUMax, OpGroupFMax},
     {OpGroupNonUniformSMax, OpGroupNonUniformUMax, OpGroupNonUniformFMax}},
    {"mul",
     {OpGroupIMulKHR, OpGroupIMulKHR, OpGroupFMulKHR},
     {OpGroupNonUniformIMul, OpGroupNonUniformIMul, OpGroupNonUniformFMul}},
    {"and", {OpGroupBitwiseAndKHR}, {OpGroupNonUniformBitwiseAnd}},
    {"or", {OpGroupBitwiseOrKHR}, {OpGroupNonUniformBitwiseOr}},
    {"xor", {OpGroupBitwiseXorKHR}, {OpGroupNonUniformBitwiseXor}},
    {"logical_and", {OpGroupLogicalAndKHR}, {OpGroupNonUniformLogicalAnd}},
    {"logical_or", {OpGroupLogicalOrKHR}, {OpGroupNonUniformLogicalOr}},
    {"logical_xor", {OpGroupLogicalXorKHR}, {OpGroupNonUniformLogicalXor}},
};

/// Which of an instruction's first argument and result are booleans.
enum Booleans { TakesBool = 1, GivesBool = 2 };

/// Instructions whose operands are the scope, then the call's arguments.
inline constexpr struct GroupFunction {
  llvm::StringLiteral Name;
  spv::Op Instruction;
  spv::Capability Needs;
  int Shape = 0;
} GroupFunctions[] = {
    // clang-format off
    {"all", OpGroupAll, CapabilityGroups, TakesBool | GivesBool},
    {"any", OpGroupAny, CapabilityGroups, TakesBool | GivesBool},
    {"elect", OpGroupNonUniformElect, CapabilityGroupNonUniform, GivesBool},
    {"non_uniform_all", OpGroupNonUniformAll, CapabilityGroupNonUniformVote, TakesBool | GivesBool},
    {"non_uniform_any", OpGroupNonUniformAny, CapabilityGroupNonUniformVote, TakesBool | GivesBool},
    {"non_uniform_all_equal", OpGroupNonUniformAllEqual, CapabilityGroupNonUniformVote, GivesBool},
    {"non_uniform_broadcast", OpGroupNonUniformBroadcast, CapabilityGroupNonUniformBallot},
    {"broadcast_first", OpGroupNonUniformBroadcastFirst, CapabilityGroupNonUniformBallot},
    {"ballot", OpGroupNonUniformBallot, CapabilityGroupNonUniformBallot, TakesBool},
    {"inverse_ballot", OpGroupNonUniformInverseBallot, CapabilityGroupNonUniformBallot, GivesBool},
    {"ballot_bit_extract", OpGroupNonUniformBallotBitExtract, CapabilityGroupNonUniformBallot, GivesBool},
    {"ballot_find_lsb", OpGroupNonUniformBallotFindLSB, CapabilityGroupNonUniformBallot},
    {"ballot_find_msb", OpGroupNonUniformBallotFindMSB, CapabilityGroupNonUniformBallot},
    {"shuffle", OpGroupNonUniformShuffle, CapabilityGroupNonUniformShuffle},
    {"shuffle_xor", OpGroupNonUniformShuffleXor, CapabilityGroupNonUniformShuffle},
    {"shuffle_up", OpGroupNonUniformShuffleUp, CapabilityGroupNonUniformShuffleRelative},
    {"shuffle_down", OpGroupNonUniformShuffleDown, CapabilityGroupNonUniformShuffleRelative},
    {"rotate", OpGroupNonUniformRotateKHR, CapabilityGroupNonUniformRotateKHR},
    {"clustered_rotate", OpGroupNonUniformRotateKHR, CapabilityGroupNonUniformRotateKHR},
    // clang-format on
};

inline constexpr struct GroupScan {
  llvm::StringLiteral Name;
  spv::GroupOperation Operation;
} BallotCounts[] = {
    {"ballot_bit_count", GroupOperationReduce},
    {"ballot_inclusive_scan", GroupOperationInclusiveScan},
    {"ballot_exclusive_scan", GroupOperationExclusiveScan},
};

inline constexpr GroupScan GroupScans[] = {
    {"reduce_", GroupOperationReduce},
    {"scan_inclusive_", GroupOperationInclusiveScan},
    {"scan_exclusive_", GroupOperationExclusiveScan},
    {"clustered_reduce_", GroupOperationClusteredReduce},
};

} // namespace oclc::spirv

#endif
