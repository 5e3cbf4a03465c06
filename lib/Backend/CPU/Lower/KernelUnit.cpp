#include "Backend/CPU/Lower/KernelUnit.h"

#include "Backend/CPU/Analysis/LoneWaits.h"
#include "Backend/CPU/Analysis/Steps.h"
#include "Backend/CPU/Analysis/Waits.h"
#include "Backend/Native/Reducible.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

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
  Context.Passes.run(F, "sroa,early-cse,lower-expect,simplifycfg,dce");
  inferAddressSpaces(F, Context.Passes);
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
  Effects Own = EffectAnalysis()(F);
  Waits Found;
  if (Own.MayPoll) {
    fixIrreducible(F, Context.Passes);
    Context.Passes.run(F, "loop-simplify");
    Found = findWaits(F);
  }

  // A lane that holds a lock could not go on while others spin.
  Code.IsPlain = !Allowed.allows(Shortcut::Lanes);
  if (!Code.IsPlain && !Found.Spinning.empty()) {
    LoneWait When = judgeLoneWaits(F, Found.Spinning);
    Code.IsPlain =
        When == LoneWait::Never || !Allowed.take(Shortcut::LoneWaits);
    Code.NeedsOneRow = !Code.IsPlain && When == LoneWait::InOneRow;
  }
  if (!Code.IsPlain)
    Allowed.take(Shortcut::Lanes);
  Code.Waits = Found.Any || !Allowed.take(Shortcut::AnyOrder);
  // A fence of the work-group orders only what one thread runs.
  Code.IgnoresGroups = !Kernel.Use.Any && !Kernel.Info.hasLocalMemory() &&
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
}

} // namespace oclc
