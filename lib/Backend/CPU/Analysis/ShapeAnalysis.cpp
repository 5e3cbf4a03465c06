// An optimistic fixed point. Shapes only ever move towards varying, and nodes
// towards Partial, so it ends.
//
// A shape speaks of the lanes that run the instruction together. Lanes in a
// loop are always in the same iteration, so a counter stays uniform even if
// they leave at different times; what leaves is then varying, through its LCSSA
// phi.

#include "Backend/CPU/Analysis/ShapeAnalysis.h"

#include "Backend/CPU/Base/Primitives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

/// The most instructions that a failed guard may throw away, outside loops.
static constexpr unsigned MaxRestartCost = 400;
/// The most instructions whose guards one access may depend on.
static constexpr unsigned MaxHopeDepth = 24;

bool hasEffect(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !isGroupVariable(*Store->getPointerOperand());
  return I.mayWriteToMemory() && !isa<FenceInst>(I);
}

ShapeAnalysis::ShapeAnalysis(Function &F, unsigned Width,
                             ArrayRef<Shape> Arguments)
    : F(F), Width(Width), Arguments(Arguments), Flow(F) {
  solve();
}

Shape ShapeAnalysis::operator()(const Value *V) const {
  if (isa<Instruction>(V))
    return Shapes.lookup(V);
  const auto *Parameter = dyn_cast<Argument>(V);
  return Parameter && !Arguments.empty() ? Arguments[Parameter->getArgNo()]
                                         : Shape::uniform();
}

Shape ShapeAnalysis::hoped(const Value *V) const {
  Shape Exact = (*this)(V);
  return Exact.isVarying() ? Hopes.lookup_or(V, Exact) : Exact;
}

bool ShapeAnalysis::diverges(const BasicBlock &Block) const {
  const auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  return Branch && Branch->isConditional() &&
         (*this)(Branch->getCondition()).isVarying();
}

Shape ShapeAnalysis::derivePhi(const PHINode &Phi) const {
  const BasicBlock &Block = *Phi.getParent();
  if (!Flow.loops().isLoopHeader(&Block) &&
      Flow.node(Block).How != Arrival::Direct &&
      (!all_equal(Phi.operand_values()) ||
       any_of(Phi.blocks(), [&](const BasicBlock *From) {
         return Flow.leavesDivergentLoop(*From, Block);
       })))
    return Shape::varying();
  Shape Result;
  for (const Value *Incoming : Phi.incoming_values())
    if (!isa<UndefValue>(Incoming))
      Result = Result.join((*this)(Incoming));
  return Result.isUnknown() ? Shape::uniform() : Result;
}

Shape ShapeAnalysis::deriveCall(const CallInst &Call) const {
  bool InChunk = Width != WholeGroup;
  auto IsUniform = [&](const Value *V) { return (*this)(V).isUniform(); };
  std::optional<Primitive> Which = primitiveOf(Call);
  bool IsRepeatable =
      InChunk ? Call.onlyReadsMemory() : Call.doesNotAccessMemory();
  if (!Which)
    return IsRepeatable && all_of(Call.args(), IsUniform) ? Shape::uniform()
                                                          : Shape::varying();
  if (Which == Primitive::Shuffle && InChunk && any_of(Call.args(), IsUniform))
    return Shape::uniform();
  switch (spreadOf(*Which)) {
  case Spread::Group:
    return Shape::uniform();
  case Spread::Chunk:
    return InChunk ? Shape::uniform() : Shape::varying();
  case Spread::Consecutive:
    return InChunk ? Shape::strided(Width > 1) : Shape::varying();
  case Spread::Item:
    return Shape::varying();
  }
}

Shape ShapeAnalysis::derive(const Instruction &I) const {
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return derivePhi(*Phi);
  if (isPure(I)) {
    Shape Exact = exactShape(I, *this);
    return Exact.isVarying() && Assumed.contains(&I)
               ? guardedShape(I, *this, Width)
               : Exact;
  }
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return deriveCall(*Call);
  if (Width == 1 && isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
      all_of(I.operands(),
             [&](const Value *V) { return (*this)(V).isUniform(); }))
    return Shape::uniform();
  const auto *Load = dyn_cast<LoadInst>(&I);
  // Chunks run at different times, between which another group may write.
  if (!Load || Load->hasMetadata(marker::Unstable) ||
      (Width == WholeGroup && !Load->isSimple()))
    return Shape::varying();
  if (const MDNode *Stride = Load->getMetadata(marker::Stride);
      Stride && Width > 1)
    return Shape::strided(
        mdconst::extract<ConstantInt>(Stride->getOperand(0))->getSExtValue());
  return (*this)(Load->getPointerOperand()).isUniform() ? Shape::uniform()
                                                        : Shape::varying();
}

void ShapeAnalysis::solve() {
  Shapes.clear();
  auto Diverges = [&](const BasicBlock &Block) { return diverges(Block); };
  Flow.classify(Diverges);
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const BasicBlock *Block : Flow.order())
      for (const Instruction &I : *Block) {
        Shape Old = Shapes.lookup(&I);
        if (I.getType()->isVoidTy() || Old.isVarying())
          continue;
        Shape New = Old.join(derive(I));
        Shapes[&I] = New;
        Changed |= New != Old;
      }
    Changed |= Flow.classify(Diverges);
  }
  if (Width != WholeGroup)
    findHopes();
}

void ShapeAnalysis::findHopes() {
  Hopes.clear();
  DenseMap<const Value *, unsigned> Depths;
  auto Hoped = [&](const Value *V) { return hoped(V); };
  for (const BasicBlock *Block : Flow.order())
    for (const Instruction &I : *Block) {
      if (!isPure(I) || !(*this)(&I).isVarying())
        continue;
      Shape Hope = exactShape(I, Hoped);
      // Lane 0 is computed before the guards are tested, so it must not trap.
      if (!Hope.isVarying() && !isSafeToSpeculativelyExecute(&I) &&
          !(I.isIntDivRem() && I.getType()->isIntegerTy()))
        continue;
      if (Hope.isVarying())
        Hope = guardedShape(I, Hoped, Width);
      if (Hope.isVarying())
        continue;
      unsigned Depth = 0;
      for (const Value *Operand : I.operands())
        Depth = std::max(Depth, Depths.lookup(Operand) + 1);
      if (Depth <= MaxHopeDepth) {
        Hopes[&I] = Hope;
        Depths[&I] = Depth;
      }
    }
}

/// In a loop, a guard is only worth a restart if it fails at borders alone.
/// One that follows the counter would fail in some iteration of every chunk.
static bool isLikelyInAllIterations(const Instruction &I, const Loop &Around,
                                    ShapeOf Hoped) {
  if (isa<CastInst, SelectInst>(I))
    return true;
  const auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!isa<MinMaxIntrinsic>(I) && (!Compare || Compare->isEquality()))
    return false;
  return all_of(I.operands(), [&](const Value *Operand) {
    return !Hoped(Operand).isUniform() || Around.isLoopInvariant(Operand);
  });
}

bool ShapeAnalysis::assumeExpression(
    const Value &Root, const DenseSet<const Value *> &Restartable) {
  if (!Hopes.contains(&Root) || Assumed.contains(&Root))
    return false;
  auto Hoped = [&](const Value *V) { return hoped(V); };
  SmallSetVector<const Value *, 8> Expression;
  Expression.insert(&Root);
  SmallVector<const Value *> Guarded;
  for (size_t Next = 0; Next < Expression.size(); ++Next) {
    const auto &I = *cast<Instruction>(Expression[Next]);
    if (exactShape(I, Hoped).isVarying()) {
      const Loop *Around = Flow.loops().getLoopFor(I.getParent());
      if (!Restartable.contains(&I) ||
          (Around && !isLikelyInAllIterations(I, *Around, Hoped)))
        return false;
      Guarded.push_back(&I);
    }
    for (const Value *Operand : shapeOperands(I, Hoped))
      if (Hopes.contains(Operand))
        Expression.insert(Operand);
  }
  Assumed.insert_range(Guarded);
  return true;
}

/// Collects the instructions before which a chunk has had no effect and done
/// little. \p Cost is what it has done before \p Node, and the result after.
static unsigned findRestartable(const FlowNode &Node, unsigned Cost,
                                DenseSet<const Value *> &Found) {
  auto HasEffect = [](const BasicBlock *Block) {
    return any_of(*Block, hasEffect);
  };
  if (Cost >= MaxRestartCost ||
      (Node.Repeats && any_of(Node.Repeats->blocks(), HasEffect)))
    return MaxRestartCost;
  if (!Node.Repeats)
    for (const Instruction &I : *Node.Block) {
      if (hasEffect(I) || ++Cost >= MaxRestartCost)
        return MaxRestartCost;
      Found.insert(&I);
    }
  unsigned Most = Cost;
  for (const FlowNode *Child : Node.Children) {
    // Of two sides of a uniform branch only one runs.
    bool IsAlternative = !Node.Repeats && Child->How == Arrival::Direct &&
                         Child->Block->getSinglePredecessor() == Node.Block;
    Most = std::max(
        Most, findRestartable(*Child, IsAlternative ? Cost : Most, Found));
    // A whole loop is too much to throw away.
    if (Node.Repeats && Node.Repeats->isOutermost())
      return MaxRestartCost;
  }
  return Most;
}

void ShapeAnalysis::assumeGuards() {
  DenseSet<const Value *> Restartable;
  findRestartable(Flow.root(), 0, Restartable);
  // One assumption can make a phi regular, and so allow the next.
  for (unsigned Round = 0; Round < 3; ++Round) {
    bool Changed = false;
    for (const BasicBlock *Block : Flow.order())
      for (const Instruction &I : *Block) {
        const Value *Root = getLoadStorePointerOperand(&I);
        const Loop *Around = Flow.loops().getLoopFor(Block);
        if (I.isIntDivRem())
          Root = &I;
        else if (I.isTerminator() && diverges(*Block) &&
                 !(Around && Around->isLoopExiting(Block)))
          Root = I.getOperand(0);
        Changed |= Root && assumeExpression(*Root, Restartable);
        // A loop whose bounds are regular keeps its counter so.
        if (Around && isa<PHINode, ICmpInst>(I) && (*this)(&I).isVarying())
          for (const Value *Operand : I.operands())
            if (Around->isLoopInvariant(Operand))
              Changed |= assumeExpression(*Operand, Restartable);
      }
    if (!Changed)
      return;
    solve();
  }
}

} // namespace oclc
