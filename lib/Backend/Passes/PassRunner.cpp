#include "Backend/Passes/PassRunner.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace oclc {

template <typename Unit, typename Verifier>
static void verify(const Unit &IR, Verifier IsBroken,
                   std::source_location Caller) {
  static const bool IsAsked = StringRef(getenv("OCLC_VERIFY")) == "1";
  std::string Faults;
  raw_string_ostream OS(Faults);
  if (IsAsked && IsBroken(IR, &OS))
    reportFatalInternalError("invalid IR in " + Twine(Caller.function_name()) +
                             ", line " + Twine(Caller.line()) + ": " + Faults);
}

void verifyIfAsked(const Function &F, std::source_location Caller) {
  verify(F, verifyFunction, Caller);
}

void verifyIfAsked(const Module &M, std::source_location Caller) {
  verify(
      M, [](const Module &M, raw_ostream *OS) { return verifyModule(M, OS); },
      Caller);
}

struct PassRunner::Managers {
  explicit Managers(TargetMachine *Target) : Builder(Target) {}

  void clear() {
    Loops.clear();
    Functions.clear();
    CallGraph.clear();
    Modules.clear();
  }

  PassBuilder Builder;
  // Outer managers refer to inner ones, so they are destroyed first.
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
};

PassRunner::PassRunner(TargetMachine *Target)
    : State(std::make_unique<Managers>(Target)) {
  TargetLibraryInfoImpl Library(Target ? Target->getTargetTriple()
                                       : Triple("spir64"));
  Library.disableAllFunctions();
  // The first registration of an analysis wins.
  State->Functions.registerPass([&] { return TargetLibraryAnalysis(Library); });
  State->Builder.registerModuleAnalyses(State->Modules);
  State->Builder.registerCGSCCAnalyses(State->CallGraph);
  State->Builder.registerFunctionAnalyses(State->Functions);
  State->Builder.registerLoopAnalyses(State->Loops);
  State->Builder.crossRegisterProxies(State->Loops, State->Functions,
                                      State->CallGraph, State->Modules);
}

PassRunner::~PassRunner() = default;

PassBuilder &PassRunner::builder() { return State->Builder; }

void PassRunner::run(Module &M, ModulePassManager &Passes) {
  Passes.run(M, State->Modules);
  State->clear();
  verifyIfAsked(M);
}

void PassRunner::run(Function &F, FunctionPassManager &Passes) {
  Passes.run(F, State->Functions);
  State->clear();
  verifyIfAsked(F);
}

template <typename PassManager>
static PassManager parse(PassBuilder &Builder, StringRef Pipeline) {
  PassManager Passes;
  if (Error E = Builder.parsePassPipeline(Passes, Pipeline))
    reportFatalInternalError(std::move(E));
  return Passes;
}

void PassRunner::run(Module &M, StringRef Pipeline) {
  auto Passes = parse<ModulePassManager>(builder(), Pipeline);
  run(M, Passes);
}

void PassRunner::run(Function &F, StringRef Pipeline) {
  auto Passes = parse<FunctionPassManager>(builder(), Pipeline);
  run(F, Passes);
}

} // namespace oclc
