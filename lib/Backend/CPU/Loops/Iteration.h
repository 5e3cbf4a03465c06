// One iteration of a loop, as a function of its own:
//
//   {next carried values..., whether the loop goes on}
//   iteration(carried values..., inputs...)
//
// A carried vector is passed as its elements. The loop itself stays as it is.

#ifndef OCLC_BACKEND_CPU_LOOPS_ITERATION_H
#define OCLC_BACKEND_CPU_LOOPS_ITERATION_H

#include "Backend/Passes/PassRunner.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace oclc {

class Iteration {
public:
  /// Null unless \p Around has one exit, at its end, and does nothing but
  /// compute and access memory plainly.
  static std::unique_ptr<Iteration> copy(const llvm::Loop &Around,
                                         PassRunner &Passes);
  ~Iteration() { Body->eraseFromParent(); }

  /// Field \p Index of the result. Field CarriedCount is the condition.
  llvm::Value *next(unsigned Index) const;
  llvm::ReturnInst &end() const;
  /// Makes \p Values the result.
  void returnInstead(llvm::ArrayRef<llvm::Value *> Values);

  llvm::Function *Body = nullptr;
  unsigned CarriedCount = 0;
  /// For each argument, the header's phi or the value from before the loop.
  llvm::SmallVector<llvm::Value *> Sources;
};

} // namespace oclc

#endif
