#include "Backend/CPU/ModulePipeline.h"

#include "Backend/CPU/Constructors.h"
#include "Backend/CPU/Debug/Debug.h"
#include "Backend/CPU/Group/LaneForm.h"
#include "Backend/CPU/Linkable.h"
#include "Backend/CPU/Loops/LoopLanes.h"
#include "Backend/CPU/Lower/Lower.h"
#include "Backend/CPU/Plain/PlainForm.h"
#include "Backend/CPU/Report/Survey.h"
#include "Backend/CPU/Vectorize/VectorCode.h"
#include "Backend/Native/CodeGen.h"
#include "Backend/Native/Inline.h"
#include "Backend/Native/Structors.h"

#include "Backend/Passes/GuardConversions.h"
#include "Backend/Passes/PassRunner.h"
#include "Builtins/Link.h"
#include "Program/Device.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace oclc {

/// Strength reduction alone would take a quarter of the build time, to save
/// scalar instructions that hide behind the vector ones. Out-of-order
/// processors gain nothing from a second scheduler, and the rest look for what
/// kernels do not contain. The last only saves bytes, and in LLVM 22 it
/// miscompiles moves of masks.
static constexpr StringLiteral SkippedPasses[] = {"loop-reduce",
                                                  "canon-freeze",
                                                  "post-RA-sched",
                                                  "mergeicmps",
                                                  "expand-memcmp",
                                                  "consthoist",
                                                  "replace-with-veclib",
                                                  "partially-inline-libcalls",
                                                  "x86-partial-reduction",
                                                  "objc-arc-contract",
                                                  "x86-avoid-sfb",
                                                  "x86-cf-opt",
                                                  "lrshrink",
                                                  "shrink-wrap",
                                                  "postra-machine-sink",
                                                  "x86-optimize-leas",
                                                  "x86-cmov-conversion",
                                                  "early-ifcvt",
                                                  "x86-compress-evex"};

/// Leaves only what \p Roots use, so that no builtin is linked for the rest.
static void keepOnly(Module &M, ArrayRef<Function *> Roots,
                     PassRunner &Passes) {
  dropLinkerHints(M);
  for (GlobalObject &Object : M.global_objects()) {
    Object.setSection("");
    if (!Object.isDeclaration() && !Object.hasComdat() &&
        !Object.getName().starts_with("llvm."))
      Object.setLinkage(GlobalValue::InternalLinkage);
  }
  for (Function *Root : Roots)
    Root->setLinkage(GlobalValue::ExternalLinkage);
  Passes.run(M, "globaldce");
}

static Error linkLibrary(Module &M, const SIMDTarget &Target) {
  if (Error E = linkBuiltins(M, BuiltinTarget::CPU))
    return E;
  while (replaceMissingInstructions(M, Target))
    if (Error E = linkBuiltins(M, BuiltinTarget::CPU))
      return E;
  guardConversions(M);
  return Error::success();
}

/// Sizes, alignments and pointers are the same as in spir64, and both
/// processors treat all of SPIR's address spaces as one.
static void retarget(Module &M, const TargetMachine &Machine) {
  M.setTargetTriple(Machine.getTargetTriple());
  M.setDataLayout(Machine.createDataLayout());
  // A group runs on one thread, and there is no scope between that and all.
  LLVMContext &Context = M.getContext();
  SyncScope::ID Narrow[] = {SyncScope::SingleThread,
                            Context.getOrInsertSyncScopeID("subgroup"),
                            Context.getOrInsertSyncScopeID("workgroup")};
  for (Function &F : M) {
    F.setCallingConv(CallingConv::C);
    // Clang calls everything convergent, which pins it in place.
    if (F.onlyReadsMemory())
      F.setNotConvergent();
    for (Instruction &I : instructions(F)) {
      if (auto *Call = dyn_cast<CallInst>(&I)) {
        Call->setCallingConv(CallingConv::C);
        if (Call->onlyReadsMemory())
          Call->setNotConvergent();
      }
      if (std::optional<SyncScope::ID> Scope = getAtomicSyncScopeID(&I))
        setAtomicSyncScopeID(&I, is_contained(Narrow, *Scope)
                                     ? SyncScope::SingleThread
                                     : SyncScope::System);
    }
  }
}

static void setCodeGenAttributes(Function &F, const Processor &CPU) {
  std::string Bits = std::to_string(CPU.SIMD.RegisterBits);
  F.addFnAttr("tune-cpu", CPU.TuneFor);
  F.addFnAttr("prefer-vector-width", Bits);
  F.addFnAttr("min-legal-vector-width", Bits);
  F.addFnAttr("no-builtins");
  // A large frame must not step over the guard page of the calling thread.
  F.addFnAttr("probe-stack", "inline-asm");
  F.removeFnAttr("frame-pointer");
  F.setUWTableKind(UWTableKind::Async);
}

/// For x86, LLVM 22 drops an unused `or` of 0 that is less than sequentially
/// consistent, although two of them order their work-items.
static void keepIdleUpdates(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
          Update && Update->getOperation() == AtomicRMWInst::Or)
        Update->setOrdering(AtomicOrdering::SequentiallyConsistent);
}

/// Whether a function can only run as part of its kernel.
static bool needsKernel(const Function &F, Effects Own) {
  bool TakesHandles =
      any_of(F.getFunctionType()->params(), IsaPred<TargetExtType>);
  // The library's functions fold to little once their arguments are known.
  if (!isFromProgram(F))
    return Own.UsesPrimitives || Own.Observes || Own.Orders || TakesHandles;
  return Own.Meets || Own.MayPoll || Own.NamesLocalVariable ||
         !F.hasLocalLinkage() || F.isVarArg();
}

/// Leaves the calls that stay calls, to functions that know nothing of OpenCL.
static Error prepareCalls(Module &M, MutableArrayRef<KernelUnit> Kernels,
                          const CodeContext &Context) {
  EffectAnalysis AsWritten;
  DenseSet<const Function *> Required;
  for (const Function &F : M)
    if (!F.isDeclaration() && needsKernel(F, AsWritten(F)))
      Required.insert(&F);
  SmallVector<Function *> Roots;
  for (KernelUnit &Kernel : Kernels)
    Kernel.AsWritten = AsWritten(*Roots.emplace_back(Kernel.Body));
  auto IsRequired = [&](const Function &F) { return Required.contains(&F); };
  if (Error E = inlineCalls(
          Roots, Context.Passes,
          {Context.Optimizes ? Inlining::WherePays : Inlining::Required,
           IsRequired}))
    return E;
  Context.Passes.run(M, "globaldce");

  bool KeepsOwnCalls = false;
  for (Function *Each : callTree(Roots)) {
    if (Each->use_empty())
      continue;
    Function &F = lowerOpaqueTypes(*Each);
    dropHints(Verified(F));
    if (!isFromProgram(F))
      continue;
    KeepsOwnCalls = true;
    copyStructArguments(Verified(F));
    // The code generator would copy the struct again, with the C library.
    for (Argument &Parameter : F.args()) {
      Parameter.removeAttr(Attribute::ByVal);
      for (User *Call : F.users())
        cast<CallInst>(Call)->removeParamAttr(Parameter.getArgNo(),
                                              Attribute::ByVal);
    }
    simplify(F, Context);
    lowerPointerTests(Verified(F));
    lowerPrintf(Verified(F));
    takeQueriesAsParameters(F);
  }
  for (KernelUnit &Kernel : Kernels) {
    Kernel.Body = &lowerOpaqueTypes(*Kernel.Body);
    dropHints(*Kernel.Body);
  }
  verifyIfAsked(M);
  if (KeepsOwnCalls && Context.Optimizes)
    Context.Passes.run(M, "cgscc(function-attrs)");
  return Error::success();
}

/// Gives each kernel its entry point, in the form that it allows. Returns the
/// reports, which are wanted if there is a \p Source.
static std::vector<KernelReport>
compileForms(Module &M, MutableArrayRef<KernelUnit> Kernels,
             const CodeContext &Context, const Processor &CPU,
             const std::optional<AsWritten> &Source) {
  SmallVector<KernelUnit *> Plain, InLanes;
  std::vector<std::unique_ptr<Survey>> Surveys;
  for (KernelUnit &Kernel : Kernels) {
    Surveys.push_back(Source && !Kernel.IsAlone
                          ? std::make_unique<Survey>(Kernel, Context, *Source)
                          : nullptr);
    analyseKernel(Kernel, Context);
    (Kernel.Code.IsPlain ? Plain : InLanes).push_back(&Kernel);
  }
  auto BodiesOf = [](ArrayRef<KernelUnit *> Units) {
    return map_to_vector(Units, std::mem_fn(&KernelUnit::Body));
  };
  if (!InLanes.empty())
    copyCallees(BodiesOf(Plain), [](const Function &) { return true; });
  for (KernelUnit *Kernel : Plain)
    putLoopsInLanes(*Kernel, Context);
  compilePlainForms(Plain, Context);

  for (Function *F : callTree(BodiesOf(InLanes)))
    if (!F->use_empty() && !isFromProgram(*F))
      prepareLibraryFunction(*F, Context.Passes);
  std::vector<KernelReport> Reports;
  for (auto [Kernel, Own] : zip_equal(Kernels, Surveys)) {
    if (!Kernel.Code.IsPlain)
      compileLaneForm(Kernel, Context, Own.get());
    if (Own)
      Reports.push_back(Own->finish());
  }

  for (Function &F : M)
    if (!F.isDeclaration())
      setCodeGenAttributes(F, CPU);
  for (Function *F :
       callTree(map_to_vector(InLanes, std::mem_fn(&KernelUnit::Entry))))
    optimizeVectorCode(*F, Context.Target, Context.Passes);
  return Reports;
}

Expected<CompiledModule> compileModule(Module &M, ArrayRef<KernelInfo> Kernels,
                                       const BackendOptions &Common,
                                       const CPUOptions &Options,
                                       const Processor &CPU) {
  std::unique_ptr<TargetMachine> Machine = CPU.createMachine(Common.OptLevel);
  PassRunner Passes(Machine.get());
  CodeContext Context = {CPU.SIMD,
                         Passes,
                         Common.OptLevel > 0,
                         describesVariables(M),
                         Options.VectorWidth,
                         Options.Order.Facts,
                         Options.Order.TakesAllNumbers};
  // Launches that break these two take the fallback of a whole binary.
  if (Options.Order.Wanted != CodeOrder::Extent::OneForm)
    Context.Facts = {.MaxReach = device::MaxAllocationSize, .HasOneRow = true};
  Shortcuts None(ShortcutSet().set());
  Shortcuts Allowed = Context.Optimizes ? Shortcuts(Options.SwitchedOff) : None;
  std::vector<KernelUnit> Units;
  for (const KernelInfo &Kernel : Kernels)
    Units.push_back(
        {Kernel,
         M.getFunction(Kernel.Name),
         Allowed,
         {.Symbol = (Context.Optimizes ? "oclc.kernel." : "oclc.plain.") +
                    Kernel.Name}});
  KernelInfo NoArguments;
  for (StringRef List : {"llvm.global_ctors", "llvm.global_dtors"})
    if (Function *Calls = takeStructors(M, List))
      Units.push_back({NoArguments,
                       Calls,
                       None,
                       {.Symbol = ("oclc." + Calls->getName()).str()},
                       {},
                       /*IsAlone=*/true});

  keepOnly(M, map_to_vector(Units, std::mem_fn(&KernelUnit::Body)), Passes);
  std::optional<AsWritten> Source;
  if (Common.Report)
    Source.emplace(M);
  allowInlining(M);
  if (Error E = linkLibrary(M, CPU.SIMD))
    return E;
  retarget(M, *Machine);
  for (Function &F : M) {
    fixContraction(F, CPU.SIMD);
    setCodeGenAttributes(F, CPU);
  }
  if (Context.KeepsVariables)
    prepareVariables(M);
  if (Error E = prepareCalls(M, Units, Context))
    return E;

  if (Effects Own = Units.empty() ? Effects() : Units.front().AsWritten;
      Options.Order.Lanes && !Own.UsesSubGroups && !Own.SumsGroup)
    Context.ForcedWidth = Options.Order.Lanes;
  CompiledModule Code;
  Code.Reports = compileForms(M, Units, Context, CPU, Source);
  for (KernelUnit &Unit : Units)
    if (!Unit.IsAlone)
      Code.Forms.push_back(std::move(Unit.Code));
    else
      (Unit.Code.Symbol.ends_with("ctors") ? appendToGlobalCtors
                                           : appendToGlobalDtors)(
          M, &wrapSingleLaunch(*Unit.Entry, Unit.Code), 65535, nullptr);
  Passes.run(M, "globaldce");

  // InstCombine narrows a minimum or maximum of halves again.
  replaceMissingInstructions(M, CPU.SIMD);
  if (addHalfRoutines(M, CPU.SIMD))
    if (Error E = linkBuiltins(M, BuiltinTarget::CPU))
      return E;

  if (Common.DebugInfo)
    finishDebugInfo(M);
  else
    StripDebugInfo(M);
  if (M.getTargetTriple().isX86())
    keepIdleUpdates(M);
  if (!Options.SymbolSuffix.empty())
    hideSymbols(M, Code.Forms, Options);
  if (Error E = emitMachineCode(M, *Machine, Common.Output, SkippedPasses)
                    .moveInto(Code.Bytes))
    return E;
  return Code;
}

} // namespace oclc
