// How often code runs, and what an instruction takes. Unlike CostModel, which
// must be quick and only compares two ways to run the same code, this is to
// tell which line of a kernel matters.

#ifndef OCLC_BACKEND_CPU_REPORT_ESTIMATE_H
#define OCLC_BACKEND_CPU_REPORT_ESTIMATE_H

#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/SIMDTarget.h"

namespace oclc {

using Frequencies = llvm::DenseMap<const llvm::BasicBlock *, double>;

/// For each run of \p F, counting the loops that \p Counts accepts, or all.
Frequencies
frequenciesOf(llvm::Function &F,
              llvm::function_ref<bool(const llvm::Loop &)> Counts = nullptr);

/// In cycles for each work-item, where \p I runs in all lanes at once.
class Timings {
public:
  explicit Timings(const SIMDTarget &Target) : Target(Target) {}

  double operator()(const llvm::Instruction &I, const ShapeAnalysis &Shapes);

private:
  double ofVarying(const llvm::Instruction &I);
  double ofBuiltin(llvm::Function &F);

  const SIMDTarget &Target;
  llvm::DenseMap<const llvm::Function *, double> Builtins;
};

} // namespace oclc

#endif
