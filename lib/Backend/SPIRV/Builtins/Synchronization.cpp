// The barrier, fence and atomic functions.

#include "Backend/SPIRV/Builtins/Atomic.h"
#include "Backend/SPIRV/Builtins/BuiltinCall.h"

using namespace llvm;

namespace oclc::spirv {

static std::optional<spv::Op> findUpdate(StringRef Name, bool IsSigned) {
  const auto *Row = findRow(AtomicUpdates, Name);
  if (!Row)
    return std::nullopt;
  return IsSigned ? Row->Signed : Row->Unsigned;
}

/// OpenCL 1.x's atomics, which are relaxed.
static std::optional<Id> writeOldAtomic(const BuiltinCall &Call,
                                        StringRef Operation) {
  std::optional<spv::Op> Op = findUpdate(Operation, Call.isSigned(0));
  if (!Op && Operation != "cmpxchg")
    return std::nullopt;
  FunctionWriter &Writer = Call.Writer;
  Atomic Target(Writer, Call.argument(0), Call.Result,
                wordConstant(Writer, Device));
  Value *Order = wordConstant(Writer, Relaxed);
  if (Op)
    return Target.update(*Op, Call.size() > 1 ? Call.argument(1) : nullptr,
                         Order);
  return Target.compareExchange(Call.value(1), Call.argument(2), Order, Order)
      .first;
}

/// The C11 family. Its orders and its scope follow the other arguments.
static std::optional<Id> writeNewAtomic(const BuiltinCall &Call,
                                        StringRef Operation) {
  FunctionWriter &Writer = Call.Writer;
  auto ArgumentOr = [&](unsigned N, uint32_t Default) {
    return N < Call.size() ? Call.argument(N) : wordConstant(Writer, Default);
  };
  auto OrderAt = [&](unsigned N) { return ArgumentOr(N, Sequential); };
  auto Target = [&](Type *Element, unsigned ScopeIndex) {
    return Atomic(Writer, Call.argument(0), Element,
                  ArgumentOr(ScopeIndex, Device));
  };

  Operation.consume_back("_explicit");
  if (Operation == "init")
    return Call.emit(spv::OpStore, {Call.typedPointer(0), Call.value(1)});
  if (Operation == "load")
    return Target(Call.Result, 2).load(OrderAt(1));
  if (Operation == "store") {
    Target(Call.type(1), 3).store(Call.argument(1), OrderAt(2));
    return 0;
  }
  if (Operation == "flag_test_and_set")
    return Call.emit(spv::OpAtomicFlagTestAndSet,
                     Target(Writer.WordType, 2).operands(OrderAt(1)));
  if (Operation == "flag_clear")
    return Call.emit(
        spv::OpAtomicFlagClear,
        Target(Writer.WordType, 2).operands(OrderAt(1), Access::Store));
  if (Operation.starts_with("compare_exchange_")) {
    Atomic Object = Target(Call.type(2), 5);
    Id Expected = Writer.address(Call.argument(1), Object.Bits);
    auto [Old, Succeeded] = Object.compareExchange(
        Writer.emit(spv::OpLoad, Object.Bits, {Expected}), Call.argument(2),
        OrderAt(3), OrderAt(4));
    // After a success, other work-items may already own the expected value.
    Writer.emitUnless(Succeeded, spv::OpStore, {Expected, Old});
    return Succeeded;
  }
  std::optional<spv::Op> Op;
  if (Operation == "exchange")
    Op = spv::OpAtomicExchange;
  else if (Operation.consume_front("fetch_"))
    Op = findUpdate(Operation, Call.isSigned(0));
  if (!Op)
    return std::nullopt;
  return Target(Call.Result, 3).update(*Op, Call.argument(1), OrderAt(2));
}

/// Flags that are not constant become all that matter, as drivers compile a
/// fence for the memory that it names.
static Id fenceSemantics(const BuiltinCall &Call, Value *Order) {
  bool CanRereadImages =
      !Call.constant(0) && any_of(Call.Writer.Module.M, [](const Function &F) {
        return F.isDeclaration() && F.getName().contains("read_image") &&
               F.getName().contains("_rw");
      });
  return semanticsOperand(
      Call.Writer, Order, Access::Both,
      Call.constant(0).value_or(LocalFence | GlobalFence |
                                CanRereadImages * ImageFence));
}

static Id writeFence(const BuiltinCall &Call, spv::Op Op, WordList Operands,
                     Value *Order, Value *Scope) {
  Call.Writer.Module.checkOrdering(Call.Call, /*IsFence=*/true, Order, Scope);
  Operands.append(
      {scopeOperand(Call.Writer, Scope), fenceSemantics(Call, Order)});
  return Call.emit(Op, Operands);
}

static Value *fenceOrder(FunctionWriter &Writer, Order Wanted) {
  return wordConstant(Writer, Writer.Module.fenceOrder(Wanted));
}

static Id writeBarrier(const BuiltinCall &Call, spv::Scope Execution) {
  FunctionWriter &Writer = Call.Writer;
  // Old translators take the scope for a constant, so an unknown one is widest.
  uint32_t Memory = Call.size() > 1 ? Call.constant(1).value_or(AllDevices)
                    : Execution == spv::ScopeSubgroup ? SubGroup
                                                      : WorkGroup;
  return writeFence(Call, spv::OpControlBarrier, {Writer.word(Execution)},
                    fenceOrder(Writer, AcquireRelease),
                    wordConstant(Writer, Memory));
}

std::optional<Id> writeSynchronizationBuiltin(const BuiltinCall &Call) {
  static constexpr struct {
    StringLiteral Name;
    Order Wanted;
  } Fences[] = {{"mem_fence", AcquireRelease},
                {"read_mem_fence", Acquire},
                {"write_mem_fence", Release}};
  FunctionWriter &Writer = Call.Writer;
  if (const auto *Row = findRow(Fences, Call.Name))
    return writeFence(Call, spv::OpMemoryBarrier, {},
                      fenceOrder(Writer, Row->Wanted),
                      wordConstant(Writer, WorkGroup));
  if (Call.Name == "atomic_work_item_fence")
    return writeFence(Call, spv::OpMemoryBarrier, {}, Call.argument(1),
                      Call.argument(2));

  StringRef Rest = Call.Name;
  if (Rest.consume_front("atomic_") || Rest.consume_front("atom_")) {
    std::optional<Id> Result = writeOldAtomic(Call, Rest);
    return Result ? Result : writeNewAtomic(Call, Rest);
  }
  spv::Scope Execution = consumeGroupScope(Rest).value_or(spv::ScopeWorkgroup);
  if (Rest == "barrier")
    return writeBarrier(Call, Execution);
  return std::nullopt;
}

} // namespace oclc::spirv
