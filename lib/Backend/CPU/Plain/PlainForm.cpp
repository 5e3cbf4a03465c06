#include "Backend/CPU/Plain/PlainForm.h"

#include "Backend/CPU/Base/LaneIntrinsics.h"
#include "Backend/CPU/Debug/Debug.h"
#include "Backend/CPU/Entry/Environment.h"
#include "Backend/CPU/Plain/PlainEntry.h"
#include "Backend/Native/Inline.h"
#include "Backend/Native/LargeFunctions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

static void optimize(Function &F, PassRunner &Passes) {
  if (hasManyBlocks(F))
    return Passes.run(F, "early-cse,simplifycfg,adce");
  FunctionPassManager Simplify =
      Passes.builder().buildFunctionSimplificationPipeline(
          OptimizationLevel::O2, ThinOrFullLTOPhase::None);
  Passes.run(F, Simplify);
  Passes.run(F,
             "loop(loop-rotate),loop-vectorize,instcombine<no-verify-fixpoint>,"
             "simplifycfg<switch-to-lookup>,slp-vectorizer,vector-combine,"
             "loop-unroll<O2>,instcombine<no-verify-fixpoint>,loop-mssa(licm),"
             "simplifycfg");
}

/// LLVM's passes would undo what is done for masks in them.
static void inlineChunks(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->hasFnAttr(marker::Chunks))
      Calls.push_back(Call);
  for (CallInst *Call : Calls) {
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info, false, nullptr, /*InsertLifetime=*/false);
  }
}

/// The last steps before \p F is machine code in all but its queries.
static void finishBody(Function &F, const CodeContext &Context) {
  if (Context.Optimizes)
    optimize(F, Context.Passes);
  else if (!isFromProgram(F))
    // The library's code for other processors goes.
    Context.Passes.run(F, "simplifycfg");
  inlineChunks(F);
  // Nothing may call the C library, and promises about a call end here.
  dropHints(Verified(F));
  expandMemoryIntrinsics(Verified(F));
  lowerLaneIntrinsics(Verified(F));
}

static PlainKernel prepareKernel(KernelUnit &Unit, const CodeContext &Context) {
  Function &F = *Unit.Body;
  PlainKernel Kernel = {&Unit, Context.KeepsVariables};
  lowerPointerTests(Verified(F));
  lowerPrintf(Verified(F));
  lowerWorkItems(Verified(F), /*IsLinear=*/false, Unit.Info.SubGroupSize);
  finishBody(F, Context);
  if (Unit.IsAlone || (Unit.Info.requiredItems() == 1 && !Unit.Use.SumsGroup &&
                       !Unit.Use.SubGroups))
    removeStops(Verified(F));
  else
    Unit.Code.Waits |= addYields(Verified(F), Context.Passes);
  Kernel.Items =
      makeResumable(Verified(F), Context.Passes, Context.KeepsVariables);
  if (Kernel.Items && Context.Optimizes)
    Context.Passes.run(F, "mem2reg,early-cse,simplifycfg,adce");

  LocalLayout Locals = layOutLocalMemory(&F);
  Kernel.LocalAlignment = Locals.Alignment;
  if (!Locals.Variables.empty()) {
    IRBuilder<> B(&F.front().front());
    auto &Base = *cast<Instruction>(createQuery(B, Primitive::LocalBase));
    placeLocalVariables(Locals, Base);
    describeLocalVariables(Locals, Base);
  }
  // The body copies a struct argument itself, if it needs to.
  for (Argument &Parameter : F.args())
    Parameter.removeAttr(Attribute::ByVal);
  F.setLinkage(GlobalValue::InternalLinkage);
  return Kernel;
}

void compilePlainForms(ArrayRef<KernelUnit *> Units,
                       const CodeContext &Context) {
  auto Tree = [&] {
    return callTree(map_to_vector(Units, std::mem_fn(&KernelUnit::Body)));
  };
  for (Function *F : Tree())
    if (!F->use_empty() && !F->hasFnAttribute(marker::Chunks))
      finishBody(*F, Context);
  SmallVector<PlainKernel> Kernels;
  for (KernelUnit *Unit : Units)
    Kernels.push_back(prepareKernel(*Unit, Context));

  SmallVector<Function *> Functions = Tree();
  DenseMap<const Function *, FrameNeeds> Frames = placeFrames(Functions);
  for (PlainKernel &Kernel : Kernels)
    Kernel.Frames = Frames.lookup(Kernel.Unit->Body);
  for (Function *F : Functions)
    if (!F->use_empty())
      takeQueriesAsParameters(*F);

  for (PlainKernel &Kernel : Kernels) {
    KernelUnit &Unit = *Kernel.Unit;
    std::tie(Unit.Body, Kernel.Queries) = takeQueriesAsParameters(*Unit.Body);
    CallInst &Call = buildPlainEntry(Kernel, Context);
    Function &Caller = *Call.getFunction();
    Context.Passes.run(*Unit.Entry, "mem2reg,dce");
    if (!Context.Optimizes)
      continue;
    InlineFunctionInfo Info;
    InlineFunction(Call, Info, /*MergeAttributes=*/true, nullptr,
                   /*InsertLifetime=*/false);
    Unit.Body->eraseFromParent();
    Context.Passes.run(Caller, "early-cse,instsimplify,simplifycfg,loop-mssa("
                               "licm),sink,loop(loop-reduce),adce");
  }
}

} // namespace oclc
