// InstCombine does not run before vectorising. It is slow, and it turns the
// extensions and multiplications of an index into shifts and masks that hide
// the stride.

#include "Backend/CPU/Group/LaneForm.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Group/EntryPoint.h"
#include "Backend/CPU/Group/RowDimension.h"
#include "Backend/CPU/Group/SharedCode.h"
#include "Backend/CPU/Group/Slots.h"
#include "Backend/CPU/Lower/KnownLaunch.h"
#include "Backend/CPU/Prepare/Prepare.h"
#include "Backend/Native/Inline.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

/// A call runs one register at a time, and so waits out the latency of a long
/// builtin. In a small kernel that is most of the time, and copies cost little.
static void inlineLongBuiltins(Function &F) {
  constexpr size_t MaxSize = 400;
  size_t Size = F.getInstructionCount();
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && Callee->hasFnAttribute(Attribute::Hot) &&
        !isFromProgram(*Callee)) {
      Calls.push_back(Call);
      Size += Callee->getInstructionCount();
    }
  }
  for (CallInst *Call : Calls)
    if (InlineFunctionInfo Info; Size <= MaxSize)
      InlineFunction(*Call, Info);
}

static void optimizeScalarCode(Function &F, bool SplitsVectors,
                               PassRunner &Passes) {
  if (SplitsVectors)
    Passes.run(F, "scalarizer");
  Passes.run(F, "early-cse<memssa>,simplifycfg,loop-mssa(licm),adce");
}

/// Whether only local memory takes gathers or scatters, if any does.
static bool followsBuffers(const ShapeAnalysis &Shapes) {
  return none_of(instructions(Shapes.function()), [&](const Instruction &I) {
    return isIrregular(I, Shapes) && getLoadStoreAddressSpace(&I) != LocalSpace;
  });
}

/// Lanes follow the buffers, and local arrays are laid out to follow the lanes.
static void alignWithMemory(KernelUnit &Kernel, unsigned Width,
                            bool SplitsVectors, PassRunner &Passes) {
  Function &F = *Kernel.Body;
  bool HasArrays = Kernel.Info.LocalMemorySize;
  // Each change of the code resets it.
  std::optional<ShapeAnalysis> Known;
  auto Shapes = [&]() -> const ShapeAnalysis & {
    return Known ? *Known : Known.emplace(F, Width);
  };
  auto CleanUp = [&] {
    Known.reset();
    Passes.run(F, "early-cse,adce,loop-mssa(licm)");
  };
  auto Transpose = [&] {
    if (transposeLocalArrays(Verified(F), Kernel.Info, Kernel.Use.IsLinear,
                             Shapes(), Kernel.Allowed))
      CleanUp();
  };
  if (HasArrays && Kernel.Use.LocalIds[1] && followsBuffers(Shapes()))
    Transpose();
  Known.reset();
  chooseRowDimension(Verified(F), Kernel.Use, Width, Kernel.Info, Kernel.Code,
                     Kernel.Allowed);
  if (!HasArrays)
    return;
  if (splitLocalArrays(Verified(F), SplitsVectors, &Shapes(), Kernel.Allowed)) {
    if (SplitsVectors)
      Passes.run(F, "scalarizer");
    CleanUp();
  }
  Transpose();
}

/// Spares gathers and scatters. Leaves the kernel in the form that FlowTree
/// needs.
static void improveAccesses(KernelUnit &Kernel, unsigned Width,
                            bool SplitsVectors, PassRunner &Passes) {
  Function &F = *Kernel.Body;
  Shortcuts &Allowed = Kernel.Allowed;
  Kernel.Code.Counters = lowerCounters(Verified(F), Allowed);
  skipIdleUpdates(Verified(F), Allowed);
  normalizeControlFlow(F, Passes);
  if (Width == 1)
    return;
  if (flattenChoices(Verified(F), Width)) {
    Passes.run(F, "early-cse,simplifycfg");
    normalizeControlFlow(F, Passes);
  }
  alignWithMemory(Kernel, Width, SplitsVectors, Passes);
  makeAddressesRegular(F, Width, Allowed, Passes);
}

Function &prepareLibraryFunction(Function &Given, PassRunner &Passes) {
  Function &F = passVectorsAsElements(Given);
  expandMemoryIntrinsics(Verified(F));
  Passes.run(F, "expand-reductions,scalarizer,early-cse,simplifycfg,adce");
  normalizeControlFlow(F, Passes);
  return F;
}

/// Gives the kernel its own copy of the program's functions that it calls, as
/// their variables will be in its private memory. Returns them, callees first.
static SmallVector<Function *> prepareCallees(Function &Kernel,
                                              PassRunner &Passes) {
  SmallVector<Function *> Callees = copyCallees(&Kernel, isFromProgram);
  for (Function *&F : Callees) {
    // Parameters are about to change their meaning.
    for (Argument &Parameter : F->args())
      F->setAttributes(F->getAttributes().removeParamAttributes(
          F->getContext(), Parameter.getArgNo()));
    for (User *Call : F->users())
      cast<CallInst>(Call)->setAttributes({});
    F = &passVectorsAsElements(*F);
    promoteArrays(*F, Passes);
    optimizeScalarCode(*F, /*SplitsVectors=*/true, Passes);
    normalizeControlFlow(*F, Passes);
  }
  return Callees;
}

static void passOnReaches(ArrayRef<Function *> Callees) {
  for (Function *F : reverse(Callees))
    for (Argument &Parameter : F->args()) {
      uint64_t Farthest = 0;
      for (User *Call : F->users()) {
        const Value *Given = Call->getOperand(Parameter.getArgNo());
        Farthest = std::max(Farthest, isa<Argument, GlobalVariable>(Given)
                                          ? reachOf(*Given)
                                          : UnknownReach);
      }
      markReach(Parameter, Farthest);
    }
}

static void layOutPrivateMemory(Function &Kernel,
                                SmallVector<Function *> Functions,
                                bool SplitsVectors, PrivateLayout &Layout,
                                Shortcuts &Allowed, PassRunner &Passes) {
  Functions.push_back(&Kernel);
  if (none_of(Functions, [](Function *F) {
        return any_of(instructions(F), IsaPred<AllocaInst>);
      }))
    return;
  lowerPrivateMemory(Functions, Layout, Allowed);
  for (Function *&F : drop_end(Functions))
    F = takeQueriesAsParameters(*F).first;
  for (Function *F : Functions) {
    if (SplitsVectors || F != &Kernel)
      Passes.run(*F, "scalarizer");
    Passes.run(*F, "early-cse,adce,lcssa");
  }
}

void compileLaneForm(KernelUnit &Kernel, const CodeContext &Context,
                     CostObserver *Observer) {
  Function &F = *Kernel.Body;
  PassRunner &Passes = Context.Passes;
  Shortcuts &Allowed = Kernel.Allowed;
  inlineLongBuiltins(Verified(F));
  shareCopies(Verified(F));
  SmallVector<Function *> Callees = prepareCallees(F, Passes);
  if (markReaches(F, Kernel.Info,
                  Allowed.allows(Shortcut::NarrowIndices)
                      ? Context.Facts.MaxReach
                      : UnknownReach) &&
      Allowed.take(Shortcut::NarrowIndices))
    Kernel.Code.Assumes.MaxReach = Context.Facts.MaxReach;
  passOnReaches(Callees);
  unsigned Narrow =
      narrowWidth(Kernel.Info, Kernel.Use, Context.Target, Context.ForcedWidth);
  lowerPointerTests(Verified(F));
  Kernel.Use.IsLinear = needsLinearLayout(Kernel.Info, Kernel.Use, Narrow);
  lowerWorkItems(Verified(F), Kernel.Use.IsLinear, Narrow);
  foldGroupSize(Verified(F), Kernel.Info);
  promoteArrays(F, Passes);
  dropCoveredLoops(Kernel, Context);
  maskRemainders(Verified(F));
  std::optional<unsigned> VectorBits = keepsVectorsWhole(F, Context.Target);
  if (VectorBits && !Allowed.take(Shortcut::WholeVectors))
    VectorBits.reset();
  optimizeScalarCode(F, !VectorBits, Passes);
  improveAccesses(Kernel, Narrow, !VectorBits, Passes);

  LanePlan Plan = planLanes(F, Kernel.Info, Kernel.Code, Kernel.Use, VectorBits,
                            Context.Target, Context.ForcedWidth, Allowed);
  Kernel.Code.VectorWidth = Plan.Wide;
  if (Observer)
    Observer->seeKernel(F);
  // No optimisation may move what collectives become until the split.
  lowerCollectives(Verified(F));
  lowerPrintf(Verified(F));
  PrivateLayout Layout(Plan.Wide);
  layOutPrivateMemory(F, Callees, !VectorBits, Layout, Allowed, Passes);
  separateSharedCode(Verified(F));

  SplitKernel Split = splitAtBarriers(F, Layout, Allowed);
  if (Split.NextRegion)
    for (const Region &Each : Split.Regions) {
      Passes.run(*Each.Body, "mem2reg,early-cse");
      dropIdleSaves(Verified(*Each.Body));
      Passes.run(*Each.Body, "simplifycfg,adce,sink");
      normalizeControlFlow(*Each.Body, Passes);
    }
  Vectorizer Lanes(Context.Target, Allowed, Observer);
  Kernel.Entry =
      &buildEntryPoint(Kernel.Info, Kernel.Code, Split, Layout, Plan, Lanes);
  Kernel.Body = nullptr;
  Kernel.RegionCount = Split.Regions.size();
  verifyIfAsked(*Kernel.Entry);
}

} // namespace oclc
