//   for (;;) {
//     steer through Width iterations, and stop if the loop ends among them
//     run those in lanes
//     fold their terms into the sums
//   }

#include "Backend/CPU/Loops/Chunks.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/CPU/Loops/Independence.h"
#include "Backend/CPU/Loops/Steering.h"
#include "Backend/CPU/Loops/Sums.h"
#include "Backend/CPU/Prepare/Prepare.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

namespace {
class ChunkBuilder {
public:
  ChunkBuilder(Iteration &Each, ChunkOptions Options,
               const CodeContext &Context, Shortcuts &Allowed)
      : Each(Each), Options(Options), Context(Context), Allowed(Allowed),
        B(Each.Body->getContext()) {}

  bool build(Function &Chunks);

private:
  void steer(Steering &Ahead);
  void keepOnlyTerms();
  bool pays(const ShapeAnalysis &Lanes, size_t SteeringSize) const;
  void emitChunk(const ShapeAnalysis &Lanes);
  BasicBlock *emitReturn(ArrayRef<Value *> Carried, bool GoesOn);

  Iteration &Each;
  const ChunkOptions Options;
  const CodeContext &Context;
  Shortcuts &Allowed;
  IRBuilder<> B;
  std::vector<Sum> Sums;
  size_t TermCount = 0;
  BasicBlock *Header = nullptr;
  /// The iteration's arguments for the lanes of a chunk, and for the next one.
  SmallVector<Value *> Arguments, After;
  SmallVector<Shape> Shapes;
  Value *GoesOn = nullptr;
};
} // namespace

BasicBlock *ChunkBuilder::emitReturn(ArrayRef<Value *> Carried, bool GoesOn) {
  IRBuilder<> End(BasicBlock::Create(B.getContext(), "", Header->getParent()));
  SmallVector<Value *> Results(Carried.take_front(Each.CarriedCount));
  Results.push_back(B.getInt1(GoesOn));
  return End.CreateAggregateRet(Results.data(), Results.size())->getParent();
}

void ChunkBuilder::steer(Steering &Ahead) {
  SmallVector<SmallVector<Value *>> Lanes;
  After = Arguments;
  Value *AllRun = GoesOn = B.getTrue();
  while (Lanes.size() < Options.Width) {
    Lanes.push_back(After);
    AllRun = B.CreateLogicalAnd(AllRun, GoesOn);
    GoesOn = Ahead.advance(B, After);
  }
  if (!Options.MayFinish)
    AllRun = B.CreateLogicalAnd(AllRun, GoesOn);
  auto *Run = BasicBlock::Create(B.getContext(), "chunk", Header->getParent());
  B.CreateCondBr(AllRun, Run, emitReturn(Arguments, true));
  B.SetInsertPoint(Run);

  Shapes.assign(Arguments.size(), Shape::uniform());
  for (unsigned Index : Ahead.countFromFirstLane()) {
    Value *&Wide = Arguments[Index];
    Wide =
        PoisonValue::get(FixedVectorType::get(Wide->getType(), Lanes.size()));
    for (auto [Lane, Values] : enumerate(Lanes))
      Wide = B.CreateInsertElement(Wide, Values[Index], Lane);
    Shapes[Index] = Shape::varying();
  }
}

void ChunkBuilder::keepOnlyTerms() {
  SmallVector<Value *> Terms;
  for (Sum &One : Sums)
    One.separateTerms(Terms);
  TermCount = Terms.size();
  Each.returnInstead(Terms);
  Context.Passes.run(*Each.Body, "adce,instsimplify,early-cse");
  normalizeControlFlow(*Each.Body, Context.Passes);
  makeAddressesRegular(*Each.Body, Options.Width, Allowed, Context.Passes);
}

/// The operations of an inner loop's sum wait for each other, which lanes hide.
static double innerWaits(const ShapeAnalysis &Lanes) {
  constexpr double Latency = 3;
  double Cycles = 0;
  const LoopInfo &Loops = Lanes.flow().loops();
  for (const Loop *Inner : Loops.getLoopsInPreorder())
    if (any_of(Inner->getHeader()->phis(), [](const PHINode &Phi) {
          return Phi.getType()->isFloatingPointTy();
        }))
      Cycles += Latency * frequencyOf(*Inner->getHeader(), Loops);
  return Cycles;
}

bool ChunkBuilder::pays(const ShapeAnalysis &Lanes, size_t SteeringSize) const {
  double Wait = 0;
  double OrderedWait = 0;
  for (const Sum &One : Sums) {
    Wait = std::max(Wait, One.latency());
    if (!One.isAssociative())
      OrderedWait = std::max(OrderedWait, One.latency());
  }
  Cycles Estimate = estimateCycles(Lanes);
  double Serial = 0.4 * TermCount + 0.25 * SteeringSize;
  return std::max(Estimate.InLanes + Serial, OrderedWait) <
         0.75 * std::max(Estimate.OneLane + innerWaits(Lanes), Wait);
}

void ChunkBuilder::emitChunk(const ShapeAnalysis &Lanes) {
  Value *Wide = Vectorizer(Context.Target, Allowed)
                    .emit(B, Lanes, Arguments,
                          ConstantInt::getTrue(FixedVectorType::get(
                              B.getInt1Ty(), Options.Width)));
  SmallVector<Value *> Terms;
  while (Terms.size() < TermCount)
    Terms.push_back(B.CreateExtractValue(Wide, Terms.size()));
  for (const Sum &One : Sums)
    After[One.Index] = One.emit(B, After[One.Index], Terms);
  for (auto [Phi, Next] : zip(Header->phis(), After))
    Phi.addIncoming(Next, B.GetInsertBlock());
  B.CreateCondBr(GoesOn, Header, emitReturn(After, false));
  for (const PrimitiveCall &Query : primitiveCalls(*Header->getParent()))
    if (Query.Which == Primitive::Position)
      Query.replaceWith(B.getInt64(0));
}

bool ChunkBuilder::build(Function &Chunks) {
  SmallVector<unsigned> Others;
  for (unsigned Index = 0; Index < Each.CarriedCount; ++Index)
    if (std::optional<Sum> Found = Sum::find(Each, Index))
      Sums.push_back(std::move(*Found));
    else
      Others.push_back(Index);
  std::optional<Steering> Ahead = Steering::find(Each, Others);
  if (!Ahead)
    return false;

  auto *Entry = BasicBlock::Create(B.getContext(), "", &Chunks);
  Header = BasicBlock::Create(B.getContext(), "chunks", &Chunks);
  BranchInst::Create(Header, Entry);
  B.SetInsertPoint(Header);
  append_range(Arguments, make_pointer_range(Chunks.args()));
  for (Value *&Carried :
       MutableArrayRef(Arguments).take_front(Each.CarriedCount)) {
    PHINode *Phi = B.CreatePHI(Carried->getType(), 2);
    Phi->addIncoming(std::exchange(Carried, Phi), Entry);
  }
  steer(*Ahead);
  keepOnlyTerms();
  ShapeAnalysis Lanes(*Each.Body, Options.Width, Shapes);
  if (!areIndependent(Each, Lanes, Options.AreDisjoint) ||
      (!Context.ForcedWidth && !pays(Lanes, Ahead->size())))
    return false;
  emitChunk(Lanes);
  return true;
}

Function *buildChunks(Iteration &Each, ChunkOptions Options,
                      const CodeContext &Context, Shortcuts &Allowed) {
  Function *Chunks = Function::Create(Each.Body->getFunctionType(),
                                      GlobalValue::InternalLinkage, "chunks",
                                      Each.Body->getParent());
  if (ChunkBuilder(Each, Options, Context, Allowed).build(*Chunks))
    return Chunks;
  Chunks->eraseFromParent();
  return nullptr;
}

} // namespace oclc
