// Atomic operations, fences and barriers. Their scopes and semantics need not
// be constant.

#include "Frontend/SPIRV/Step.h"
#include "Program/KernelInfo.h"
#include "SPIRV/MemoryTable.h"

using namespace llvm;

namespace oclc::spirv {

static BuiltinArgument scopeOf(const Step &S, size_t N) {
  Value *Result = S.B.getInt32(AllDevices);
  for (auto [Scope, Number] : enumerate(Scopes))
    Result =
        S.B.CreateSelect(S.B.CreateICmpEQ(S.value(N), S.B.getInt32(Number)),
                         S.B.getInt32(Scope), Result);
  return BuiltinArgument(Result).named("memory_scope");
}

static Value *hasBit(const Step &S, size_t N, uint32_t Mask) {
  return S.B.CreateIsNotNull(S.B.CreateAnd(S.value(N), Mask));
}

static BuiltinArgument orderOf(const Step &S, size_t N) {
  Value *Result = S.B.getInt32(Relaxed);
  for (auto [Mask, Order] :
       {std::pair(spv::MemorySemanticsAcquireMask, Acquire),
        {spv::MemorySemanticsReleaseMask, Release},
        {spv::MemorySemanticsAcquireReleaseMask, AcquireRelease},
        {spv::MemorySemanticsSequentiallyConsistentMask, Sequential}})
    Result = S.B.CreateSelect(hasBit(S, N, Mask), S.B.getInt32(Order), Result);
  return BuiltinArgument(Result).named("memory_order");
}

static BuiltinArgument fencesOf(const Step &S, size_t N) {
  Value *Result = S.B.getInt32(0);
  for (auto [Mask, Fence] :
       {std::pair(spv::MemorySemanticsWorkgroupMemoryMask, LocalFence),
        {spv::MemorySemanticsCrossWorkgroupMemoryMask, GlobalFence},
        {spv::MemorySemanticsImageMemoryMask, ImageFence}})
    Result = S.B.CreateSelect(hasBit(S, N, Mask), S.B.CreateOr(Result, Fence),
                              Result);
  return {Result, false};
}

/// No overload takes a private atomic.
static BuiltinArgument objectOf(const Step &S, bool IsSigned = true) {
  BuiltinArgument Object = S.argument(0, IsSigned);
  if (Object.Type.Space == PrivateSpace) {
    Object.Type.Space = GenericSpace;
    Object.Value =
        S.B.CreateAddrSpaceCast(Object.Value, S.B.getPtrTy(GenericSpace));
  }
  Object.Type.IsAtomic = Object.Type.IsVolatile = true;
  return Object;
}

static Value *callAtomic(const Step &S, const Twine &Operation,
                         Value *Operand = nullptr, bool IsSigned = true) {
  BuiltinArguments Arguments = {objectOf(S, IsSigned)};
  if (Operand)
    Arguments.emplace_back(Operand, IsSigned);
  Arguments.append({orderOf(S, 2), scopeOf(S, 1)});
  return S.call("atomic_" + Operation + "_explicit", Arguments);
}

/// The old value is the expected one, unless the builtin has replaced that.
static Value *readCompareExchange(const Step &S) {
  BuiltinArgument Object = objectOf(S);
  Value *Variable = S.Reader.temporary(S.Result), *Expected = Variable;
  S.B.CreateStore(S.value(5), Variable);
  if (Object.Type.Space == GenericSpace)
    Expected = S.B.CreateAddrSpaceCast(Variable, Object.Value->getType());
  S.call("atomic_compare_exchange_strong_explicit", S.B.getInt1Ty(),
         {Object,
          {Expected, S.Result, true},
          S.value(4),
          orderOf(S, 2),
          orderOf(S, 3),
          scopeOf(S, 1)});
  return S.B.CreateLoad(S.Result, Variable);
}

Value *readAtomic(const Step &S) {
  switch (S.I.Op) {
  case spv::OpControlBarrier:
    return S.call(groupPrefix(S) + "barrier", {fencesOf(S, 2), scopeOf(S, 1)});
  case spv::OpMemoryBarrier:
    return S.call("atomic_work_item_fence",
                  {fencesOf(S, 1), orderOf(S, 1), scopeOf(S, 0)});
  case spv::OpAtomicLoad:
    return callAtomic(S, "load");
  case spv::OpAtomicStore:
    return callAtomic(S, "store", S.value(3));
  case spv::OpAtomicExchange:
    return callAtomic(S, "exchange", S.value(3));
  case spv::OpAtomicCompareExchange:
  case spv::OpAtomicCompareExchangeWeak:
    return readCompareExchange(S);
  case spv::OpAtomicIIncrement:
    return callAtomic(S, "fetch_add", ConstantInt::get(S.Result, 1));
  case spv::OpAtomicIDecrement:
    return callAtomic(S, "fetch_sub", ConstantInt::get(S.Result, 1));
  case spv::OpAtomicFAddEXT:
    return callAtomic(S, "fetch_add", S.value(3));
  case spv::OpAtomicFMinEXT:
    return callAtomic(S, "fetch_min", S.value(3));
  case spv::OpAtomicFMaxEXT:
    return callAtomic(S, "fetch_max", S.value(3));
  case spv::OpAtomicFlagTestAndSet:
    return callAtomic(S, "flag_test_and_set");
  case spv::OpAtomicFlagClear:
    return callAtomic(S, "flag_clear");
  default:
    for (const AtomicUpdate &Row : AtomicUpdates)
      if (S.I.Op == Row.Signed || S.I.Op == Row.Unsigned)
        return callAtomic(S, "fetch_" + Row.Name, S.value(3),
                          S.I.Op == Row.Signed);
    return nullptr;
  }
}

} // namespace oclc::spirv
