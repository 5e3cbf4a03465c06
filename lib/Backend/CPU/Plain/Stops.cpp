//   a; barrier; b   =>   switch (item->Place) {
//                        case 0: a; item->Place = 1; return;
//                        case 1: b; item->Kind = Returned; }
//
// No block is copied, so the code grows with the source. Variables, and values
// that live across a stop, are in the work-item's private memory.
//
// Launch::TakeTurns releases the earliest place of a sub-group first. Places
// are numbered as FlowTree orders them, and a loop with sub-group functions has
// one more on its back edge, so work-items meet exactly as lanes would.

#include "Backend/CPU/Plain/Stops.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/FlowTree.h"
#include "Backend/CPU/Analysis/Liveness.h"
#include "Backend/CPU/Analysis/Waits.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Debug/Debug.h"
#include "Backend/Native/Reducible.h"
#include "Program/Assert.h"
#include "Program/LaunchABI.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace oclc {

static std::optional<StopKind> stopKindOf(const Instruction &I) {
  switch (primitiveOf(I).value_or(Primitive::WorkDim)) {
  case Primitive::Barrier:
    return StopKind::Barrier;
  case Primitive::GroupReduce:
    return StopKind::GroupReduce;
  case Primitive::GroupScan:
    return StopKind::GroupScan;
  case Primitive::Yield:
    return StopKind::Yield;
  case Primitive::SubGroupBarrier:
    return StopKind::SubGroupBarrier;
  case Primitive::Ballot:
  case Primitive::Converge:
    return StopKind::Ballot;
  case Primitive::Shuffle:
    return StopKind::Shuffle;
  case Primitive::LaneReduce:
    return StopKind::LaneReduce;
  default:
    return std::nullopt;
  }
}

static void normalizeLoops(Function &F, PassRunner &Passes) {
  fixIrreducible(F, Passes);
  Passes.run(F, "loop-simplify");
}

/// Returns the end of a new block on the back edge of each loop.
static SmallVector<Instruction *> splitBackEdges(ArrayRef<BasicBlock *> Headers,
                                                 const LoopInfo &Loops) {
  SmallVector<BasicBlock *> Latches;
  for (BasicBlock *Header : Headers)
    Latches.push_back(Loops.getLoopFor(Header)->getLoopLatch());
  SmallVector<Instruction *> Ends;
  for (auto [Header, Latch] : zip(Headers, Latches))
    Ends.push_back(
        SplitBlockPredecessors(Header, Latch, ".again")->getTerminator());
  return Ends;
}

/// The first update of each iteration whose result is used, or null. A wait
/// such as `while (add(p, 1)) sub(p, 1);` holds nothing just before it, however
/// the loop has been rotated. Anywhere else, waiters could keep all others out.
static Instruction *findAttempt(const Loop &Around, const LoopInfo &Loops,
                                const DominatorTree &Dominators) {
  Instruction *First = nullptr;
  for (BasicBlock *Block : Around.blocks())
    if (Loops.getLoopFor(Block) == &Around &&
        Dominators.dominates(Block, Around.getLoopLatch()))
      for (Instruction &I : *Block)
        if (isa<AtomicRMWInst>(I) && !I.use_empty() &&
            (!First || Dominators.dominates(&I, First)))
          First = &I;
  return First;
}

bool addYields(Function &Kernel, PassRunner &Passes) {
  if (!EffectAnalysis()(Kernel).MayPoll)
    return false;
  normalizeLoops(Kernel, Passes);
  Waits Found = findWaits(Kernel);
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  SmallVector<Instruction *> Places;
  SmallVector<BasicBlock *> Others;
  for (BasicBlock *Header : Found.Spinning)
    if (Instruction *Attempt =
            findAttempt(*Loops.getLoopFor(Header), Loops, Dominators))
      Places.push_back(Attempt);
    else
      Others.push_back(Header);
  Places.append(splitBackEdges(Others, Loops));
  for (Instruction *End : Places) {
    IRBuilder<> B(End);
    Value *Place = B.CreatePtrAdd(createQuery(B, Primitive::GroupState),
                                  B.getInt64(offsetof(GroupState, Patience)));
    Value *Left =
        B.CreateSub(B.CreateLoad(B.getInt64Ty(), Place), B.getInt64(1));
    B.CreateStore(Left, Place);
    B.SetInsertPoint(SplitBlockAndInsertIfThen(
        B.CreateIsNeg(Left), End, false,
        MDBuilder(B.getContext()).createUnlikelyBranchWeights()));
    createStop(B, Primitive::Yield);
  }
  return !Found.Spinning.empty();
}

/// Keeps the work-items of a sub-group in the same iteration.
static void addConvergence(Function &Kernel) {
  LoopInfo Loops((DominatorTree(Kernel)));
  SetVector<BasicBlock *> Headers;
  for (const PrimitiveCall &Each : primitiveCalls(Kernel))
    if (joinsSubGroup(Each.Which))
      for (const Loop *Around = Loops.getLoopFor(Each.Call->getParent());
           Around && Headers.insert(Around->getHeader());)
        Around = Around->getParentLoop();
  for (Instruction *End : splitBackEdges(Headers.getArrayRef(), Loops)) {
    IRBuilder<> B(End);
    createStop(B, Primitive::Converge);
  }
}

namespace {
class Splitter {
public:
  explicit Splitter(Function &Kernel)
      : Kernel(Kernel), Sizes(Kernel.getDataLayout()), B(Kernel.getContext()) {}

  ItemLayout run(bool IsStepped);

private:
  Value *field(uint64_t Offset) {
    return B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Item, Offset);
  }
  uint64_t reserve(uint64_t Size, Align Alignment);
  void storeBits(Value *V, size_t Offset);
  void splitAt(CallInst &Stop, unsigned Place);
  void moveVariables();
  void saveLiveValues();

  Function &Kernel;
  const DataLayout &Sizes;
  IRBuilder<> B;
  BasicBlock *Dispatch = nullptr;
  Value *Item = nullptr;
  ItemLayout Layout = {sizeof(ItemState), Align::Of<ItemState>()};
  /// The block after each stop, from the last place to the first.
  SetVector<BasicBlock *> Continuations;
};
} // namespace

uint64_t Splitter::reserve(uint64_t Size, Align Alignment) {
  Layout.Alignment = std::max(Layout.Alignment, Alignment);
  uint64_t Start = alignTo(Layout.Size, Alignment);
  Layout.Size = Start + Size;
  return Start;
}

void Splitter::storeBits(Value *V, size_t Offset) {
  V = B.CreateBitCast(B.CreateFreeze(V),
                      B.getIntNTy(V->getType()->getScalarSizeInBits()));
  B.CreateStore(B.CreateZExt(V, B.getInt64Ty()), field(Offset));
}

static GroupValueType valueTypeOf(Type *T) {
  if (T->isIntegerTy())
    return T->isIntegerTy(32) ? GroupValueType::Int : GroupValueType::Long;
  return T->isFloatTy() ? GroupValueType::Float : GroupValueType::Double;
}

void Splitter::splitAt(CallInst &Stop, unsigned Place) {
  B.SetInsertPoint(&Stop);
  B.CreateStore(B.getInt32(Place), field(offsetof(ItemState, Place)));
  B.CreateStore(B.getInt8(uint8_t(*stopKindOf(Stop))),
                field(offsetof(ItemState, Kind)));
  if (Stop.arg_size() > 0)
    storeBits(Stop.getArgOperand(0), offsetof(ItemState, Value));
  if (Stop.arg_size() > 1)
    storeBits(Stop.getArgOperand(1), offsetof(ItemState, Operand));
  if (Stop.arg_size() > 2) {
    B.CreateStore(B.CreateTrunc(Stop.getArgOperand(2), B.getInt8Ty()),
                  field(offsetof(ItemState, Operation)));
    B.CreateStore(B.getInt8(uint8_t(valueTypeOf(Stop.getType()))),
                  field(offsetof(ItemState, Type)));
  }
  Continuations.insert(Stop.getParent()->splitBasicBlock(&Stop, "resumed"));
  B.SetInsertPoint(&Stop);
  if (!Stop.use_empty())
    Stop.replaceAllUsesWith(
        B.CreateLoad(Stop.getType(), field(offsetof(ItemState, Value))));
  Stop.eraseFromParent();
}

/// The first block runs at every start, so it gets all that needs no saving.
void Splitter::moveVariables() {
  B.SetInsertPoint(Dispatch->getTerminator());
  for (BasicBlock &Block : drop_begin(Kernel))
    for (Instruction &I : make_early_inc_range(Block)) {
      if (std::optional<Primitive> Which = primitiveOf(I);
          Which && isQuery(*Which))
        I.moveBefore(Dispatch->begin());
      auto *Variable = dyn_cast<AllocaInst>(&I);
      if (!Variable)
        continue;
      I.replaceAllUsesWith(field(
          reserve(*Variable->getAllocationSize(Sizes), Variable->getAlign())));
      I.eraseFromParent();
    }
}

/// A value is saved where it is defined. Between stops it has a variable, which
/// is promoted again.
void Splitter::saveLiveValues() {
  MapVector<Instruction *, SmallVector<BasicBlock *, 2>> Live;
  for (BasicBlock &Block : drop_begin(Kernel))
    for (Instruction &I : Block)
      forEachLiveBlock(I, [&](const BasicBlock &At) {
        if (auto *Start = const_cast<BasicBlock *>(&At);
            Continuations.contains(Start))
          Live[&I].push_back(Start);
      });
  for (auto &[I, Starts] : Live) {
    Type *T = I->getType();
    Align Alignment = std::min(Sizes.getABITypeAlign(T), Align(16));
    uint64_t Offset = reserve(Sizes.getTypeAllocSize(T), Alignment);
    AllocaInst *Variable = DemoteRegToStack(*I, false, Dispatch->begin());
    B.SetInsertPoint(*I->getInsertionPointAfterDef());
    B.CreateAlignedStore(I, field(Offset), Alignment);
    for (BasicBlock *Start : Starts) {
      B.SetInsertPoint(Start->begin());
      B.CreateStore(B.CreateAlignedLoad(T, field(Offset), Alignment), Variable);
    }
  }
}

ItemLayout Splitter::run(bool IsStepped) {
  SmallVector<CallInst *> Stops;
  FlowTree Flow(Kernel);
  for (BasicBlock *Block : Flow.order())
    for (Instruction &I : *Block)
      if (stopKindOf(I))
        Stops.push_back(cast<CallInst>(&I));

  BasicBlock *Start = &Kernel.front();
  Dispatch = BasicBlock::Create(B.getContext(), "dispatch", &Kernel, Start);
  B.SetInsertPoint(Dispatch);
  Item = createQuery(B, Primitive::ItemState);
  SwitchInst *Choice = B.CreateSwitch(
      B.CreateLoad(B.getInt32Ty(), field(offsetof(ItemState, Place))), Start);
  for (BasicBlock &Block : Kernel)
    if (isa<ReturnInst>(Block.getTerminator())) {
      B.SetInsertPoint(Block.getTerminator());
      B.CreateStore(B.getInt8(uint8_t(StopKind::Returned)),
                    field(offsetof(ItemState, Kind)));
    }
  // From the end, so that each instruction moves once.
  for (size_t Place = Stops.size(); Place > 0; --Place)
    splitAt(*Stops[Place - 1], Place);
  B.SetCurrentDebugLocation({});
  moveVariables();
  saveLiveValues();
  for (auto [Index, Next] : enumerate(reverse(Continuations))) {
    BasicBlock *Before = Next->getSinglePredecessor();
    OCLC_ASSERT(Before, "a stop has one way on");
    if (!IsStepped)
      ReplaceInstWithInst(Before->getTerminator(),
                          ReturnInst::Create(B.getContext()));
    Choice->addCase(B.getInt32(Index + 1), Next);
  }
  if (IsStepped)
    stopInCalls(*Choice);
  Layout.Size = alignTo(Layout.Size, Layout.Alignment);
  return Layout;
}

std::optional<ItemLayout> makeResumable(Function &Kernel, PassRunner &Passes,
                                        bool IsStepped) {
  if (none_of(instructions(Kernel),
              [](Instruction &I) { return stopKindOf(I).has_value(); }))
    return std::nullopt;
  normalizeLoops(Kernel, Passes);
  addConvergence(Verified(Kernel));
  // What a loop leaves behind is then saved once, at its exit.
  Passes.run(Kernel, "lcssa");
  return Splitter(Kernel).run(IsStepped);
}

void removeStops(Function &Kernel) {
  for (const PrimitiveCall &Each : primitiveCalls(Kernel)) {
    CallInst &Call = *Each.Call;
    if (!stopKindOf(Call))
      continue;
    Each.replaceWith(
        Call.arg_empty()
            ? nullptr
            : IRBuilder<>(&Call).CreateZExt(
                  Call.getArgOperand(Each.Which == Primitive::GroupScan),
                  Call.getType()));
  }
}

} // namespace oclc
