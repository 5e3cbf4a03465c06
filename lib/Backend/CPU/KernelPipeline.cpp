// InstCombine does not run before vectorising. It is slow, and it turns the
// extensions and multiplications of an index into shifts and masks that hide
// the stride.

#include "Backend/CPU/KernelPipeline.h"

#include "Backend/CPU/Group/EntryPoint.h"
#include "Backend/CPU/Group/RowDimension.h"
#include "Backend/CPU/Group/SharedCode.h"
#include "Backend/CPU/Group/Slots.h"
#include "Backend/CPU/Primitives.h"
#include "Backend/CPU/Vectorize/LaneIntrinsics.h"
#include "Backend/CPU/WidenMasks.h"
#include "Backend/Native/Reducible.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

/// Brings \p F to the form that FlowTree needs.
static void normalizeControlFlow(Function &F, PassRunner &Passes) {
  makeReducible(F, Passes);
  Passes.run(F, "loop-simplify,lcssa");
}

/// Hints only get in the way of the passes that follow.
static void dropHints(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && Call->getType()->isVoidTy() &&
        (Call->isAssumeLikeIntrinsic() ||
         Call->getIntrinsicID() == Intrinsic::prefetch))
      I.eraseFromParent();
    else
      // Real kernels pun types freely.
      I.setMetadata(LLVMContext::MD_tbaa, nullptr);
  }
}

/// Host programs hand over what malloc gave them, whatever vector type their
/// kernels use. Unaligned instructions cost no more on aligned data.
static void dropVectorAlignment(Function &F) {
  for (Instruction &I : instructions(F)) {
    if (isa<LoadInst, StoreInst>(I) && !I.isAtomic() &&
        getLoadStoreAddressSpace(&I) != PrivateSpace)
      setLoadStoreAlignment(
          &I, std::min(getLoadStoreAlignment(&I),
                       F.getDataLayout().getABITypeAlign(
                           getLoadStoreType(&I)->getScalarType())));
  }
}

/// Other work-items write through a `restrict` pointer while this one waits.
static void dropRestrict(Function &F) {
  for (Argument &Parameter : F.args())
    Parameter.removeAttr(Attribute::NoAlias);
}

template <typename Kind> static bool contains(Function &F) {
  return any_of(instructions(F), IsaPred<Kind>);
}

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

/// A call runs one register at a time, and so waits out the latency of a long
/// builtin. In a small kernel that is most of the time, and copies cost little.
static void inlineLongBuiltins(Function &F) {
  constexpr size_t MaxSize = 400;
  size_t Size = F.getInstructionCount();
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && Callee->hasFnAttribute(Attribute::Hot)) {
      Calls.push_back(Call);
      Size += Callee->getInstructionCount();
    }
  }
  for (CallInst *Call : Calls)
    if (InlineFunctionInfo Info; Size <= MaxSize)
      InlineFunction(*Call, Info);
}

/// Leaves no allocas but arrays that are indexed at run time. Returns what
/// keepsVectorsWhole does; otherwise the code is left in scalars.
static std::optional<unsigned> optimizeScalarCode(Function &F,
                                                  PassRunner &Passes) {
  narrowIntegers(F);
  Passes.run(F, "dce,expand-reductions,loop(loop-rotate)");
  bool Unrolled = unrollSmallLoops(F);
  if (contains<AllocaInst>(F)) {
    // Only constant indices let SROA split an array.
    Passes.run(F, Unrolled ? "early-cse,simplifycfg,sroa" : "sroa");
    forwardConstantCopies(F);
  }
  expandMemoryIntrinsics(F);
  std::optional<unsigned> VectorBits = keepsVectorsWhole(F);
  if (!VectorBits)
    Passes.run(F, "scalarizer");
  Passes.run(F, "early-cse<memssa>,simplifycfg,loop-mssa(licm),adce");
  return VectorBits;
}

/// Spares gathers and scatters. Leaves \p F in the form that FlowTree needs.
static void improveAccesses(Function &F, const GroupUse &Use, unsigned Width,
                            KernelInfo &Kernel, PassRunner &Passes) {
  Kernel.Code.Counters = lowerCounters(F);
  skipIdleUpdates(F);
  normalizeControlFlow(F, Passes);
  if (Width == 1)
    return;
  chooseRowDimension(F, Use, Width, Kernel);
  if (unrollWalkingLoops(F, Width)) {
    Passes.run(F, "early-cse,simplifycfg");
    normalizeControlFlow(F, Passes);
  }
  combineAccesses(F, Width);
}

void prepareLibraryFunction(Function &F, PassRunner &Passes) {
  dropHints(F);
  expandMemoryIntrinsics(F);
  Passes.run(F, "expand-reductions,scalarizer,early-cse,simplifycfg,adce");
  normalizeControlFlow(F, Passes);
}

CompiledKernel compileKernel(Function &Source, KernelInfo &Kernel,
                             unsigned ForcedWidth, Vectorizer &Lanes,
                             PassRunner &Passes) {
  Function &F = lowerOpaqueTypes(Source);
  dropHints(F);
  copyStructArguments(F);
  forwardConstantCopies(F);
  foldGroupSize(F, Kernel);
  // The library asks for all three dimensions and picks one, so what a kernel
  // uses is known only once constants are folded.
  Passes.run(F, "sroa,early-cse,lower-expect,simplifycfg,dce");
  inferAddressSpaces(F, Passes);
  inlineLongBuiltins(F);

  GroupUse Use = findGroupUse(F);
  if (Use.Any)
    dropRestrict(F);
  Kernel.Code.IgnoresGroups =
      !Use.Any && Kernel.LocalMemorySize == 0 &&
      none_of(Kernel.Arguments, [](const KernelArgument &Each) {
        return Each.Kind == ArgumentKind::Local;
      });
  unsigned Narrow = narrowWidth(Lanes.target(), ForcedWidth);
  lowerWorkItems(F, needsLinearLayout(Kernel, Use, Narrow), Narrow);
  Use.VectorBits = optimizeScalarCode(F, Passes);
  dropVectorAlignment(F);
  improveAccesses(F, Use, Narrow, Kernel, Passes);

  LanePlan Plan = planLanes(F, Kernel, Use, Lanes.target(), ForcedWidth);
  Kernel.Code.VectorWidth = Plan.Wide;
  Kernel.Code.SubGroupSize = Narrow;
  // No optimisation may move what collectives become until the split.
  lowerCollectives(F);
  lowerPrintf(F);
  PrivateLayout Layout(Plan.Wide);
  if (contains<AllocaInst>(F)) {
    lowerPrivateMemory(F, Layout);
    if (!Use.VectorBits)
      Passes.run(F, "scalarizer");
    Passes.run(F, "early-cse,adce,lcssa");
  }
  separateSharedCode(F);

  SplitKernel Split = splitAtBarriers(F, Layout);
  if (Split.NextRegion)
    for (const Region &Each : Split.Regions) {
      Passes.run(*Each.Body, "mem2reg,early-cse");
      dropIdleSaves(*Each.Body);
      Passes.run(*Each.Body, "simplifycfg,adce,sink");
      normalizeControlFlow(*Each.Body, Passes);
    }
  Plan.MayUseOneLane &= !Split.RestoresAddresses;
  return {&buildEntryPoint(Kernel, Split, Layout, Plan, Lanes),
          Split.Regions.size()};
}

void optimizeVectorCode(Function &F, const SIMDTarget &Target,
                        PassRunner &Passes) {
  lowerLaneIntrinsics(F);
  Passes.run(F, "mem2reg,dce,simplifycfg,early-cse,instsimplify,simplifycfg,"
                "loop-mssa(licm),adce");

  // Scalar loops have no vector work to hide the extensions of their counters.
  if (F.hasFnAttribute(marker::ScalarRegion))
    Passes.run(F, "loop(indvars)");
  if (!Target.HasMaskRegisters)
    widenMasks(F);
}

} // namespace oclc
