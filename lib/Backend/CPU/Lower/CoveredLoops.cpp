// A loop that strides by the whole range runs at most once if the range covers
// its limit. DPC++ puts one around each kernel whose range it has rounded up.
//
//   for (i = id; i < n; i += global_size) body   =>   if (id < n) body
//
// The first iteration is followed with all such comparisons false. If it then
// cannot come back to the header, there is no second.

#include "Backend/CPU/Lower/KnownLaunch.h"

#include "Backend/CPU/Analysis/LoopAnalyses.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {
namespace {

/// Ids, sizes and limits are below 2^30, so that neither the sum of two nor a
/// cast between 32 and 64 bits changes a value.
class FirstIteration {
public:
  FirstIteration(KernelUnit &Kernel, const LaunchFacts &Facts, Loop &Around)
      : Kernel(Kernel), Facts(Facts), Around(Around),
        Assumes(Kernel.Code.Assumes) {}

  bool mayRepeat(const LoopInfo &Loops);
  /// The kernel's assumptions, with those that mayRepeat() has made.
  const LaunchFacts &assumptions() const { return Assumes; }

private:
  Value *sourceOf(Value *V) const;
  std::optional<unsigned> timesGroupSize(Value *V, Primitive Which) const;
  std::optional<unsigned> dimensionOfStep(Value *V) const;
  bool isId(Value *V) const;
  bool assumeCovered(Value *Limit, unsigned Dimension);
  Constant *compare(const ICmpInst &Test);
  Constant *constantOf(Value *V) const;
  Constant *evaluate(Instruction &I, const LoopInfo &Loops);

  KernelUnit &Kernel;
  const LaunchFacts &Facts;
  Loop &Around;
  LaunchFacts Assumes;
  DenseMap<const Value *, Constant *> Known;
  DenseSet<std::pair<const BasicBlock *, const BasicBlock *>> Taken;
};

} // namespace

Value *FirstIteration::sourceOf(Value *V) const {
  if (V->getType()->getScalarSizeInBits() < 32)
    return V;
  if (isa<TruncInst, SExtInst, ZExtInst>(V))
    return sourceOf(cast<CastInst>(V)->getOperand(0));
  auto *Phi = dyn_cast<PHINode>(V);
  return Phi && Phi->getParent() == Around.getHeader()
             ? sourceOf(
                   Phi->getIncomingValueForBlock(Around.getLoopPreheader()))
             : V;
}

static unsigned dimensionOf(Value *Query) {
  return PrimitiveCall{cast<CallInst>(Query)}.dimension();
}

/// The dimension in which \p V is the local size times \p Which.
std::optional<unsigned> FirstIteration::timesGroupSize(Value *V,
                                                       Primitive Which) const {
  Value *Query = nullptr;
  uint64_t Factor = 0;
  if (!match(V, m_c_Mul(m_Value(Query), m_ConstantInt(Factor))) ||
      primitiveOf(*sourceOf(Query)) != Which)
    return std::nullopt;
  unsigned Dimension = dimensionOf(sourceOf(Query));
  bool IsSize = Kernel.Info.NeedsUniformGroups && Factor != 0 &&
                Factor == Kernel.Info.RequiredGroupSize[Dimension];
  return IsSize ? std::optional(Dimension) : std::nullopt;
}

std::optional<unsigned> FirstIteration::dimensionOfStep(Value *V) const {
  V = sourceOf(V);
  return primitiveOf(*V) == Primitive::GlobalSize
             ? dimensionOf(V)
             : timesGroupSize(V, Primitive::NumGroups);
}

bool FirstIteration::isId(Value *V) const {
  Value *Left = nullptr, *Right = nullptr;
  auto IsOrigin = [&](Value *Term) {
    return primitiveOf(*Term) == Primitive::GroupOrigin ||
           timesGroupSize(Term, Primitive::GroupId);
  };
  auto IsLocalId = [](Value *Term) {
    return primitiveOf(*Term) == Primitive::Position ||
           primitiveOf(*Term) == Primitive::RowId;
  };
  if (!match(sourceOf(V), m_Add(m_Value(Left), m_Value(Right))))
    return false;
  Left = sourceOf(Left);
  Right = sourceOf(Right);
  return (IsOrigin(Left) && IsLocalId(Right)) ||
         (IsOrigin(Right) && IsLocalId(Left));
}

bool FirstIteration::assumeCovered(Value *Limit, unsigned Dimension) {
  for (auto [Number, Offset] : argumentNumbers(Kernel)) {
    unsigned Bytes = Number->getType()->getIntegerBitWidth() / 8;
    if (Number != Limit || (Bytes != 4 && Bytes != 8) || Offset % Bytes != 0 ||
        Offset / 4 >= 64)
      continue;
    uint64_t Low = 1ULL << Offset / 4;
    uint32_t Wide = uint32_t(Bytes == 8) << Offset / 8;
    if (!(Facts.Covered[Dimension] & Low) || (Wide & ~Facts.WideInts))
      return false;
    Assumes.Covered[Dimension] |= Low;
    Assumes.WideInts |= Wide;
    return true;
  }
  return false;
}

/// Null unless \p Test asks whether an id plus a step is below a covered limit.
Constant *FirstIteration::compare(const ICmpInst &Test) {
  for (unsigned Side : {0, 1}) {
    CmpInst::Predicate Order =
        Side == 0 ? Test.getPredicate() : Test.getSwappedPredicate();
    auto *Sum = dyn_cast<AddOperator>(sourceOf(Test.getOperand(Side)));
    if (!Sum || (!ICmpInst::isLT(Order) && !ICmpInst::isGE(Order)))
      continue;
    for (unsigned Id : {0, 1})
      if (std::optional<unsigned> Dimension =
              dimensionOfStep(Sum->getOperand(1 - Id));
          Dimension && isId(Sum->getOperand(Id)) &&
          assumeCovered(sourceOf(Test.getOperand(1 - Side)), *Dimension))
        return ConstantInt::getBool(Test.getType(), ICmpInst::isGE(Order));
  }
  return nullptr;
}

Constant *FirstIteration::constantOf(Value *V) const {
  return isa<ConstantInt>(V) ? cast<Constant>(V) : Known.lookup(V);
}

Constant *FirstIteration::evaluate(Instruction &I, const LoopInfo &Loops) {
  if (!I.getType()->isIntegerTy())
    return nullptr;
  SmallVector<Constant *> Inputs;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      if (Taken.contains({From, I.getParent()}))
        Inputs.push_back(constantOf(Incoming));
    return !Loops.isLoopHeader(I.getParent()) && all_equal(Inputs)
               ? Inputs.front()
               : nullptr;
  }
  if (const auto *Test = dyn_cast<ICmpInst>(&I))
    if (Constant *Result = compare(*Test))
      return Result;
  if (!isa<ICmpInst, SelectInst, CastInst, BinaryOperator>(I))
    return nullptr;
  for (Value *Operand : I.operands())
    Inputs.push_back(constantOf(Operand));
  if (isa<SelectInst>(I) && Inputs[0])
    return Inputs[Inputs[0]->isZeroValue() ? 2 : 1];
  return is_contained(Inputs, nullptr)
             ? nullptr
             : dyn_cast_or_null<ConstantInt>(
                   ConstantFoldInstOperands(&I, Inputs, I.getDataLayout()));
}

bool FirstIteration::mayRepeat(const LoopInfo &Loops) {
  LoopBlocksRPO Blocks(&Around);
  Blocks.perform(&Loops);
  if (containsIrreducibleCFG<const BasicBlock *>(Blocks, Loops))
    return true;
  Taken.insert({Around.getLoopPreheader(), Around.getHeader()});
  for (BasicBlock *Block : Blocks) {
    if (none_of(predecessors(Block), [&](const BasicBlock *From) {
          return Taken.contains({From, Block});
        }))
      continue;
    for (Instruction &I : *Block)
      if (Constant *Result = evaluate(I, Loops))
        Known[&I] = Result;
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    Constant *Way = Branch && Branch->isConditional()
                        ? constantOf(Branch->getCondition())
                        : nullptr;
    for (auto [Index, To] : enumerate(successors(Block)))
      if (!Way || Index == size_t(Way->isZeroValue()))
        Taken.insert({Block, To});
  }
  return Taken.contains({Around.getLoopLatch(), Around.getHeader()});
}

static bool asksForRange(Function &F) {
  return any_of(primitiveCalls(F), [](const PrimitiveCall &Each) {
    return Each.Which == Primitive::GlobalSize ||
           Each.Which == Primitive::NumGroups;
  });
}

void dropCoveredLoops(KernelUnit &Kernel, const CodeContext &Context) {
  Function &F = *Kernel.Body;
  if (Context.Facts.Covered == LaunchFacts().Covered ||
      !Kernel.Allowed.allows(Shortcut::KnownLaunch) || !asksForRange(F))
    return;
  Context.Passes.run(F, "loop-simplify,lcssa");
  LoopAnalyses A(F);
  // Loops over two or three dimensions are nested.
  for (Loop *Around : A.Loops.getLoopsInPreorder()) {
    constexpr unsigned MaxDepth = 3;
    FirstIteration First(Kernel, Context.Facts, *Around);
    if (Around->getLoopDepth() > MaxDepth || !Around->isLoopSimplifyForm() ||
        First.mayRepeat(A.Loops))
      continue;
    Kernel.Allowed.take(Shortcut::KnownLaunch);
    Kernel.Code.Assumes = First.assumptions();
    breakLoopBackedge(Around, A.Dominators, A.Evolution, A.Loops, nullptr);
  }
}

} // namespace oclc
