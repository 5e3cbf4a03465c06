// Turns the code of one work-item into code for a chunk of them in SIMD lanes.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_VECTORIZER_H
#define OCLC_BACKEND_CPU_VECTORIZE_VECTORIZER_H

#include "Backend/CPU/Analysis/CostObserver.h"
#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/SIMDTarget.h"
#include "Backend/CPU/Base/Shortcuts.h"

namespace oclc {

class Vectorizer {
public:
  /// One serves one kernel.
  Vectorizer(const SIMDTarget &Target, Shortcuts &Allowed,
             CostObserver *Observer = nullptr)
      : Observer(Observer), Target(Target), Allowed(Allowed) {}

  /// Emits the analysed function at the end of \p B's block, and returns its
  /// result for all lanes, if it has one.
  ///
  /// \p Arguments are wide where they are varying. \p Mask has an active lane.
  /// If a guard that the analysis assumed fails, the code goes to \p Restart
  /// before it has had any effect.
  ///
  /// Calls of primitives remain, and stand for lane 0. The code keeps variables
  /// in allocas, for mem2reg to promote.
  llvm::Value *emit(llvm::IRBuilderBase &B, const ShapeAnalysis &Shapes,
                    llvm::ArrayRef<llvm::Value *> Arguments, llvm::Value *Mask,
                    llvm::BasicBlock *Restart = nullptr);

  /// \p Scalar for arguments of these shapes, followed by a mask of i32 lanes.
  /// Once it has several variants, this makes all of \p Arguments varying.
  llvm::Function &variant(llvm::Function &Scalar, unsigned Width,
                          llvm::MutableArrayRef<Shape> Arguments);

  const SIMDTarget &target() const { return Target; }
  Shortcuts &shortcuts() { return Allowed; }
  bool take(Shortcut Which) { return Allowed.take(Which); }

  void note(const llvm::Instruction &I, Cost What) {
    if (Observer)
      Observer->note(I, What);
  }

  /// Null unless a report is wanted of the code that is being emitted.
  CostObserver *Observer;

private:
  const SIMDTarget &Target;
  Shortcuts &Allowed;
  llvm::DenseMap<const llvm::Function *, unsigned> VariantCounts;
};

} // namespace oclc

#endif
