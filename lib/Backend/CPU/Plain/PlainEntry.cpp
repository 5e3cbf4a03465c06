// Work-items that never stop run one after the other in three loops. For any
// others, the entry point describes the group to Launch::TakeTurns.

#include "Backend/CPU/Plain/PlainEntry.h"

#include "Backend/CPU/Debug/Debug.h"
#include "Backend/CPU/Entry/EntryBuilder.h"
#include "Program/LaunchABI.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static CallInst &emitLoops(EntryBuilder &E, const PlainKernel &Kernel) {
  IRBuilderBase &B = E.B;
  CallInst *Call = nullptr;
  E.forEachRow([&](Value *Row) {
    AllocaInst *Position = E.newCounter(B.getInt64(0));
    BasicBlock *Loop = E.startBlock("item");
    E.Env.set(Primitive::Position, E.read(Position));
    Value *LinearId =
        B.CreateAdd(B.CreateMul(Row, E.LocalSize[0]), E.read(Position));
    E.Env.set(Primitive::Lane,
              B.CreateAnd(LinearId, E.Kernel.SubGroupSize - 1));
    SmallVector<Value *> Arguments(E.Arguments);
    for (Query Each : Kernel.Queries)
      Arguments.push_back(E.Env.get(Each.Which, Each.Dimension));
    Call = B.CreateCall(Kernel.Unit->Body, Arguments);
    E.repeat(Loop, Position, E.LocalSize[0]);
  });
  return *Call;
}

/// Null if the answer is the same for the whole group.
static Value *askItem(IRBuilderBase &B, Function &Resume, Query Asked) {
  auto Load = [&](size_t Offset) {
    Value *Field = B.CreatePtrAdd(Resume.getArg(1), B.getInt64(Offset));
    return B.CreateZExt(B.CreateLoad(B.getInt32Ty(), Field), B.getInt64Ty());
  };
  switch (Asked.Which) {
  case Primitive::GroupState:
    return Resume.getArg(0);
  case Primitive::ItemState:
    return Resume.getArg(1);
  case Primitive::Position:
  case Primitive::RowId:
    return Load(offsetof(ItemState, LocalId) +
                Asked.Dimension * sizeof(uint32_t));
  case Primitive::Lane:
    return Load(offsetof(ItemState, Lane));
  default:
    return nullptr;
  }
}

/// Defines GroupState::Resume, and has the entry point fill \p Context for it.
static CallInst &defineResume(EntryBuilder &E, const PlainKernel &Kernel,
                              Value *&Context) {
  Function &Body = *Kernel.Unit->Body;
  Type *Pointer = E.B.getPtrTy();
  Function &Resume = *Function::Create(
      FunctionType::get(E.B.getVoidTy(), {Pointer, Pointer}, false),
      GlobalValue::InternalLinkage, E.Code.Symbol + ".resume",
      Body.getParent());
  Resume.setDoesNotThrow();
  IRBuilder<> B(BasicBlock::Create(Body.getContext(), "", &Resume));
  Type *Fields =
      StructType::get(B.getContext(), Body.getFunctionType()->params());
  Context = E.newVariable(Fields);
  Value *Given = B.CreateLoad(
      Pointer, B.CreatePtrAdd(Resume.getArg(0),
                              B.getInt64(offsetof(GroupState, Context))));
  SmallVector<Value *> Arguments;
  auto Pass = [&](Value *Known) {
    unsigned Index = Arguments.size();
    E.B.CreateStore(Known, E.B.CreateStructGEP(Fields, Context, Index));
    LoadInst *Load =
        B.CreateLoad(Known->getType(), B.CreateStructGEP(Fields, Given, Index));
    Load->setMetadata(LLVMContext::MD_invariant_load,
                      MDNode::get(B.getContext(), {}));
    return Load;
  };
  for (Value *Argument : E.Arguments)
    Arguments.push_back(Pass(Argument));
  for (Query Each : Kernel.Queries) {
    Value *Own = askItem(B, Resume, Each);
    Arguments.push_back(Own ? Own
                            : Pass(E.Env.get(Each.Which, Each.Dimension)));
  }
  if (Kernel.IsStepped)
    separateFrames(B);
  CallInst *Call = B.CreateCall(&Body, Arguments);
  B.CreateRetVoid();
  return *Call;
}

static CallInst &emitTurns(EntryBuilder &E, const PlainKernel &Kernel,
                           uint64_t ItemsOffset, unsigned TreeSize) {
  IRBuilderBase &B = E.B;
  Value *Context = nullptr;
  CallInst &Call = defineResume(E, Kernel, Context);
  Value *Group = E.newVariable(
      ArrayType::get(B.getInt64Ty(), sizeof(GroupState) / sizeof(uint64_t)));
  auto Set = [&](size_t Offset, Value *To) {
    B.CreateStore(To, B.CreatePtrAdd(Group, B.getInt64(Offset)));
  };
  Set(offsetof(GroupState, Resume), Call.getFunction());
  Set(offsetof(GroupState, Context), Context);
  Set(offsetof(GroupState, Items),
      B.CreatePtrAdd(E.Env.privateMemory(), B.getInt64(ItemsOffset)));
  Set(offsetof(GroupState, ItemSize), B.getInt64(Kernel.Items->Size));
  for (unsigned D = 0; D < 3; ++D)
    Set(offsetof(GroupState, LocalSize) + D * sizeof(uint64_t), E.LocalSize[D]);
  Set(offsetof(GroupState, SubGroupSize), B.getInt64(E.Kernel.SubGroupSize));
  Set(offsetof(GroupState, TreeSize), B.getInt64(TreeSize));
  Set(offsetof(GroupState, RowSize),
      Kernel.Unit->Use.SubGroups ? B.CreateMul(E.LocalSize[0], E.rowCount())
                                 : E.LocalSize[0]);
  B.CreateCall(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
               loadLaunchField(B, E.Entry.getArg(0), B.getPtrTy(),
                               offsetof(Launch, TakeTurns)),
               Group);
  return Call;
}

CallInst &buildPlainEntry(const PlainKernel &Kernel,
                          const CodeContext &Context) {
  KernelUnit &Unit = *Kernel.Unit;
  ItemLayout Items = Kernel.Items.value_or(ItemLayout{});
  EntryBuilder E(Unit.Info, Unit.Code, *Unit.Body,
                 std::max({Items.Alignment, Kernel.Frames.Alignment,
                           Kernel.LocalAlignment}));
  E.Env.set(Primitive::PrivateBase, E.Env.privateMemory());
  uint64_t ItemsOffset = alignTo(Kernel.Frames.Size, Items.Alignment);
  unsigned TreeSize = Context.Target.treeSize(
      narrowWidth(Unit.Info, Unit.Use, Context.Target, Context.ForcedWidth));
  CallInst *Call = nullptr;
  E.forEachGroup([&] {
    Call = Kernel.Items ? &emitTurns(E, Kernel, ItemsOffset, TreeSize)
                        : &emitLoops(E, Kernel);
  });
  Unit.Code.FixedPrivateSize = E.Env.overhead() + ItemsOffset;
  Unit.Code.PrivateSizePerItem = Items.Size;
  Unit.Entry = &E.Entry;
  return *Call;
}

} // namespace oclc
