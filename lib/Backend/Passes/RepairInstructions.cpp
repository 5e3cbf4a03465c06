// Clang makes two kinds of instruction that are not valid in LLVM.
//
// It compares queues and events, whose bits can only be read from a variable:
//
//   icmp eq queue %a, %b   =>   store %a, %v;  %x = load i64, %v;  ...
//                               icmp eq i64 %x, %y
//
// And it takes the result of `__builtin_assume_aligned` for an integer if the
// pointer is not private:
//
//   zext ptr %p to i64     =>   ptrtoint ptr %p to i64

#include "Backend/Passes/RepairInstructions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static void compareBits(ICmpInst &Comparison) {
  BasicBlock &Entry = Comparison.getFunction()->getEntryBlock();
  IRBuilder<> B(&Comparison);
  for (Use &Handle : Comparison.operands()) {
    Value *Variable =
        IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Handle->getType());
    B.CreateStore(Handle, Variable);
    Handle = B.CreateLoad(B.getIntPtrTy(Entry.getDataLayout()), Variable);
  }
}

static void repair(Instruction &I) {
  if (isa<ICmpInst>(I) && I.getOperand(0)->getType()->isTargetExtTy()) {
    compareBits(cast<ICmpInst>(I));
  } else if (isa<ZExtInst>(I) && I.getOperand(0)->getType()->isPointerTy()) {
    I.replaceAllUsesWith(
        IRBuilder<>(&I).CreatePtrToInt(I.getOperand(0), I.getType()));
    I.eraseFromParent();
  }
}

void repairInstructions(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      repair(I);
}

} // namespace oclc
