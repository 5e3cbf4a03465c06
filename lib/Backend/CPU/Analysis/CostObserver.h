// What the lane form tells --report while it is being made.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_COSTOBSERVER_H
#define OCLC_BACKEND_CPU_ANALYSIS_COSTOBSERVER_H

#include "llvm/IR/Function.h"

namespace oclc {

/// What is much slower than a SIMD instruction.
enum class Cost {
  /// A gather or a scatter.
  Irregular,
  /// After that: it takes a permutation where the lanes are near each other.
  Clustered,
  OneLaneAtATime,
};

class CostObserver {
public:
  virtual ~CostObserver() = default;

  /// The optimised kernel, while it still has its arrays and its barriers.
  virtual void seeKernel(llvm::Function &Kernel) = 0;
  /// Of the version that runs most chunks.
  virtual void note(const llvm::Instruction &I, Cost What) = 0;
  /// After its notes. It was planned for \p Planned lanes, and got \p Width.
  virtual void seeRegion(llvm::Function &Region, unsigned Planned,
                         unsigned Width, bool HasGuards) = 0;
};

} // namespace oclc

#endif
