// A *sum* is a carried value that an iteration only folds terms into:
//
//   if (near) { energy += a; energy = fma(b, c, energy); }
//
// The terms are computed in lanes, with a neutral one where an operation does
// not run. The operations follow one lane after the other, in their order, so
// the result has the same bits.

#ifndef OCLC_BACKEND_CPU_LOOPS_SUMS_H
#define OCLC_BACKEND_CPU_LOOPS_SUMS_H

#include "Backend/CPU/Loops/Iteration.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"

namespace oclc {

class Sum {
public:
  /// Nothing unless carried value \p Index is a sum.
  static std::optional<Sum> find(const Iteration &In, unsigned Index);

  /// Adds code for the terms to the iteration, and appends them to \p Terms.
  void separateTerms(llvm::SmallVectorImpl<llvm::Value *> &Terms);
  /// \p Terms has a vector for each of those that separateTerms has left there.
  llvm::Value *emit(llvm::IRBuilderBase &B, llvm::Value *Before,
                    llvm::ArrayRef<llvm::Value *> Terms) const;
  /// The cycles that an iteration waits for the last one's sum.
  double latency() const;
  /// Whether the terms of a chunk may be folded in any order.
  bool isAssociative() const;

  unsigned Index = 0;

private:
  struct Operation {
    unsigned Opcode;
    llvm::Intrinsic::ID Callee;
    bool IsAssociative;
    double Latency;
    /// For each operand, its place among the terms, or none for the sum.
    llvm::SmallVector<std::optional<size_t>, 3> Terms;
  };

  llvm::Value *termOf(llvm::Use &Operand) const;

  /// From the argument to the next value, definitions before their uses.
  llvm::SetVector<llvm::Value *> Values;
  std::vector<Operation> Operations;
};

} // namespace oclc

#endif
