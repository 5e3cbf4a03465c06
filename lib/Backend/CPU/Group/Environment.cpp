#include "Backend/CPU/Group/Environment.h"

#include "Program/LaunchABI.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace oclc {

static void findLocalVariables(const User &In,
                               SmallPtrSetImpl<const Value *> &Found) {
  for (const Value *Operand : In.operands())
    if (isa<GlobalVariable>(Operand))
      Found.insert(Operand);
    else if (isa<ConstantExpr, ConstantAggregate>(Operand) &&
             Found.insert(Operand).second)
      findLocalVariables(*cast<User>(Operand), Found);
}

SmallVector<GlobalVariable *> localVariablesOf(ArrayRef<Function *> Functions) {
  SmallPtrSet<const Value *, 16> Used;
  for (Function *F : Functions)
    for (Instruction &I : instructions(F))
      findLocalVariables(I, Used);
  // This is the order of describeKernel, whose total therefore suffices.
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &Variable : Functions.front()->getParent()->globals())
    if (Variable.getAddressSpace() == LocalSpace && Used.contains(&Variable))
      Variables.push_back(&Variable);
  return Variables;
}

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
  AllocaInst *Variable = Variables.at({unsigned(Which), Dimension});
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

void Environment::resolve(ArrayRef<GlobalVariable *> LocalVariables) {
  for (const PrimitiveCall &Each : primitiveCalls(Entry)) {
    B.SetInsertPoint(Each.Call);
    // The lanes of a sub-group are never apart.
    Each.replaceWith(
        Each.Which == Primitive::SubGroupBarrier
            ? nullptr
            : get(Each.Which, Each.Call->arg_empty() ? 0 : Each.dimension()));
  }
  replaceGroupVariables();

  convertUsersOfConstantsToInstructions(SmallVector<Constant *>(LocalVariables),
                                        &Entry);
  const DataLayout &Layout = Entry.getDataLayout();
  B.SetInsertPoint(cast<Instruction>(LocalMemory)->getNextNode());
  uint64_t Offset = 0;
  for (GlobalVariable *Variable : LocalVariables) {
    Type *T = Variable->getValueType();
    Offset = alignTo(
        Offset, Layout.getValueOrABITypeAlignment(Variable->getAlign(), T));
    Value *Address = B.CreateAddrSpaceCast(
        B.CreatePtrAdd(LocalMemory, B.getInt64(Offset)), Variable->getType());
    Variable->replaceUsesWithIf(Address, [&](Use &U) {
      const auto *By = dyn_cast<Instruction>(U.getUser());
      return By && By->getFunction() == &Entry;
    });
    Offset += Layout.getTypeAllocSize(T);
  }
}

} // namespace oclc
