// The part of an iteration that steers the loop: the carried values that are no
// sums, and the test at its end. It depends on neither memory nor branches, so
// it can run ahead for all iterations of a chunk, in scalar code.

#ifndef OCLC_BACKEND_CPU_LOOPS_STEERING_H
#define OCLC_BACKEND_CPU_LOOPS_STEERING_H

#include "Backend/CPU/Loops/Iteration.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"

namespace oclc {

class Steering {
public:
  /// Nothing unless the test and the \p Carried values are of that kind.
  static std::optional<Steering> find(const Iteration &In,
                                      llvm::ArrayRef<unsigned> Carried);

  /// Takes \p Arguments of the iteration on to those of the next, and returns
  /// whether that runs.
  llvm::Value *advance(llvm::IRBuilderBase &B,
                       llvm::MutableArrayRef<llvm::Value *> Arguments) const;
  /// Lets the iteration compute each value that moves by a fixed step from that
  /// of lane 0. Returns the others.
  llvm::SmallVector<unsigned> countFromFirstLane();
  size_t size() const { return Steps.size(); }

private:
  Steering(const Iteration &In, llvm::ArrayRef<unsigned> Carried)
      : In(In), Carried(Carried) {}
  bool add(llvm::Value *V, unsigned Depth);

  const Iteration &In;
  llvm::SmallVector<unsigned> Carried;
  llvm::SetVector<llvm::Instruction *> Steps;
};

} // namespace oclc

#endif
