#include "Backend/CPU/Entry/Environment.h"

#include "Program/Assert.h"
#include "Program/LaunchABI.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace oclc {

Value *Environment::alignUp(Value *Pointer) {
  Value *Address = B.CreatePtrToInt(Pointer, B.getInt64Ty());
  return B.CreatePtrAdd(
      Pointer, B.CreateAnd(B.CreateNeg(Address), Alignment.value() - 1));
}

Environment::Environment(IRBuilderBase &B, Align Alignment)
    : B(B), Entry(*B.GetInsertBlock()->getParent()),
      Alignment(std::max(Alignment, Align(LaunchAlignment))) {
  Value *Shared = Entry.getArg(0);
  Value *Scratch = Entry.getArg(2);
  auto Field = [&](size_t Offset, unsigned Index = 0) {
    return loadLaunchField(B, Shared, B.getInt64Ty(),
                           Offset + Index * sizeof(uint64_t));
  };
  LocalMemory = alignUp(B.CreatePtrAdd(Scratch, B.getInt64(ScratchMargin)));
  PrivateMemory = alignUp(
      B.CreatePtrAdd(LocalMemory, Field(offsetof(Launch, PrivateOffset))));
  set(Primitive::LaunchBase, Shared);
  set(Primitive::ScratchBase, Scratch);
  set(Primitive::LocalBase, LocalMemory);
  set(Primitive::WorkDim,
      B.CreateTrunc(Field(offsetof(Launch, WorkDim)), B.getInt32Ty()));
  constexpr std::pair<Primitive, size_t> Ranges[] = {
      {Primitive::GlobalOffset, offsetof(Launch, GlobalOffset)},
      {Primitive::GlobalSize, offsetof(Launch, GlobalSize)},
      {Primitive::EnqueuedLocalSize, offsetof(Launch, LocalSize)},
      {Primitive::NumGroups, offsetof(Launch, NumGroups)}};
  for (auto [Which, Offset] : Ranges)
    for (unsigned Dimension = 0; Dimension < 3; ++Dimension)
      set(Which, Field(Offset, Dimension), Dimension);
}

Value *Environment::loadArgument(const KernelArgument &Described,
                                 const Argument &Parameter) {
  Value *Place = B.CreatePtrAdd(Entry.getArg(1), B.getInt64(Described.Offset));
  Type *T = Parameter.getType();
  if (Described.Kind == ArgumentKind::Value && T->isPointerTy())
    return Place;
  bool IsLocal = Described.Kind == ArgumentKind::Local;
  Value *Loaded = B.CreateAlignedLoad(
      IsLocal ? B.getInt64Ty() : T, Place,
      Align(std::min<uint64_t>(Described.Alignment, LaunchAlignment)));
  return IsLocal ? B.CreateAddrSpaceCast(B.CreatePtrAdd(LocalMemory, Loaded), T)
                 : Loaded;
}

AllocaInst *Environment::variable(Primitive Which, unsigned Dimension,
                                  Type *T) {
  AllocaInst *&Variable = Variables[{unsigned(Which), Dimension}];
  if (!Variable)
    Variable =
        IRBuilder<>(&Entry.front(), Entry.front().begin()).CreateAlloca(T);
  return Variable;
}

void Environment::set(Primitive Which, Value *To, unsigned Dimension) {
  B.CreateStore(To, variable(Which, Dimension, To->getType()));
}

Value *Environment::get(Primitive Which, unsigned Dimension) {
  AllocaInst *Variable = Variables.lookup({unsigned(Which), Dimension});
  OCLC_ASSERT(Variable, "lowering leaves only what the entry point supplies");
  return B.CreateLoad(Variable->getAllocatedType(), Variable);
}

void Environment::replaceGroupVariables() {
  DenseMap<Value *, Value *> Copies;
  B.SetInsertPoint(&Entry.front().front());
  for (Instruction &I : instructions(Entry))
    for (Use &Operand : I.operands()) {
      if (!isGroupVariable(*Operand))
        continue;
      Value *&Copy = Copies[Operand];
      if (!Copy)
        Copy = B.CreateAlloca(cast<GlobalVariable>(Operand)->getValueType());
      Operand = Copy;
    }
}

void Environment::resolve() {
  for (const PrimitiveCall &Each : primitiveCalls(Entry)) {
    B.SetInsertPoint(Each.Call);
    if (Each.Which == Primitive::Yield)
      B.CreateCall(FunctionType::get(B.getInt32Ty(), false),
                   loadLaunchField(B, get(Primitive::LaunchBase), B.getPtrTy(),
                                   offsetof(Launch, Yield)));
    // The lanes of a sub-group are never apart.
    Each.replaceWith(Each.Call->getType()->isVoidTy()
                         ? nullptr
                         : get(Each.Which, Each.dimension()));
  }
  replaceGroupVariables();
}

void placeLocalVariables(const LocalLayout &Layout, Instruction &Base) {
  Function &F = *Base.getFunction();
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(make_first_range(Layout.Variables)), &F);
  IRBuilder<> B(Base.getNextNode());
  for (auto [Variable, Offset] : Layout.Variables) {
    Value *Address = B.CreateAddrSpaceCast(
        B.CreatePtrAdd(&Base, B.getInt64(Offset)), Variable->getType());
    Variable->replaceUsesWithIf(Address, [&](Use &U) {
      const auto *By = dyn_cast<Instruction>(U.getUser());
      return By && By->getFunction() == &F;
    });
  }
}

} // namespace oclc
