#include "Backend/CPU/ModulePipeline.h"

#include "Backend/CPU/Constructors.h"
#include "Backend/CPU/KernelPipeline.h"
#include "Backend/CPU/Lower/Lower.h"
#include "Backend/CPU/Processor.h"
#include "Backend/CPU/Report.h"
#include "Backend/Native/CodeGen.h"
#include "Backend/Native/Inline.h"
#include "Backend/Native/Structors.h"

#include "Backend/Passes/PassRunner.h"
#include "Builtins/Link.h"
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
}

Expected<CompiledModule> compileModule(Module &M,
                                       MutableArrayRef<KernelInfo> Kernels,
                                       const BackendOptions &Common,
                                       const CPUOptions &Options) {
  Expected<Processor> CPU = findProcessor(Options, Common.OptLevel);
  if (!CPU)
    return CPU.takeError();
  CompiledModule Code;
  Code.Features = CPU->Features;
  SmallVector<Function *> Roots;
  for (const KernelInfo &Kernel : Kernels)
    Roots.push_back(M.getFunction(Kernel.Name));
  Function *Constructors = takeStructors(M, "llvm.global_ctors");
  Function *Destructors = takeStructors(M, "llvm.global_dtors");
  for (Function *Root : {Constructors, Destructors})
    if (Root)
      Roots.push_back(Root);

  PassRunner Passes(CPU->Machine.get());
  keepOnly(M, Roots, Passes);
  allowInlining(M);
  if (Error E = linkLibrary(M, CPU->SIMD))
    return E;
  retarget(M, *CPU->Machine);
  passVectorsAsElements(M);
  for (Function &F : M)
    setCodeGenAttributes(F, *CPU);
  for (Function *Root : Roots)
    if (Error E = inlineCalls(*Root, Passes))
      return E;
  Passes.run(M, "globaldce");
  for (Function &F : M)
    if (!F.isDeclaration() && F.hasLocalLinkage())
      prepareLibraryFunction(F, Passes);

  Vectorizer Lanes(CPU->SIMD);
  for (auto [Root, Kernel] : zip(Roots, Kernels)) {
    std::vector<CostNote> Notes;
    Lanes.collectNotes(Common.Report ? &Notes : nullptr);
    Kernel.Code.Symbol = "oclc.kernel." + Kernel.Name;
    CompiledKernel Compiled =
        compileKernel(*Root, Kernel, Options.VectorWidth, Lanes, Passes);
    if (Common.Report)
      Code.Report +=
          reportCosts(Kernel, Compiled.RegionCount, std::move(Notes));
    Lanes.collectNotes(nullptr);
  }
  for (auto [Root, Register] : {std::pair(Constructors, &appendToGlobalCtors),
                                std::pair(Destructors, &appendToGlobalDtors)}) {
    if (!Root)
      continue;
    KernelInfo Single;
    Single.Code.Symbol = ("oclc." + Root->getName()).str();
    Function &Entry = *compileKernel(*Root, Single, 1, Lanes, Passes).Entry;
    Register(M, &wrapSingleLaunch(Entry, Single.Code), 65535, nullptr);
  }

  StripDebugInfo(M);
  Passes.run(M, "globaldce");
  for (Function &F : M)
    if (!F.isDeclaration()) {
      setCodeGenAttributes(F, *CPU);
      optimizeVectorCode(F, CPU->SIMD, Passes);
    }

  if (addHalfRoutines(M, CPU->SIMD))
    if (Error E = linkBuiltins(M, BuiltinTarget::CPU))
      return E;

  if (Error E = emitMachineCode(M, *CPU->Machine, Common.Output, SkippedPasses)
                    .moveInto(Code.Bytes))
    return E;
  return Code;
}

} // namespace oclc
