// Work-group and sub-group functions.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/GroupTable.h"

using namespace llvm;
using namespace spv;

namespace oclc::spirv {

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
static std::optional<Id> writeArithmetic(const BuiltinCall &Call,
                                         spv::Scope Group, StringRef Rest) {
  bool IsUniform = !Rest.consume_front("non_uniform_");
  const GroupScan *Scan = find_if(GroupScans, [&](const GroupScan &Candidate) {
    return Rest.consume_front(Candidate.Name);
  });
  const auto *Row = findRow(GroupOperators, Rest);
  if (Scan == std::end(GroupScans) || !Row)
    return std::nullopt;

  GroupOperation Operation = Scan->Operation;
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

static Id writeBroadcast(const BuiltinCall &Call, spv::Scope Group) {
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
static Id writeBroadcastAsShuffle(const BuiltinCall &Call, spv::Scope Group) {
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
  std::optional<spv::Scope> Group = consumeGroupScope(Rest);
  if (!Group)
    return std::nullopt;
  if (Rest == "broadcast")
    return writeBroadcast(Call, *Group);
  if (Rest == "non_uniform_broadcast" && !Call.constant(1))
    return writeBroadcastAsShuffle(Call, *Group);
  if (const auto *Row = findRow(GroupFunctions, Rest)) {
    Call.require(Row->Needs);
    return writeCollective(Call, Row->Instruction, {Call.Writer.word(*Group)},
                           Row->Shape);
  }
  if (const auto *Row = findRow(BallotCounts, Rest)) {
    Call.require(CapabilityGroupNonUniformBallot);
    return Call.emit(OpGroupNonUniformBallotBitCount,
                     {Call.Writer.word(*Group), Row->Operation, Call.value(0)});
  }
  return writeArithmetic(Call, *Group, Rest);
}

} // namespace oclc::spirv
