// The values that an integer can have where a work-item uses it, by the size of
// the group, the limits of loops, and the conditions on the way there.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_VALUERANGES_H
#define OCLC_BACKEND_CPU_ANALYSIS_VALUERANGES_H

#include "Backend/CPU/Analysis/LoopAnalyses.h"
#include "llvm/Analysis/LazyValueInfo.h"

namespace oclc {

struct KernelInfo;

/// While it lives, the ids of a kernel carry their ranges. No pass may run
/// meanwhile: inactive lanes will have ids beyond them.
class ValueRanges {
public:
  /// The work-items of \p F must have been lowered.
  ValueRanges(llvm::Function &F, const KernelInfo &Kernel, bool IsLinear);
  ValueRanges(const ValueRanges &) = delete;
  ~ValueRanges();

  llvm::ConstantRange at(llvm::Value &V, llvm::Instruction &User);

private:
  LoopAnalyses Analyses;
  llvm::LazyValueInfo Conditions;
  llvm::SmallVector<llvm::CallInst *> Ids;
};

} // namespace oclc

#endif
