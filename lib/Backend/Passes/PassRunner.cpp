#include "Backend/Passes/PassRunner.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace oclc {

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
}

void PassRunner::run(Function &F, FunctionPassManager &Passes) {
  Passes.run(F, State->Functions);
  State->clear();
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
