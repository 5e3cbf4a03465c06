#include "Backend/CPU/Loops/LoopLanes.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Analysis/LoopAnalyses.h"
#include "Backend/CPU/Analysis/Strides.h"
#include "Backend/CPU/Analysis/Tangles.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/CPU/Loops/Chunks.h"
#include "Backend/CPU/Prepare/Prepare.h"
#include "Backend/CPU/Vectorize/VectorCode.h"
#include "Backend/Native/Inline.h"
#include "Backend/Native/LargeFunctions.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace oclc {

namespace {
struct Replacement {
  BasicBlock *Before, *Header, *Latch, *Exit;
  Function *Chunks;
  SmallVector<WeakTrackingVH> Inputs;
  bool MayFinish;
  /// The chunks leave the loop nothing.
  bool Finishes;
};
} // namespace

/// LLVM's own vectoriser does better with these: it has lanes of bytes, and
/// keeps a sum in a vector.
static bool isSimple(const Loop &Around, ScalarEvolution &Evolution) {
  return Around.getNumBlocks() == 1 &&
         Evolution.hasLoopInvariantBackedgeTakenCount(&Around) &&
         all_of(*Around.getHeader(), [](const Instruction &I) {
           bool IsOrdered = isa<PHINode>(I) &&
                            I.getType()->isFloatingPointTy() &&
                            !I.hasAllowReassoc();
           return !I.getType()->isVectorTy() && !IsOrdered &&
                  (!isa<CallInst>(I) || isPure(I));
         });
}

/// The header's phi that takes \p V from the latch, or null.
static PHINode *carrierOf(const Value *V, BasicBlock &Header,
                          const BasicBlock &Latch) {
  for (PHINode &Phi : Header.phis())
    if (Phi.getIncomingValueForBlock(&Latch) == V)
      return &Phi;
  return nullptr;
}

static std::optional<Replacement> planLoop(const Loop &Around, LoopAnalyses &A,
                                           bool AreDisjoint, Shortcuts &Allowed,
                                           const CodeContext &Context) {
  unsigned Width = narrowWidth({}, {}, Context.Target, Context.ForcedWidth);
  if (unsigned Most = A.Evolution.getSmallConstantMaxTripCount(&Around))
    Width = Most < 8 ? 1 : std::min(Width, bit_floor(Most));
  if (Width < 4 || (isSimple(Around, A.Evolution) && !Context.ForcedWidth))
    return std::nullopt;
  std::unique_ptr<Iteration> Each = Iteration::copy(Around, Context.Passes);
  if (!Each)
    return std::nullopt;
  Replacement Plan = {Around.getLoopPreheader(), Around.getHeader(),
                      Around.getLoopLatch(), Around.getExitBlock()};
  Plan.MayFinish = all_of(Plan.Exit->phis(), [&](const PHINode &Phi) {
    return Around.isLoopInvariant(Phi.getOperand(0)) ||
           carrierOf(Phi.getOperand(0), *Plan.Header, *Plan.Latch);
  });
  Plan.Finishes =
      Plan.MayFinish &&
      A.Evolution.getSmallConstantTripMultiple(&Around) % Width == 0;
  append_range(Plan.Inputs, drop_begin(Each->Sources, Each->CarriedCount));
  Plan.Chunks = buildChunks(*Each, {Width, AreDisjoint, Plan.MayFinish},
                            Context, Allowed);
  return Plan.Chunks ? std::optional(std::move(Plan)) : std::nullopt;
}

static void callChunks(const Replacement &Plan) {
  Instruction *Jump = Plan.Before->getTerminator();
  IRBuilder<> B(Jump);
  if (DISubprogram *Scope = Plan.Before->getParent()->getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(B.getContext(), 0, 0, Scope));
  SmallVector<Value *> Arguments;
  for (PHINode &Phi : Plan.Header->phis())
    appendElements(B, Phi.getIncomingValueForBlock(Plan.Before), Arguments);
  append_range(Arguments, Plan.Inputs);
  Value *State = B.CreateCall(Plan.Chunks, Arguments);
  unsigned Field = 0;
  auto Next = [&](unsigned) { return B.CreateExtractValue(State, Field++); };
  for (PHINode &Phi : Plan.Header->phis())
    Phi.setIncomingValueForBlock(Plan.Before, assemble(B, Phi.getType(), Next));
  if (!Plan.MayFinish)
    return;
  B.CreateCondBr(Plan.Finishes ? B.getFalse() : Next(0), Plan.Header,
                 Plan.Exit);
  Jump->eraseFromParent();
  for (PHINode &Phi : Plan.Exit->phis()) {
    Value *Last = Phi.getOperand(0);
    PHINode *Carrier = carrierOf(Last, *Plan.Header, *Plan.Latch);
    Phi.addIncoming(Carrier ? Carrier->getIncomingValueForBlock(Plan.Before)
                            : Last,
                    Plan.Before);
  }
}

/// Returns whether any loop of \p F got lanes.
static bool treatFunction(Function &F, bool AreDisjoint, Shortcuts &Allowed,
                          const CodeContext &Context) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  if (BackEdges.empty() || hasManyBlocks(F) || isTangled(F))
    return false;
  promoteArrays(F, Context.Passes);
  splitLocalArrays(Verified(F), /*SplitsVectors=*/false, nullptr, Allowed);
  Context.Passes.run(F, "early-cse<memssa>,loop-mssa(licm),"
                        "simplifycfg,loop-simplify,lcssa");
  // All loops are planned before any changes, the outer ones first.
  SmallVector<Replacement> Plans;
  {
    LoopAnalyses A(F);
    SmallVector<const Loop *> Pending(A.Loops.begin(), A.Loops.end());
    while (!Pending.empty()) {
      const Loop &Around = *Pending.pop_back_val();
      if (auto Plan = planLoop(Around, A, AreDisjoint, Allowed, Context))
        Plans.push_back(std::move(*Plan));
      else
        append_range(Pending, Around.getSubLoops());
    }
  }
  for (const Replacement &Plan : Plans) {
    callChunks(Plan);
    Plan.Chunks->addFnAttrs(
        AttrBuilder(F.getContext(), F.getAttributes().getFnAttrs())
            .removeAttribute(Attribute::Memory));
    Plan.Chunks->addFnAttr(marker::Chunks);
    optimizeVectorCode(Verified(*Plan.Chunks), Context.Target, Context.Passes);
  }
  verifyIfAsked(F);
  return !Plans.empty();
}

void putLoopsInLanes(KernelUnit &Kernel, const CodeContext &Context) {
  Shortcuts &Allowed = Kernel.Allowed;
  if (!Allowed.allows(Shortcut::LoopLanes))
    return;
  // A form assumes the reach of its buffers only if it has a use for that, and
  // a form to fall back on.
  Function &F = *Kernel.Body;
  AttributeList Before = F.getAttributes();
  uint64_t Reach =
      Allowed.allows(Shortcut::Lanes) && Allowed.allows(Shortcut::NarrowIndices)
          ? Context.Facts.MaxReach
          : UnknownReach;
  bool TakesReach = markReaches(F, Kernel.Info, Reach);
  SmallVector<Function *> Functions = callTree(&F);
  for (Function *Each : reverse(Functions))
    if ((Each == &F || isFromProgram(*Each)) &&
        treatFunction(*Each, Each == &F && Kernel.Code.Assumes.AreDisjoint,
                      Allowed, Context)) {
      Allowed.take(Shortcut::LoopLanes);
      if (Each == &F && TakesReach && Allowed.take(Shortcut::NarrowIndices))
        Kernel.Code.Assumes.MaxReach = Reach;
    }
  F.setAttributes(Before);
}

} // namespace oclc
