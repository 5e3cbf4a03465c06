#ifndef OCLC_BACKEND_CPU_ANALYSIS_LOOPANALYSES_H
#define OCLC_BACKEND_CPU_ANALYSIS_LOOPANALYSES_H

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

namespace oclc {

/// What it takes to count a loop's iterations, without a pass manager.
struct LoopAnalyses {
  explicit LoopAnalyses(llvm::Function &F)
      : Dominators(F), Loops(Dominators),
        NoLibrary(F.getParent()->getTargetTriple()), Library(NoLibrary),
        Assumptions(F), Evolution(F, Library, Assumptions, Dominators, Loops) {
    NoLibrary.disableAllFunctions();
  }

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::TargetLibraryInfoImpl NoLibrary;
  llvm::TargetLibraryInfo Library;
  llvm::AssumptionCache Assumptions;
  llvm::ScalarEvolution Evolution;
};

} // namespace oclc

#endif
