// Work-group and sub-group functions.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;
using namespace spv;

namespace oclc::spirv {
namespace {

struct ArithmeticOps {
  Op Signed;
  Op Unsigned = Signed;
  Op Float = Signed;
};

} // namespace

static constexpr struct {
  StringLiteral Name;
  ArithmeticOps Uniform;
  ArithmeticOps NonUniform;
} Arithmetic[] = {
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
static constexpr struct {
  StringLiteral Name;
  Op Instruction;
  Capability Needs;
  int Shape = 0;
} Direct[] = {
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

static constexpr struct {
  StringLiteral Name;
  GroupOperation Operation;
} BitCounts[] = {
    {"ballot_bit_count", GroupOperationReduce},
    {"ballot_inclusive_scan", GroupOperationInclusiveScan},
    {"ballot_exclusive_scan", GroupOperationExclusiveScan},
};

/// Emits \p Instruction with \p Operands, then the call's arguments.
static Id writeCollective(const BuiltinCall &Call, Op Instruction,
                          WordList Operands, int Shape) {
  if (Call.Name.contains("clustered") && !Call.constant(Call.size() - 1))
    return Call.Writer.fail("the cluster size of '" + Call.Name +
                            "' must be a constant");
  if (Shape & TakesBool)
    Operands.push_back(Call.Writer.isNonZero(Call.argument(0)));
  Operands.append(Call.values(Shape & TakesBool ? 1 : 0));
  return Shape & GivesBool ? Call.emitTest(Instruction, Operands)
                           : Call.emit(Instruction, Operands);
}

/// [non_uniform_|clustered_]{reduce,scan_inclusive,scan_exclusive}_<operation>.
static std::optional<Id> writeArithmetic(const BuiltinCall &Call, Scope Group,
                                         StringRef Rest) {
  bool IsUniform = !Rest.consume_front("non_uniform_");
  GroupOperation Operation;
  if (Rest.consume_front("reduce_"))
    Operation = GroupOperationReduce;
  else if (Rest.consume_front("scan_inclusive_"))
    Operation = GroupOperationInclusiveScan;
  else if (Rest.consume_front("scan_exclusive_"))
    Operation = GroupOperationExclusiveScan;
  else if (Rest.consume_front("clustered_reduce_"))
    Operation = GroupOperationClusteredReduce;
  else
    return std::nullopt;
  const auto *Row = findRow(Arithmetic, Rest);
  if (!Row)
    return std::nullopt;

  bool IsClustered = Operation == GroupOperationClusteredReduce;
  const ArithmeticOps &Ops =
      IsUniform && !IsClustered ? Row->Uniform : Row->NonUniform;
  Op Instruction = Call.Result->isFPOrFPVectorTy() ? Ops.Float
                   : Call.isSigned(0)              ? Ops.Signed
                                                   : Ops.Unsigned;
  Call.require(IsClustered  ? CapabilityGroupNonUniformClustered
               : !IsUniform ? CapabilityGroupNonUniformArithmetic
               : Instruction >= OpGroupIMulKHR
                   ? CapabilityGroupUniformArithmeticKHR
                   : CapabilityGroups);
  return writeCollective(
      Call, Instruction, {Call.Writer.word(Group), Operation},
      Rest.starts_with("logical") ? TakesBool | GivesBool : 0);
}

static Id writeBroadcast(const BuiltinCall &Call, Scope Group) {
  FunctionWriter &Writer = Call.Writer;
  Call.require(CapabilityGroups);
  Id From = Call.value(1);
  if (Call.size() > 2) {
    Type *Coordinates = FixedVectorType::get(Call.type(1), Call.size() - 1);
    From = Writer.value(UndefValue::get(Coordinates));
    for (uint32_t N = 1; N < Call.size(); ++N)
      From = Writer.emit(OpCompositeInsert, Coordinates,
                         {Call.value(N), From, N - 1});
  }
  return Call.emit(OpGroupBroadcast, {Writer.word(Group), Call.value(0), From});
}

/// Before SPIR-V 1.5 a non-uniform broadcast takes only a constant index. A
/// shuffle takes any, but in OpenCL only scalars.
static Id writeBroadcastAsShuffle(const BuiltinCall &Call, Scope Group) {
  FunctionWriter &Writer = Call.Writer;
  Call.require(CapabilityGroupNonUniformShuffle);
  Type *Element = Call.Result->getScalarType();
  auto Shuffle = [&](Id Value) {
    return Writer.emit(OpGroupNonUniformShuffle, Element,
                       {Writer.word(Group), Value, Call.value(1)});
  };
  auto *Vector = dyn_cast<FixedVectorType>(Call.Result);
  Id Result = Call.value(0);
  if (!Vector)
    return Shuffle(Result);
  for (uint32_t N = 0; N < Vector->getNumElements(); ++N)
    Result = Call.emit(
        OpCompositeInsert,
        {Shuffle(Writer.emit(OpCompositeExtract, Element, {Result, N})), Result,
         N});
  return Result;
}

std::optional<Id> writeGroupBuiltin(const BuiltinCall &Call) {
  StringRef Rest = Call.Name;
  std::optional<Scope> Group = consumeGroupScope(Rest);
  if (!Group)
    return std::nullopt;
  if (Rest == "broadcast")
    return writeBroadcast(Call, *Group);
  if (Rest == "non_uniform_broadcast" && !Call.constant(1))
    return writeBroadcastAsShuffle(Call, *Group);
  if (const auto *Row = findRow(Direct, Rest)) {
    Call.require(Row->Needs);
    return writeCollective(Call, Row->Instruction, {Call.Writer.word(*Group)},
                           Row->Shape);
  }
  if (const auto *Row = findRow(BitCounts, Rest)) {
    Call.require(CapabilityGroupNonUniformBallot);
    return Call.emit(OpGroupNonUniformBallotBitCount,
                     {Call.Writer.word(*Group), Row->Operation, Call.value(0)});
  }
  return writeArithmetic(Call, *Group, Rest);
}

} // namespace oclc::spirv
