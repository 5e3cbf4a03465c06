// Built-in variables, and the instructions of work-groups and sub-groups.

#include "Frontend/SPIRV/Step.h"
#include "SPIRV/GroupTable.h"

using namespace llvm;

namespace oclc::spirv {

Value *readBuiltinVariable(const Step &S) {
  Builder &B = S.B;
  uint32_t Variable = *S.Reader.In.literal(S.I.Result, spv::DecorationBuiltIn);
  Type *Whole = S.Reader.pointee(S.I.Result);
  const auto *Row =
      findRow(WorkItemQueries, &WorkItemQuery::Variable, Variable);
  if (!Row)
    return S.Reader.fail("the SPIR-V built-in variable " + Twine(Variable) +
                         " is not supported");
  if (Row->Name.ends_with("_mask"))
    return S.call(Row->Name, Whole, {});
  Type *Size = B.getIntPtrTy(S.Reader.M.getDataLayout());
  if (!Whole->isVectorTy())
    return B.CreateZExtOrTrunc(
        S.call(Row->Name, Row->Name.contains("linear") ? Size : B.getInt32Ty(),
               {}),
        Whole);
  Value *Result = PoisonValue::get(Whole);
  for (uint32_t N : {0, 1, 2}) {
    Value *Part = S.call(Row->Name, Size, {{B.getInt32(N), false}});
    Result = B.CreateInsertElement(
        Result, B.CreateZExtOrTrunc(Part, Whole->getScalarType()), N);
  }
  return Result;
}

StringRef groupPrefix(const Step &S) {
  return S.Reader.integer(S.I[0]) == spv::ScopeSubgroup ? "sub_group_"
                                                        : "work_group_";
}

/// The operands from \p First on are a value, then lanes or sizes. OpenCL C has
/// integers where SPIR-V has booleans.
static Value *callCollective(const Step &S, const Twine &Name, size_t First,
                             bool IsSigned) {
  Builder &B = S.B;
  BuiltinArguments Arguments;
  for (size_t N = First; N < S.I.Operands.size(); ++N) {
    if (N > First)
      Arguments.push_back(S.word(N));
    else if (S.value(N)->getType()->isIntegerTy(1))
      Arguments.push_back(B.CreateZExt(S.value(N), B.getInt32Ty()));
    else
      Arguments.push_back(S.argument(N, IsSigned));
  }
  if (S.I.Op == OpGroupNonUniformRotateKHR)
    Arguments[1].Type.Element = MangledType::Signed;
  bool GivesBool = S.Result->isIntegerTy(1);
  Value *Result = S.call(groupPrefix(S) + Name,
                         GivesBool ? B.getInt32Ty() : S.Result, Arguments);
  return GivesBool ? B.CreateIsNotNull(Result) : Result;
}

static Value *readWorkGroupBroadcast(const Step &S) {
  auto *Vector = dyn_cast<FixedVectorType>(S.value(2)->getType());
  if (!Vector)
    return S.call("work_group_broadcast", {S.value(1), S.size(2)});
  BuiltinArguments Arguments = {S.value(1)};
  for (unsigned N = 0; N < Vector->getNumElements(); ++N)
    Arguments.emplace_back(
        S.B.CreateZExtOrTrunc(S.B.CreateExtractElement(S.value(2), N),
                              S.B.getIntPtrTy(S.Reader.M.getDataLayout())),
        false);
  return S.call("work_group_broadcast", Arguments);
}

static Value *readScan(const Step &S, const GroupOperator &Operator,
                       bool IsUniform, bool IsSigned) {
  const auto *Scan = findRow(GroupScans, &GroupScan::Operation, S.I[1]);
  if (!Scan)
    return nullptr;
  bool IsPlain = IsUniform || S.I[1] == GroupOperationClusteredReduce;
  return callCollective(
      S, (IsPlain ? "" : "non_uniform_") + Scan->Name + Operator.Name, 2,
      IsSigned);
}

Value *readGroup(const Step &S) {
  spv::Op Op = S.I.Op;
  if (Op == OpGroupBroadcast)
    return groupPrefix(S) == "work_group_"
               ? readWorkGroupBroadcast(S)
               : callCollective(S, "broadcast", 1, true);
  if (Op == OpGroupNonUniformRotateKHR && S.I[3])
    return callCollective(S, "clustered_rotate", 1, true);
  // A ballot is a uint4, and for the others the sign makes no difference.
  if (const auto *Row =
          findRow(GroupFunctions, &GroupFunction::Instruction, Op))
    return callCollective(S, Row->Name, 1, false);
  if (Op == OpGroupNonUniformBallotBitCount)
    if (const auto *Row = findRow(BallotCounts, &GroupScan::Operation, S.I[1]))
      return callCollective(S, Row->Name, 2, false);
  for (const GroupOperator &Row : GroupOperators)
    for (const ArithmeticOps *Ops : {&Row.Uniform, &Row.NonUniform})
      if (is_contained({Ops->Signed, Ops->Unsigned, Ops->Float}, Op))
        return readScan(S, Row, Ops == &Row.Uniform, Op == Ops->Signed);
  return nullptr;
}

} // namespace oclc::spirv
