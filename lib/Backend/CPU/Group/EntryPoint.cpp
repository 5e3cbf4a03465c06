// Each row runs as
//
//   while (x < end) {
//     while (x + Wide <= size) { wide version, or break if a guard fails }
//     up to Wide work-items in the narrow, masked version
//   }
//
// so a chunk always starts at a multiple of its width, within one block of
// private memory, and work-items run in the order of their linear id.

#include "Backend/CPU/Group/EntryPoint.h"

#include "Backend/CPU/Group/Environment.h"
#include "Backend/CPU/Group/RowLimit.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

namespace {

class EntryBuilder {
public:
  EntryBuilder(Function &Entry, const KernelInfo &Kernel,
               const SplitKernel &Split, const PrivateLayout &Layout,
               const LanePlan &Plan, Vectorizer &Lanes, Align Alignment)
      : Entry(Entry), Kernel(Kernel), Split(Split), Layout(Layout), Plan(Plan),
        Lanes(Lanes),
        B(BasicBlock::Create(Entry.getContext(), "entry", &Entry)),
        Env(B, Alignment) {}

  Environment &emit();

private:
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, &Entry);
  }
  /// Falls through into a new block.
  BasicBlock *startBlock(const Twine &Name);
  AllocaInst *newCounter(Value *Start);
  Value *read(AllocaInst *Counter) {
    return B.CreateLoad(B.getInt64Ty(), Counter);
  }
  Value *add(AllocaInst *Counter, Value *Step);
  void advance(ArrayRef<AllocaInst *> Digits, ArrayRef<Value *> Limits);
  Value *minimum(Value *Left, Value *Right) {
    return B.CreateBinaryIntrinsic(Intrinsic::umin, Left, Right);
  }

  void enterGroup(ArrayRef<AllocaInst *> GroupIds);
  void emitRegions();
  void emitRows(Function &Body);
  void emitRow(Function &Body, const LanePlan &Own, GlobalVariable *Limit,
               Value *Row);
  void enterChunk(Value *Row, Value *Position, unsigned Width);
  void emitNarrowChunk(Function &Body, unsigned Width, Value *Row,
                       Value *Position);

  Function &Entry;
  const KernelInfo &Kernel;
  const SplitKernel &Split;
  const PrivateLayout &Layout;
  const LanePlan &Plan;
  Vectorizer &Lanes;
  IRBuilder<> B;
  Environment Env;
  SmallVector<Value *> Arguments;
  Value *RowSize = nullptr;
  Value *RowCount = nullptr;
};

} // namespace

BasicBlock *EntryBuilder::startBlock(const Twine &Name) {
  BasicBlock *Block = newBlock(Name);
  B.CreateBr(Block);
  B.SetInsertPoint(Block);
  return Block;
}

AllocaInst *EntryBuilder::newCounter(Value *Start) {
  AllocaInst *Counter = IRBuilder<>(&Entry.front(), Entry.front().begin())
                            .CreateAlloca(B.getInt64Ty());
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

void EntryBuilder::enterChunk(Value *Row, Value *Position, unsigned Width) {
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

void EntryBuilder::emitNarrowChunk(Function &Body, unsigned Width, Value *Row,
                                   Value *Position) {
  enterChunk(Row, Position, Width);
  Value *Count =
      B.CreateTrunc(minimum(B.CreateSub(RowSize, Position), B.getInt64(Width)),
                    B.getInt32Ty());
  Value *Counts = B.CreateVectorSplat(Width, Count);
  Value *Mask = B.CreateICmpSLT(B.CreateStepVector(Counts->getType()), Counts);
  const auto *Known = dyn_cast<ConstantInt>(RowSize);
  if (Width == 1 || (Known && Known->getZExtValue() % Width == 0))
    Mask = Constant::getAllOnesValue(Mask->getType());
  Lanes.emit(B, ShapeAnalysis(Body, Width), Arguments, Mask);
}

void EntryBuilder::emitRow(Function &Body, const LanePlan &Own,
                           GlobalVariable *Limit, Value *Row) {
  AllocaInst *Position = newCounter(B.getInt64(0));
  if (Limit)
    B.CreateStore(RowSize, Limit);
  auto End = [&] {
    return Limit ? minimum(B.CreateLoad(B.getInt64Ty(), Limit), RowSize)
                 : RowSize;
  };
  BasicBlock *Again = startBlock("chunks");
  BasicBlock *Done = newBlock("row.done");
  Value *Stop = nullptr;
  if (Own.HasWideVersion) {
    BasicBlock *Wide = newBlock("wide");
    BasicBlock *Rest = newBlock("rest");
    BasicBlock *Restart = newBlock("restart");
    Value *WideEnd = B.CreateAnd(RowSize, -uint64_t(Own.Wide));
    B.CreateCondBr(B.CreateICmpULT(read(Position), WideEnd), Wide, Restart);

    B.SetInsertPoint(Wide);
    enterChunk(Row, read(Position), Own.Wide);
    ShapeAnalysis Shapes(Body, Own.Wide);
    Shapes.assumeGuards();
    Lanes.emit(
        B, Shapes, Arguments,
        ConstantInt::getTrue(FixedVectorType::get(B.getInt1Ty(), Own.Wide)),
        Restart);
    Value *Next = add(Position, B.getInt64(Own.Wide));
    B.CreateCondBr(
        B.CreateICmpULT(Next, Limit ? minimum(End(), WideEnd) : WideEnd), Wide,
        Rest);

    B.SetInsertPoint(Rest);
    B.CreateCondBr(B.CreateICmpULT(Next, End()), Restart, Done,
                   MDBuilder(B.getContext()).createBranchWeights(1, 7));
    B.SetInsertPoint(Restart);
    Stop = B.CreateAdd(read(Position), B.getInt64(Own.Wide));
  }

  BasicBlock *Narrow = startBlock("narrow");
  // The report is about the version that runs most chunks.
  std::vector<CostNote> *Notes =
      Own.HasWideVersion ? Lanes.collectNotes(nullptr) : nullptr;
  emitNarrowChunk(Body, Own.Narrow, Row, read(Position));
  if (Notes)
    Lanes.collectNotes(Notes);
  Value *Next = add(Position, B.getInt64(Own.Narrow));
  BasicBlock *More = newBlock("more");
  B.CreateCondBr(B.CreateICmpULT(Next, End()), More, Done);
  B.SetInsertPoint(More);
  B.CreateCondBr(Stop && Own.Narrow < Own.Wide ? B.CreateICmpULT(Next, Stop)
                                               : B.getFalse(),
                 Narrow, Again);
  B.SetInsertPoint(Done);
}

void EntryBuilder::emitRows(Function &Body) {
  Value *Zero = B.getInt64(0);
  // All that such a region does, it does for the whole group.
  if (Split.StaysTogether && none_of(instructions(Body), hasEffect)) {
    Env.set(Primitive::RowId, Zero, 1);
    Env.set(Primitive::RowId, Zero, 2);
    enterChunk(Zero, Zero, 1);
    Lanes.emit(B, ShapeAnalysis(Body, 1), Arguments,
               ConstantInt::getTrue(FixedVectorType::get(B.getInt1Ty(), 1)));
    return;
  }
  GlobalVariable *Limit = Split.StaysTogether && !Kernel.Code.IgnoresGroups
                              ? addRowLimit(Body)
                              : nullptr;
  AllocaInst *Row = newCounter(Zero);
  AllocaInst *RowIds[] = {newCounter(Zero), newCounter(Zero)};
  BasicBlock *Loop = startBlock("row");
  Env.set(Primitive::RowId, read(RowIds[0]), 1);
  Env.set(Primitive::RowId, read(RowIds[1]), 2);
  LanePlan Own = planRegion(Body, Plan, Lanes.target());
  if (Own.Narrow == 1 && Plan.Narrow > 1) {
    auto Located = find_if(instructions(Body), [](Instruction &I) {
      return I.getDebugLoc() || isa<ReturnInst>(I);
    });
    Lanes.note(*Located, Cost::ScalarRegion);
    Entry.addFnAttr(marker::ScalarRegion);
  }
  emitRow(Body, Own, Limit, read(Row));
  advance(RowIds, Env.get(Primitive::LocalSize, 1));
  Value *More = B.CreateICmpULT(add(Row, B.getInt64(1)), RowCount);
  BasicBlock *Done = newBlock("rows.done");
  B.CreateCondBr(Plan.IsLinear ? B.getFalse() : More, Loop, Done);
  B.SetInsertPoint(Done);
}

void EntryBuilder::emitRegions() {
  SmallVector<BasicBlock *> Starts;
  for (size_t Index = 0; Index < Split.Regions.size(); ++Index)
    Starts.push_back(newBlock("region" + Twine(Index)));
  BasicBlock *Done = newBlock("group.done");
  B.CreateBr(Starts.front());
  for (auto [Each, Start] : zip(Split.Regions, Starts)) {
    B.SetInsertPoint(Start);
    // With one way on, nothing needs to be remembered.
    bool IsDecided =
        Each.Successors.empty() ||
        (Each.Successors.size() == 1 && !Each.MayReturn && Split.StaysTogether);
    if (Split.NextRegion)
      B.CreateStore(B.getInt32(0), Split.NextRegion);
    for (const SharedValue &Written : Each.Writes)
      B.CreateStore(PoisonValue::get(Written.Next->getValueType()),
                    Written.Next);
    emitRows(*Each.Body);
    for (const SharedValue &Written : Each.Writes)
      B.CreateStore(B.CreateLoad(Written.Next->getValueType(), Written.Next),
                    Written.Current);
    if (IsDecided) {
      B.CreateBr(Each.Successors.empty() ? Done : Starts[Each.Successors[0]]);
      continue;
    }
    SwitchInst *Choice =
        B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), Split.NextRegion), Done);
    for (unsigned Successor : Each.Successors)
      Choice->addCase(B.getInt32(Successor), Starts[Successor]);
  }
  B.SetInsertPoint(Done);
}

void EntryBuilder::enterGroup(ArrayRef<AllocaInst *> GroupIds) {
  bool IsFixed = Kernel.RequiredGroupSize[0] && Kernel.NeedsUniformGroups &&
                 !Kernel.Code.IgnoresGroups;
  Value *Sizes[3];
  for (unsigned D = 0; D < 3; ++D) {
    Value *Id = read(GroupIds[D]);
    Value *Enqueued = IsFixed ? B.getInt64(Kernel.RequiredGroupSize[D])
                              : Env.get(Primitive::EnqueuedLocalSize, D);
    Value *Before = B.CreateMul(Id, Enqueued);
    Sizes[D] =
        IsFixed
            ? Enqueued
            : minimum(Enqueued,
                      B.CreateSub(Env.get(Primitive::GlobalSize, D), Before));
    Env.set(Primitive::GroupId, Id, D);
    Env.set(Primitive::LocalSize, Sizes[D], D);
    Env.set(Primitive::GroupOrigin,
            B.CreateAdd(Env.get(Primitive::GlobalOffset, D), Before), D);
  }
  RowCount = B.CreateMul(Sizes[1], Sizes[2]);
  RowSize = Plan.IsLinear ? B.CreateMul(Sizes[0], RowCount) : Sizes[0];
}

Environment &EntryBuilder::emit() {
  for (auto [Described, Parameter] :
       zip_equal(Kernel.Arguments, Split.Regions.front().Body->args()))
    Arguments.push_back(Env.loadArgument(Described, Parameter));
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
  emitRegions();
  advance(GroupIds, Counts);
  B.CreateCondBr(B.CreateICmpULT(add(Group, B.getInt64(1)), Entry.getArg(4)),
                 Loop, Done);
  B.SetInsertPoint(Done);
  B.CreateRetVoid();
  return Env;
}

Function &buildEntryPoint(KernelInfo &Kernel, SplitKernel &Split,
                          const PrivateLayout &Layout, const LanePlan &Plan,
                          Vectorizer &Lanes) {
  SmallVector<Function *> Bodies;
  for (const Region &Each : Split.Regions)
    Bodies.push_back(Each.Body);
  Module &M = *Bodies.front()->getParent();
  SmallVector<GlobalVariable *> LocalVariables = localVariablesOf(Bodies);
  Align Alignment = Layout.alignment();
  for (const GlobalVariable *Variable : LocalVariables)
    Alignment = std::max(Alignment, Variable->getAlign().valueOrOne());

  IRBuilder<> B(M.getContext());
  Type *Pointer = B.getPtrTy();
  Function &Entry = *Function::Create(
      FunctionType::get(
          B.getVoidTy(),
          {Pointer, Pointer, Pointer, B.getInt64Ty(), B.getInt64Ty()}, false),
      GlobalValue::ExternalLinkage, Kernel.Code.Symbol, M);
  Entry.setDoesNotThrow();
  EntryBuilder Builder(Entry, Kernel, Split, Layout, Plan, Lanes, Alignment);
  Environment &Env = Builder.emit();
  Env.resolve(LocalVariables);
  for (Function *Body : Bodies)
    Body->eraseFromParent();

  Kernel.Code.FixedPrivateSize =
      Env.overhead() + (Split.NextRegion ? 0 : Layout.blockSize());
  Kernel.Code.PrivateSizePerItem =
      Split.NextRegion ? Layout.blockSize() / Plan.Wide : 0;
  return Entry;
}

} // namespace oclc
