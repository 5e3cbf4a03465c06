// Each row runs as
//
//   while (x < end) {
//     while (x + Wide <= size) { wide version, or break if a guard fails }
//     up to Wide work-items in the narrow, masked version
//   }
//
// so a chunk always starts at a multiple of its width, within one block of
// private memory, and work-items run in the order of their linear id.

#include "Backend/CPU/Group/Rows.h"

#include "Backend/CPU/Group/RowLimit.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc {

RowEmitter::RowEmitter(EntryBuilder &E, const SplitKernel &Split,
                       const PrivateLayout &Layout, const LanePlan &Plan,
                       Vectorizer &Lanes)
    : E(E), B(E.B), Env(E.Env), Split(Split), Layout(Layout), Plan(Plan),
      Lanes(Lanes),
      RowSize(Plan.IsLinear ? B.CreateMul(E.LocalSize[0], E.rowCount())
                            : E.LocalSize[0]) {}

void RowEmitter::enterChunk(Value *Row, Value *Position, unsigned Width) {
  Value *Lane =
      Width == Plan.Wide ? B.getInt64(0) : B.CreateAnd(Position, Plan.Wide - 1);
  Env.set(Primitive::Position, Position);
  Env.set(Primitive::Lane, Lane);
  Env.set(Primitive::IsFirstChunk, B.CreateIsNull(B.CreateOr(Row, Position)));
  Value *Block = Env.privateMemory();
  // Without barriers, one block serves each chunk in turn.
  if (Split.NextRegion) {
    unsigned Shift = Log2_32(Plan.Wide);
    Value *PerRow =
        B.CreateLShr(B.CreateAdd(RowSize, B.getInt64(Plan.Wide - 1)), Shift);
    Value *BlockSize = B.getInt64(Layout.blockSize());
    Block =
        B.CreatePtrAdd(Block, B.CreateMul(B.CreateMul(Row, PerRow), BlockSize));
    Block = B.CreatePtrAdd(
        Block, B.CreateMul(B.CreateSub(Position, Lane),
                           B.getInt64(Layout.blockSize() / Plan.Wide)));
  }
  Env.set(Primitive::PrivateBase, Block);
}

void RowEmitter::emitNarrowChunk(Function &Body, unsigned Width, Value *Row,
                                 Value *Position) {
  enterChunk(Row, Position, Width);
  Value *Count = B.CreateTrunc(
      E.minimum(B.CreateSub(RowSize, Position), B.getInt64(Width)),
      B.getInt32Ty());
  Value *Counts = B.CreateVectorSplat(Width, Count);
  Value *Mask = B.CreateICmpSLT(B.CreateStepVector(Counts->getType()), Counts);
  const auto *Known = dyn_cast<ConstantInt>(RowSize);
  if (Width == 1 || (Known && Known->getZExtValue() % Width == 0))
    Mask = Constant::getAllOnesValue(Mask->getType());
  Lanes.emit(B, ShapeAnalysis(Body, Width), E.Arguments, Mask);
}

void RowEmitter::emitRow(Function &Body, const LanePlan &Own,
                         GlobalVariable *Limit, Value *Row) {
  AllocaInst *Position = E.newCounter(B.getInt64(0));
  if (Limit)
    B.CreateStore(RowSize, Limit);
  auto End = [&] {
    return Limit ? E.minimum(B.CreateLoad(B.getInt64Ty(), Limit), RowSize)
                 : RowSize;
  };
  BasicBlock *Again = E.startBlock("chunks");
  BasicBlock *Done = E.newBlock("row.done");
  Value *Stop = nullptr;
  if (Own.HasWideVersion) {
    BasicBlock *Wide = E.newBlock("wide");
    BasicBlock *Rest = E.newBlock("rest");
    BasicBlock *Restart = E.newBlock("restart");
    Value *WideEnd = B.CreateAnd(RowSize, -uint64_t(Own.Wide));
    B.CreateCondBr(B.CreateICmpULT(E.read(Position), WideEnd), Wide, Restart);

    B.SetInsertPoint(Wide);
    enterChunk(Row, E.read(Position), Own.Wide);
    ShapeAnalysis Shapes(Body, Own.Wide);
    if (Lanes.take(Shortcut::Guards))
      Shapes.assumeGuards();
    Lanes.emit(
        B, Shapes, E.Arguments,
        ConstantInt::getTrue(FixedVectorType::get(B.getInt1Ty(), Own.Wide)),
        Restart);
    Value *Next = E.add(Position, B.getInt64(Own.Wide));
    // If no guard can fail and no work-item is left over, that is all.
    if (WideEnd == RowSize && isa<Constant>(RowSize) && Restart->hasOneUse()) {
      B.CreateCondBr(B.CreateICmpULT(Next, End()), Wide, Done);
      ReplaceInstWithInst(Again->getTerminator(), BranchInst::Create(Wide));
      Rest->eraseFromParent();
      Restart->eraseFromParent();
      return B.SetInsertPoint(Done);
    }
    B.CreateCondBr(
        B.CreateICmpULT(Next, Limit ? E.minimum(End(), WideEnd) : WideEnd),
        Wide, Rest);

    B.SetInsertPoint(Rest);
    B.CreateCondBr(B.CreateICmpULT(Next, End()), Restart, Done,
                   MDBuilder(B.getContext()).createBranchWeights(1, 7));
    B.SetInsertPoint(Restart);
    Stop = B.CreateAdd(E.read(Position), B.getInt64(Own.Wide));
  }

  BasicBlock *Narrow = E.startBlock("narrow");
  // The report is about the version that runs most chunks.
  SaveAndRestore Observed(Lanes.Observer,
                          Own.HasWideVersion ? nullptr : Lanes.Observer);
  emitNarrowChunk(Body, Own.Narrow, Row, E.read(Position));
  Value *Next = E.add(Position, B.getInt64(Own.Narrow));
  BasicBlock *More = E.newBlock("more");
  B.CreateCondBr(B.CreateICmpULT(Next, End()), More, Done);
  B.SetInsertPoint(More);
  B.CreateCondBr(Stop && Own.Narrow < Own.Wide ? B.CreateICmpULT(Next, Stop)
                                               : B.getFalse(),
                 Narrow, Again);
  B.SetInsertPoint(Done);
}

/// As after `if (lid == 0)`.
static bool leavesOneItem(const GlobalVariable &Limit) {
  return any_of(Limit.users(), [](const User *By) {
    return isa<StoreInst>(By) && isa<ConstantInt>(By->getOperand(0)) &&
           cast<ConstantInt>(By->getOperand(0))->isOne();
  });
}

void RowEmitter::emitRegion(Function &Body) {
  Value *Zero = B.getInt64(0);
  Env.set(Primitive::RowId, Zero, 1);
  Env.set(Primitive::RowId, Zero, 2);
  // All that such a region does, it does for the whole group.
  if (Split.StaysTogether && none_of(instructions(Body), hasEffect)) {
    enterChunk(Zero, Zero, 1);
    Lanes.emit(B, ShapeAnalysis(Body, 1), E.Arguments,
               ConstantInt::getTrue(FixedVectorType::get(B.getInt1Ty(), 1)));
    return;
  }
  GlobalVariable *Limit = Split.StaysTogether && !E.Code.IgnoresGroups
                              ? addRowLimit(Body, Lanes.shortcuts())
                              : nullptr;
  LanePlan Own = planRegion(Body, Plan, Lanes.target(), Lanes.shortcuts());
  if (Limit && Own.MayUseOneLane && leavesOneItem(*Limit) &&
      Lanes.take(Shortcut::ScalarRegions)) {
    Own.Narrow = 1;
    Own.HasWideVersion = false;
  }
  if (Own.Narrow == 1 && Plan.Narrow > 1)
    E.Entry.addFnAttr(marker::ScalarRegion);
  if (Plan.IsLinear)
    emitRow(Body, Own, Limit, Zero);
  else
    E.forEachRow([&](Value *Row) { emitRow(Body, Own, Limit, Row); });
  if (Lanes.Observer)
    Lanes.Observer->seeRegion(Body, Plan.Narrow,
                              Own.HasWideVersion ? Own.Wide : Own.Narrow,
                              Own.HasWideVersion);
}

} // namespace oclc
