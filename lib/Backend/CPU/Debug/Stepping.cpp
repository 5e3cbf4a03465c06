// Lets `next` go over a barrier, and stay with its work-item.
//
// To step over a call, a debugger runs the program until the call's return
// address is reached in a frame at the same place of the stack. So a stop is a
// call that returns elsewhere, to where the kernel leaves. When the work-item
// goes on, it makes the same call again, and that returns as usual:
//
//   a; barrier; b   =>   case 0: a; item->Place = 1; to = &&leave; goto stop;
//                        case 1: to = 0;
//                        stop:   pause(to); b;
//                        leave:  return;
//
// Each work-item of a group runs at its own depth of the stack, so the debugger
// lets the others pass. Only unoptimised code can be left in this way.

#include "Backend/CPU/Debug/Debug.h"

#include "Program/LaunchABI.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static Function &pauseIn(Module &M) {
  constexpr StringLiteral Name = "oclc.pause";
  if (Function *Known = M.getFunction(Name))
    return *Known;
  IRBuilder<> B(M.getContext());
  Type *Pointer = B.getPtrTy();
  Function &Pause =
      *Function::Create(FunctionType::get(B.getVoidTy(), Pointer, false),
                        GlobalValue::InternalLinkage, Name, M);
  Pause.addFnAttr(Attribute::NoInline);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", &Pause));
  Value *To = Pause.getArg(0);
  Value *Slot =
      B.CreateIntrinsic(Intrinsic::addressofreturnaddress, Pointer, {});
  B.CreateStore(
      B.CreateSelect(B.CreateIsNull(To), B.CreateLoad(Pointer, Slot), To), Slot,
      /*isVolatile=*/true);
  B.CreateRetVoid();
  return Pause;
}

void stopInCalls(SwitchInst &Dispatch) {
  Function &Kernel = *Dispatch.getFunction();
  for (Instruction &I : *Dispatch.getParent())
    I.setDebugLoc({});
  IRBuilder<> B(BasicBlock::Create(Kernel.getContext(), "leave", &Kernel));
  BasicBlock *Leave = B.CreateRetVoid()->getParent();
  for (auto Case : Dispatch.cases()) {
    BasicBlock *Stop = Case.getCaseSuccessor();
    B.SetInsertPoint(Stop, Stop->begin());
    PHINode *To = B.CreatePHI(B.getPtrTy(), 2);
    for (BasicBlock *From : predecessors(Stop))
      if (From == Dispatch.getParent()) {
        To->addIncoming(Constant::getNullValue(B.getPtrTy()), From);
      } else {
        To->addIncoming(BlockAddress::get(Leave), From);
        B.SetCurrentDebugLocation(From->getTerminator()->getDebugLoc());
      }
    B.CreateCall(&pauseIn(*Kernel.getParent()), To);
  }
  // No place has this number, but a block that nothing leads to would go.
  Dispatch.addCase(B.getInt32(-1), Leave);
}

void separateFrames(IRBuilderBase &B) {
  constexpr uint64_t StackAlignment = 16;
  Function &Resume = *B.GetInsertBlock()->getParent();
  auto Field = [&](size_t Offset) {
    return B.CreateLoad(B.getInt64Ty(),
                        B.CreatePtrAdd(Resume.getArg(0), B.getInt64(Offset)));
  };
  Value *Distance =
      B.CreateSub(B.CreatePtrToInt(Resume.getArg(1), B.getInt64Ty()),
                  Field(offsetof(GroupState, Items)));
  Value *Index = B.CreateUDiv(Distance, Field(offsetof(GroupState, ItemSize)));
  Value *Gap = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), StackAlignment),
                              B.CreateAdd(Index, B.getInt64(1)));
  B.CreateStore(B.getInt8(0), Gap, /*isVolatile=*/true);
}

} // namespace oclc
