// The figures are throughputs on current x86 processors, where a gather is no
// faster than its loads one by one, and costs the same under any mask.

#include "Backend/CPU/Analysis/CostModel.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Types.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace oclc {

static constexpr double ScalarOperation = 0.25;
static constexpr double VectorOperation = 0.4;
static constexpr double GatheredLane = 1.8;
static constexpr double ScatteredLane = 2.5;
/// A branch that is mispredicted now and then.
static constexpr double RandomBranch = 2;
/// A load that misses the cache now and then.
static constexpr double Stall = 4;
/// The share of lanes that stays active when they part.
static constexpr double Utilization = 0.6;

double frequencyOf(const BasicBlock &Block, const LoopInfo &Loops) {
  return 1 << 3 * std::min(Loops.getLoopDepth(&Block), 4U);
}

bool isDense(int64_t Stride, Type *T, const DataLayout &Sizes) {
  int64_t Size = Sizes.getTypeStoreSize(T);
  int64_t ElementSize = Sizes.getTypeStoreSize(T->getScalarType());
  return Stride == 0 || Stride == Size || Stride == -Size ||
         (Stride > Size && Stride % ElementSize == 0 &&
          Stride <= std::max(4 * ElementSize, 2 * Size));
}

bool isIrregular(const Instruction &I, const ShapeAnalysis &Shapes) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  // A private array is yet to be laid out by lane.
  if (!Pointer || isa<AllocaInst>(getUnderlyingObject(Pointer)))
    return false;
  Shape How = Shapes.hoped(Pointer);
  return How.isVarying() ||
         !isDense(How.stride(), getLoadStoreType(&I), I.getDataLayout());
}

bool lanesOftenPart(const BasicBlock &Block, const ShapeAnalysis &Shapes) {
  return Shapes.diverges(Block) &&
         Shapes.hoped(Block.getTerminator()->getOperand(0)).isVarying();
}

static double activeShare(const FlowNode &Node, double InParent,
                          const ShapeAnalysis &Shapes) {
  if (Node.keepsMask())
    return InParent;
  SmallVector<BasicBlock *> Deciding = {Node.Parent->Block};
  if (const Loop *Around = Node.Parent->Repeats) {
    if (&Node != Node.Parent->Children.front())
      return InParent;
    Deciding.clear();
    Around->getExitingBlocks(Deciding);
  }
  bool Parts = any_of(Deciding, [&](const BasicBlock *Block) {
    return lanesOftenPart(*Block, Shapes);
  });
  return Parts ? std::max(InParent * Utilization, 0.25) : InParent;
}

bool isUsuallyFull(const BasicBlock &Block, const ShapeAnalysis &Shapes) {
  for (const FlowNode *Node = &Shapes.flow().node(Block); Node;
       Node = Node->Parent)
    if (activeShare(*Node, 1, Shapes) < 1)
      return false;
  return true;
}

bool waitsForLoad(const Instruction &Access, const Loop &Around) {
  // With whether the way to it has crossed the back edge.
  SetVector<std::pair<const Value *, unsigned>> Sources;
  Sources.insert({getLoadStorePointerOperand(&Access), false});
  for (size_t Next = 0; Next < std::min<size_t>(Sources.size(), 100); ++Next) {
    auto [V, IsEarlier] = Sources[Next];
    const auto *I = dyn_cast<Instruction>(V);
    if (!I || !Around.contains(I))
      continue;
    if (isa<LoadInst>(I) && IsEarlier)
      return true;
    bool IsCarried = isa<PHINode>(I) && I->getParent() == Around.getHeader();
    for (const Value *Operand : I->operands())
      Sources.insert({Operand, IsEarlier || IsCarried});
  }
  return false;
}

static Cycles cyclesOf(const Instruction &I, const ShapeAnalysis &Shapes) {
  const BasicBlock &Block = *I.getParent();
  const Loop *Around = Shapes.flow().loops().getLoopFor(&Block);
  double Lanes = Shapes.width();
  if (isa<PHINode, GetElementPtrInst, CastInst, ExtractElementInst,
          InsertElementInst>(I))
    return {};
  if (isIrregular(I, Shapes)) {
    double Each = isa<LoadInst>(I) ? GatheredLane : ScatteredLane;
    bool Waits = Around && isa<LoadInst>(I) &&
                 !I.hasMetadata(marker::Private) && waitsForLoad(I, *Around);
    return {Each, Each, Waits ? Stall : 2 * ScalarOperation};
  }
  if (const Value *Pointer = getLoadStorePointerOperand(&I)) {
    // Alone, a work-item would use one word of each cache line.
    bool Skips = Around && !Around->isLoopInvariant(Pointer) &&
                 !Shapes.hoped(Pointer).isUniform();
    return {1 / Lanes, 0, Skips ? Stall : 2 * ScalarOperation};
  }
  // Of lanes that update one word by exchanging it, one succeeds at a time.
  if (Around && isa<AtomicCmpXchgInst>(I)) {
    double Attempts = Shapes.hoped(I.getOperand(0)).isUniform() ? Lanes / 2 : 2;
    return {Stall * Attempts, Stall * Attempts, Stall};
  }
  // Either way, this runs for one work-item at a time.
  const auto *Call = dyn_cast<CallInst>(&I);
  if (I.isAtomic() ||
      (Call && Call->isIndirectCall() && I.getType()->isVoidTy()))
    return {};
  if (Call && !isPure(I) && !primitiveOf(I))
    return {50 * VectorOperation / Lanes, 0, 50 * ScalarOperation};
  if (I.isTerminator())
    return {1 / Lanes, 0, lanesOftenPart(Block, Shapes) ? RandomBranch : 0};
  if (!Shapes(&I).isVarying())
    return {ScalarOperation / Lanes, 0, ScalarOperation};
  // A lone work-item waits for the latency of floating-point operations.
  return {VectorOperation / Lanes, 0,
          I.getType()->isFPOrFPVectorTy() ? 1 : ScalarOperation};
}

Cycles estimateCycles(const ShapeAnalysis &Shapes) {
  Cycles Total;
  SmallVector<std::pair<const FlowNode *, double>> Pending = {
      {&Shapes.flow().root(), 1}};
  while (!Pending.empty()) {
    auto [Node, Active] = Pending.pop_back_val();
    for (const FlowNode *Child : Node->Children)
      Pending.emplace_back(Child, activeShare(*Child, Active, Shapes));
    if (Node->Repeats)
      continue;
    double Frequency = frequencyOf(*Node->Block, Shapes.flow().loops());
    for (const Instruction &I : *Node->Block) {
      Cycles Each = cyclesOf(I, Shapes);
      Total.InLanes += Frequency * Each.InLanes;
      Total.Irregular += Frequency * Each.Irregular;
      Total.OneLane += Frequency * Active * Each.OneLane;
    }
  }
  return Total;
}

} // namespace oclc
