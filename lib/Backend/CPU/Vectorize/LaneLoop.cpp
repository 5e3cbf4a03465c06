#include "Backend/CPU/Vectorize/LaneLoop.h"

#include "Backend/CPU/Vectorize/Widen.h"

using namespace llvm;

namespace oclc {

/// \p T with elements that take whole bytes in a vector.
static Type *storedType(Type *T) {
  if (isPacked(T) || T->isFPOrFPVectorTy())
    return T;
  return T->getWithNewBitWidth(
      std::max<unsigned>(8, PowerOf2Ceil(T->getScalarSizeInBits())));
}

LaneLoop::LaneLoop(Lanes &L, unsigned LanesAtOnce)
    : L(L), Before(L.B.getContext()), LanesAtOnce(LanesAtOnce) {
  IRBuilderBase &B = L.B;
  // With all lanes active this counts, which is cheaper and can be unrolled.
  Value *Start = L.allActive() ? B.getInt64(0)
                               : B.CreateZExt(L.bits(L.Mask), B.getInt64Ty());
  BasicBlock *From = B.GetInsertBlock();
  BasicBlock *Body = L.newBlock("lane");
  Before.SetInsertPoint(B.CreateBr(Body));
  B.SetInsertPoint(Body);
  Remaining = B.CreatePHI(B.getInt64Ty(), 2);
  Remaining->addIncoming(Start, From);
  Lane = L.allActive()
             ? Remaining
             : B.CreateBinaryIntrinsic(Intrinsic::cttz, Remaining, B.getTrue());
}

bool LaneLoop::nextLane() {
  if (LanesEmitted == LanesAtOnce)
    return false;
  Lane = L.B.CreateAdd(Remaining, L.B.getInt64(LanesEmitted++));
  return true;
}

AllocaInst *LaneLoop::newSlot(Type *LaneType) {
  AllocaInst *Slot = L.newVariable(L.wide(storedType(LaneType)));
  Slot->setAlignment(Align(L.Target.RegisterBits / 8));
  Before.CreateLifetimeStart(Slot);
  return Live.emplace_back(Slot);
}

Value *LaneLoop::laneAddress(AllocaInst *Slot, Type *LaneType) {
  Type *Cell = ArrayType::get(storedType(LaneType)->getScalarType(),
                              elementCount(LaneType));
  return L.B.CreateInBoundsGEP(Cell, Slot, Lane);
}

Value *LaneLoop::read(Value *Wide, Type *LaneType) {
  IRBuilderBase &B = L.B;
  if (LaneType->isAggregateType()) {
    Value *Result = PoisonValue::get(LaneType);
    for (auto [Field, FieldType] : enumerate(fieldTypes(LaneType)))
      Result = B.CreateInsertValue(
          Result, read(Before.CreateExtractValue(Wide, Field), FieldType),
          Field);
    return Result;
  }
  AllocaInst *&Slot = Inputs[Wide];
  if (!Slot) {
    Slot = newSlot(LaneType);
    Before.CreateAlignedStore(Before.CreateZExt(Wide, Slot->getAllocatedType()),
                              Slot, Slot->getAlign());
  }
  return B.CreateTrunc(B.CreateAlignedLoad(storedType(LaneType),
                                           laneAddress(Slot, LaneType),
                                           Align()),
                       LaneType);
}

void LaneLoop::write(Value *Result, Slots &Written) {
  IRBuilderBase &B = L.B;
  Type *T = Result->getType();
  if (T->isAggregateType()) {
    for (unsigned Field = 0; Field < fieldTypes(T).size(); ++Field)
      write(B.CreateExtractValue(Result, Field), Written);
    return;
  }
  Value *Stored = B.CreateZExt(Result, storedType(T));
  B.CreateAlignedStore(Stored, laneAddress(Written.emplace_back(newSlot(T)), T),
                       Align());
}

Value *LaneLoop::collect(Type *LaneType, ArrayRef<AllocaInst *> &Written) {
  IRBuilderBase &B = L.B;
  if (LaneType->isAggregateType()) {
    Value *Result = PoisonValue::get(L.wide(LaneType));
    for (auto [Field, FieldType] : enumerate(fieldTypes(LaneType)))
      Result = B.CreateInsertValue(Result, collect(FieldType, Written), Field);
    return Result;
  }
  AllocaInst *Slot = Written.consume_front();
  return B.CreateTrunc(
      B.CreateAlignedLoad(Slot->getAllocatedType(), Slot, Slot->getAlign()),
      L.wide(LaneType));
}

Value *LaneLoop::finish(Value *Result) {
  IRBuilderBase &B = L.B;
  if (Result && Result->getType()->isVoidTy())
    Result = nullptr;
  Slots Written;
  if (Result)
    write(Result, Written);

  Value *One = B.getInt64(1);
  Value *Next = L.allActive()
                    ? B.CreateAdd(Remaining, B.getInt64(LanesAtOnce))
                    : B.CreateAnd(Remaining, B.CreateSub(Remaining, One));
  Remaining->addIncoming(Next, B.GetInsertBlock());
  BasicBlock *After = L.newBlock("lanes.done");
  B.CreateCondBr(B.CreateICmpNE(Next, B.getInt64(L.allActive() ? L.Width : 0)),
                 Remaining->getParent(), After);
  B.SetInsertPoint(After);

  ArrayRef<AllocaInst *> Unread = Written;
  Value *Wide = Result ? collect(Result->getType(), Unread) : nullptr;
  for (AllocaInst *Slot : Live)
    B.CreateLifetimeEnd(Slot);
  return Wide;
}

Value *emitPerLane(Lanes &L, Instruction &I, ScalarEmitter Emit) {
  IRBuilderBase &B = L.B;
  L.Owner.note(I, Cost::OneLaneAtATime);
  SmallVector<Value *> Operands = L.operands(I);
  LaneLoop Loop(L);
  for (auto [Operand, Original] : zip(Operands, I.operands()))
    if (!L.Shapes(Original).isUniform())
      Operand = Loop.read(Operand, Original->getType());
  Value *Result = Emit ? Emit(Operands) : emitCopy(B, I, Operands);
  return Loop.finish(I.use_empty() ? nullptr : Result);
}

} // namespace oclc
