#include "Backend/CPU/Entry/EntryBuilder.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static Function &createEntry(Module &M, StringRef Symbol) {
  IRBuilder<> B(M.getContext());
  Type *Pointer = B.getPtrTy();
  Function &Entry = *Function::Create(
      FunctionType::get(
          B.getVoidTy(),
          {Pointer, Pointer, Pointer, B.getInt64Ty(), B.getInt64Ty()}, false),
      GlobalValue::ExternalLinkage, Symbol, M);
  Entry.setDoesNotThrow();
  return Entry;
}

EntryBuilder::EntryBuilder(const KernelInfo &Kernel, const KernelCode &Code,
                           Function &Body, Align Alignment)
    : Kernel(Kernel), Code(Code),
      Entry(createEntry(*Body.getParent(), Code.Symbol)),
      B(BasicBlock::Create(Body.getContext(), "entry", &Entry)),
      Env(B, Alignment) {
  for (auto [Described, Parameter] : zip_first(Kernel.Arguments, Body.args()))
    Arguments.push_back(Env.loadArgument(Described, Parameter));
}

BasicBlock *EntryBuilder::startBlock(const Twine &Name) {
  BasicBlock *Block = newBlock(Name);
  B.CreateBr(Block);
  B.SetInsertPoint(Block);
  return Block;
}

AllocaInst *EntryBuilder::newVariable(Type *T) {
  return IRBuilder<>(&Entry.front(), Entry.front().begin()).CreateAlloca(T);
}

AllocaInst *EntryBuilder::newCounter(Value *Start) {
  AllocaInst *Counter = newVariable(B.getInt64Ty());
  B.CreateStore(Start, Counter);
  return Counter;
}

Value *EntryBuilder::add(AllocaInst *Counter, Value *Step) {
  Value *Sum = B.CreateAdd(read(Counter), Step, "", true, true);
  B.CreateStore(Sum, Counter);
  return Sum;
}

/// Counts up a number whose last digit has no limit.
void EntryBuilder::advance(ArrayRef<AllocaInst *> Digits,
                           ArrayRef<Value *> Limits) {
  Value *Carry = B.getInt64(1);
  for (auto [Digit, Limit] : zip(Digits, Limits)) {
    Value *Next = B.CreateAdd(read(Digit), Carry);
    Value *Wraps = B.CreateICmpEQ(Next, Limit);
    B.CreateStore(B.CreateSelect(Wraps, B.getInt64(0), Next), Digit);
    Carry = B.CreateZExt(Wraps, B.getInt64Ty());
  }
  add(Digits.back(), Carry);
}

void EntryBuilder::repeat(BasicBlock *Loop, AllocaInst *Counter, Value *End) {
  BasicBlock *Done = newBlock(Loop->getName() + ".done");
  B.CreateCondBr(B.CreateICmpULT(add(Counter, B.getInt64(1)), End), Loop, Done);
  B.SetInsertPoint(Done);
}

Value *EntryBuilder::rowCount() {
  return B.CreateMul(LocalSize[1], LocalSize[2]);
}

void EntryBuilder::forEachRow(function_ref<void(Value *)> EmitRow) {
  Value *Zero = B.getInt64(0);
  Value *Count = rowCount();
  AllocaInst *Row = newCounter(Zero);
  AllocaInst *RowIds[] = {newCounter(Zero), newCounter(Zero)};
  BasicBlock *Loop = startBlock("row");
  Env.set(Primitive::RowId, read(RowIds[0]), 1);
  Env.set(Primitive::RowId, read(RowIds[1]), 2);
  EmitRow(read(Row));
  advance(RowIds, LocalSize[1]);
  repeat(Loop, Row, Count);
}

void EntryBuilder::enterGroup(ArrayRef<AllocaInst *> GroupIds) {
  bool IsFixed = Kernel.RequiredGroupSize[0] && Kernel.NeedsUniformGroups &&
                 !Code.IgnoresGroups;
  for (unsigned D = 0; D < 3; ++D) {
    Value *Id = read(GroupIds[D]);
    Value *Enqueued = IsFixed ? B.getInt64(Kernel.RequiredGroupSize[D])
                              : Env.get(Primitive::EnqueuedLocalSize, D);
    Value *Before = B.CreateMul(Id, Enqueued);
    LocalSize[D] =
        IsFixed
            ? Enqueued
            : minimum(Enqueued,
                      B.CreateSub(Env.get(Primitive::GlobalSize, D), Before));
    Env.set(Primitive::GroupId, Id, D);
    Env.set(Primitive::LocalSize, LocalSize[D], D);
    Env.set(Primitive::GroupOrigin,
            B.CreateAdd(Env.get(Primitive::GlobalOffset, D), Before), D);
  }
}

void EntryBuilder::forEachGroup(function_ref<void()> EmitGroup) {
  Value *First = Entry.getArg(3);
  Value *Counts[] = {Env.get(Primitive::NumGroups, 0),
                     Env.get(Primitive::NumGroups, 1)};
  Value *Above = B.CreateUDiv(First, Counts[0]);
  AllocaInst *GroupIds[] = {newCounter(B.CreateURem(First, Counts[0])),
                            newCounter(B.CreateURem(Above, Counts[1])),
                            newCounter(B.CreateUDiv(Above, Counts[1]))};
  AllocaInst *Group = newCounter(First);
  BasicBlock *Loop = newBlock("group");
  BasicBlock *Done = newBlock("done");
  B.CreateCondBr(B.CreateICmpULT(First, Entry.getArg(4)), Loop, Done);

  B.SetInsertPoint(Loop);
  enterGroup(GroupIds);
  EmitGroup();
  advance(GroupIds, Counts);
  repeat(Loop, Group, Entry.getArg(4));
  B.CreateBr(Done);
  B.SetInsertPoint(Done);
  B.CreateRetVoid();
}

} // namespace oclc
