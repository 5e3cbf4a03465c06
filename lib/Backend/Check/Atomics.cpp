#include "Backend/Check/Atomics.h"

#include "Backend/Check/Flatten.h"
#include "Builtins/Mangling.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::check {

bool Atomic::isNarrow() const {
  const auto *Known = dyn_cast<ConstantInt>(Scope);
  return Known && !Known->equalsInt(DeviceScope) &&
         !Known->equalsInt(AllDevicesScope);
}

static Value *number(const Instruction &Near, unsigned Value) {
  return ConstantInt::get(Type::getInt32Ty(Near.getContext()), Value);
}

static Value *orderOf(const Instruction &I, AtomicOrdering Order) {
  return number(I, unsigned(toCABI(Order)));
}

static Value *scopeOf(const Instruction &I) {
  StringRef Name =
      I.getContext().getSyncScopeName(*getAtomicSyncScopeID(&I)).value_or("");
  return number(I, is_contained({"singlethread", "subgroup", "workgroup"}, Name)
                       ? WorkGroupScope
                       : DeviceScope);
}

static std::optional<Atomic> describeInstruction(Instruction &I) {
  auto Make = [&](SiteKind Kind, Value *Pointer, AtomicOrdering Order,
                  Value *Operand) {
    return Atomic{Kind,
                  Pointer,
                  (Operand ? Operand : &I)->getType(),
                  orderOf(I, Order),
                  scopeOf(I),
                  Operand};
  };
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Make(SiteKind::AtomicRead, I.getOperand(0), Load->getOrdering(),
                nullptr);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Make(SiteKind::AtomicWrite, I.getOperand(1), Store->getOrdering(),
                I.getOperand(0));
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Atomic Own = Make(SiteKind::AtomicWrite, I.getOperand(0),
                      Update->getOrdering(), I.getOperand(1));
    Own.Updates = Update->getOperation() != AtomicRMWInst::Xchg;
    return Own;
  }
  auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I);
  if (!Exchange)
    return std::nullopt;
  Atomic Own = Make(SiteKind::CompareExchange, I.getOperand(0),
                    Exchange->getMergedOrdering(), I.getOperand(2));
  Own.Expected = I.getOperand(1);
  Own.Updates = true;
  return Own;
}

/// What prepareAtomics() has stored in the variable of a compare-exchange.
static Value *expectedIn(Value *Variable) {
  for (User *By : Variable->stripPointerCasts()->users())
    if (auto *Store = dyn_cast<StoreInst>(By))
      return Store->getValueOperand();
  return nullptr;
}

static std::optional<Atomic> describeBuiltin(CallInst &Call, StringRef Name) {
  std::optional<BuiltinSignature> Signature =
      demangleBuiltin(Call.getCalledFunction()->getName());
  if (!Signature || Signature->Parameters.empty() ||
      !Signature->Parameters[0].IsPointer || Name == "atomic_init")
    return std::nullopt;
  // OpenCL C 1.x has no memory model. Its programs fence before they publish,
  // and take it for granted that they then see what was published.
  bool IsOld = !Signature->Parameters[0].IsAtomic;
  Atomic Own = {
      SiteKind::AtomicWrite, Call.getArgOperand(0),
      IntegerType::get(Call.getContext(), Signature->Parameters[0].Bits),
      number(Call, IsOld ? Acquire : Sequential), number(Call, DeviceScope)};
  for (unsigned Index = Call.arg_size() - 1; Index > 0; --Index) {
    const MangledType &Parameter = Signature->Parameters[Index];
    Value *Given = Call.getArgOperand(Index);
    if (Parameter.Name == "memory_scope")
      Own.Scope = Given;
    else if (Parameter.Name == "memory_order")
      Own.Order = Given;
    else if (!Own.Operand)
      Own.Operand = Given;
    else
      Own.Expected = Parameter.IsPointer ? expectedIn(Given) : Given;
  }
  if (Name.starts_with("atomic_load"))
    Own.Kind = SiteKind::AtomicRead;
  else if (Own.Expected)
    Own.Kind = SiteKind::CompareExchange;
  Own.Updates =
      Own.Expected || !(Name.contains("_store") || Name.contains("_exchange") ||
                        Name.contains("_xchg") || Name.contains("_flag"));
  return Own;
}

std::optional<Atomic> describeAtomic(Instruction &I) {
  if (I.isAtomic())
    return describeInstruction(I);
  StringRef Name = builtinOf(I);
  return Name.starts_with("atom") ? describeBuiltin(cast<CallInst>(I), Name)
                                  : std::nullopt;
}

static void separateExpected(Emitter &E, CallInst &Call) {
  IRBuilder<> &B = E.B;
  Value *Given = Call.getArgOperand(1);
  Type *T = Call.getArgOperand(2)->getType();
  AllocaInst *Variable =
      IRBuilder<>(&Call.getFunction()->front().front()).CreateAlloca(T);
  B.CreateStore(B.CreateLoad(T, Given), Variable);

  BuiltinSignature Signature =
      *demangleBuiltin(Call.getCalledFunction()->getName());
  unsigned Space = Signature.Parameters[0].Space == GenericSpace ? GenericSpace
                                                                 : PrivateSpace;
  Signature.Parameters[1].Space = Space;
  SmallVector<Type *> Parameters(Call.getFunctionType()->params());
  Parameters[1] = B.getPtrTy(Space);
  FunctionCallee Overload = Call.getModule()->getOrInsertFunction(
      mangleBuiltin(Signature),
      FunctionType::get(Call.getType(), Parameters, false));
  cast<Function>(Overload.getCallee())->setCallingConv(Call.getCallingConv());
  Call.setCalledFunction(Overload);
  Call.setArgOperand(1, B.CreateAddrSpaceCast(Variable, Parameters[1]));

  B.SetInsertPoint(Call.getNextNode());
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  E.when(B.CreateIsNull(&Call),
         [&] { B.CreateStore(B.CreateLoad(T, Variable), Given); });
}

void emitFence(Emitter &E, Value *Flags, Value *Order, Value *Scope) {
  if (!E.wants(Races))
    return;
  E.Table.Orders = true;
  E.callForItem(offsetof(Thread, Order),
                E.B.getInt64(uint64_t(OrderStep::Fence)),
                {Flags, Order, Scope});
}

/// An acquire means nothing without a release.
static bool mayRelease(const Atomic &Described) {
  const auto *Order = dyn_cast<ConstantInt>(Described.Order);
  return Described.Kind != SiteKind::AtomicRead &&
         (!Order || Order->getZExtValue() >= Release);
}

void prepareAtomics(Emitter &E) {
  for (Instruction *I : E.instructions()) {
    StringRef Name = builtinOf(*I);
    E.B.SetInsertPoint(I);
    if (Name.starts_with("atomic_compare_exchange"))
      separateExpected(E, *cast<CallInst>(I));
    if (std::optional<Atomic> Described = describeAtomic(*I))
      E.Table.Orders |= E.wants(Races) && mayRelease(*Described);
    else if (auto *Fence = dyn_cast<FenceInst>(I))
      emitFence(E, number(*I, LocalFence | GlobalFence),
                orderOf(*I, Fence->getOrdering()), scopeOf(*I));
    else if (Name == "atomic_work_item_fence")
      emitFence(E, I->getOperand(0), I->getOperand(1), I->getOperand(2));
    else if (Name.ends_with("mem_fence"))
      // Older programs use these between groups.
      emitFence(E, I->getOperand(0),
                number(*I, Name.starts_with("read") ? Acquire : AcquireRelease),
                number(*I, DeviceScope));
  }
}

static void order(Emitter &E, OrderStep Step, const Atomic &Described) {
  if (E.Table.Orders)
    E.callForItem(offsetof(Thread, Order), E.B.getInt64(uint64_t(Step)),
                  {Described.Pointer, Described.Order, Described.Scope});
}

void orderBefore(Emitter &E, const Atomic &Described) {
  if (Described.Kind != SiteKind::AtomicRead)
    order(E, OrderStep::BeforeWrite, Described);
}

void orderAfter(Emitter &E, const Atomic &Described) {
  order(E, OrderStep::AfterRead, Described);
}

} // namespace oclc::check
