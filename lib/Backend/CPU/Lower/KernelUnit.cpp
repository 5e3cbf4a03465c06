#include "Backend/CPU/Lower/KernelUnit.h"

#include "Backend/CPU/Analysis/LoneWaits.h"
#include "Backend/CPU/Analysis/Steps.h"
#include "Backend/CPU/Analysis/Tangles.h"
#include "Backend/CPU/Analysis/Waits.h"
#include "Backend/CPU/Lower/KnownLaunch.h"
#include "Backend/Native/Inline.h"
#include "Backend/Native/Reducible.h"
#include "Backend/Passes/Promotion.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc {

static void inferAddressSpaces(Function &F, PassRunner &Passes) {
  // The cast of a local or global variable is a constant, not an instruction.
  auto UsesGenericPointer = [](const Instruction &I) {
    return any_of(I.operands(), [](const Value *V) {
      return V->getType()->isPointerTy() &&
             V->getType()->getPointerAddressSpace() == GenericSpace;
    });
  };
  if (none_of(instructions(F), UsesGenericPointer))
    return;
  FunctionPassManager Infer;
  Infer.addPass(InferAddressSpacesPass(GenericSpace));
  Passes.run(F, Infer);
}

void simplify(Function &F, const CodeContext &Context) {
  if (Context.KeepsVariables)
    return;
  forwardConstantCopies(Verified(F));
  promoteIfLarge(Verified(F));
  // simplifycfg is quadratic in the ways into one block.
  constexpr size_t MaxBlocks = 4000;
  if (!Context.Optimizes && F.size() > MaxBlocks)
    return;
  Context.Passes.run(F, "sroa,early-cse,lower-expect,simplifycfg,dce");
  if (Context.Optimizes && makeSwitchTables(Verified(F)))
    Context.Passes.run(F, "simplifycfg");
  inferAddressSpaces(F, Context.Passes);
}

/// A lane that holds a lock could not go on while others spin.
static bool mayRunInLanes(KernelUnit &Kernel, const Waits &Found,
                          const LaunchFacts &Facts) {
  if (Found.Spinning.empty() || !Kernel.Allowed.allows(Shortcut::Lanes))
    return Found.Spinning.empty();
  LoneWait When = judgeLoneWaits(*Kernel.Body, Found.Spinning);
  if (When == LoneWait::Never ||
      (When == LoneWait::InOneRow && !Facts.HasOneRow) ||
      !Kernel.Allowed.take(Shortcut::LoneWaits))
    return false;
  Kernel.Code.Assumes.HasOneRow = When == LoneWait::InOneRow;
  return true;
}

/// The thread that is waited for may need our processor.
static void yieldNowAndThen(BasicBlock &Header) {
  IRBuilder<> B(&Header, Header.begin());
  PHINode *Before = B.CreatePHI(B.getInt8Ty(), 2);
  B.SetInsertPoint(Header.getFirstInsertionPt());
  Value *Round = B.CreateAdd(Before, B.getInt8(1));
  DominatorTree Dominators(*Header.getParent());
  for (BasicBlock *From : predecessors(&Header))
    Before->addIncoming(
        Dominators.dominates(&Header, From) ? Round : B.getInt8(0), From);
  Value *HasWrapped = B.CreateIsNull(Round);
  B.SetInsertPoint(
      SplitBlockAndInsertIfThen(HasWrapped, B.GetInsertPoint(), false));
  createStop(B, Primitive::Yield);
}

/// Whether most lanes would be empty, so that LLVM had better vectorise the
/// work-item's own loops, or lanes would take too long to compile.
static bool wantsPlainForm(KernelUnit &Kernel, const LaunchFacts &Facts) {
  constexpr uint64_t MaxItems = 2;
  constexpr uint64_t MinSteps = 1000;
  KernelCode &Code = Kernel.Code;
  if (any_of(callTree(Kernel.Body), [](Function *F) { return isTangled(*F); }))
    return true;
  if (!Code.IgnoresGroups)
    return Kernel.Info.requiredItems() != 0 &&
           Kernel.Info.requiredItems() <= MaxItems;
  Code.Assumes.HasFewItems = Facts.HasFewItems && Code.MaxSteps >= MinSteps &&
                             Kernel.Allowed.take(Shortcut::KnownLaunch);
  return Code.Assumes.HasFewItems;
}

void analyseKernel(KernelUnit &Kernel, const CodeContext &Context) {
  Function &F = *Kernel.Body;
  KernelCode &Code = Kernel.Code;
  Shortcuts &Allowed = Kernel.Allowed;
  copyStructArguments(Verified(F));
  foldGroupSize(Verified(F), Kernel.Info);
  // The library asks for all three dimensions and picks one, so what a kernel
  // uses is known only once constants are folded.
  simplify(F, Context);
  Kernel.Use = findGroupUse(F, Kernel.AsWritten);
  const LaunchFacts &Facts = Context.Facts;
  assumeArguments(Kernel, Context);
  assumeLocalSize(Kernel, Context);
  assumeImageFormats(Kernel, Context);
  if (Code.Assumes != LaunchFacts()) {
    Context.Passes.run(F, "early-cse,simplifycfg,dce");
    Kernel.Use = findGroupUse(F, Kernel.AsWritten);
  }
  separateMemory(Kernel, Facts);
  Effects Own = EffectAnalysis()(F);
  Waits Found;
  if (Own.MayPoll) {
    fixIrreducible(F, Context.Passes);
    Context.Passes.run(F, "loop-simplify");
    Found = findWaits(F);
    if (Found.Any && Facts.AreDisjoint && !findWaits(F, true).Any &&
        Allowed.take(Shortcut::DisjointBuffers)) {
      Code.Assumes.AreDisjoint = true;
      Found = {};
    }
  }

  Code.Waits = Found.Any || !Allowed.take(Shortcut::AnyOrder);
  // A fence of the work-group orders only what one thread runs.
  Code.IgnoresGroups = !Kernel.Use.Any && !usesLocalMemory(Kernel) &&
                       !Found.Any && !Own.OrdersOwnThread &&
                       Allowed.take(Shortcut::Regroup);
  // While one work-item waits, others write through its `restrict` pointers.
  bool HasRestrict = any_of(F.args(), std::mem_fn(&Argument::hasNoAliasAttr));
  if (HasRestrict && (Own.Meets || Own.Orders || Found.Any ||
                      !Allowed.take(Shortcut::Restrict)))
    dropRestrict(F);
  if (Allowed.allows(Shortcut::QuickLaunch))
    Code.MaxSteps = countSteps(F);
  if (Code.MaxSteps != UINT64_MAX)
    Allowed.take(Shortcut::QuickLaunch);
  Code.IsPlain = !mayRunInLanes(Kernel, Found, Facts) ||
                 (!Context.ForcedWidth && wantsPlainForm(Kernel, Facts)) ||
                 !Allowed.take(Shortcut::Lanes);
  if (!Code.IsPlain)
    for (BasicBlock *Header : Found.Spinning)
      yieldNowAndThen(*Header);
}

} // namespace oclc
