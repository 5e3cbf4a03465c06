// Turns the code of one work-item into code for a chunk of them in SIMD lanes.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_VECTORIZER_H
#define OCLC_BACKEND_CPU_VECTORIZE_VECTORIZER_H

#include "Backend/CPU/SIMDTarget.h"
#include "Backend/CPU/Vectorize/ShapeAnalysis.h"
#include "Backend/Passes/Diagnostic.h"

namespace oclc {

/// What is much slower than a SIMD instruction.
enum class Cost { Gather, Scatter, OneLaneAtATime, ScalarRegion };

struct CostNote {
  SourceLocation Where;
  Cost What;
};

class Vectorizer {
public:
  explicit Vectorizer(const SIMDTarget &Target) : Target(Target) {}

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
  llvm::Function &variant(llvm::Function &Scalar, unsigned Width,
                          llvm::ArrayRef<Shape> Arguments);

  const SIMDTarget &target() const { return Target; }

  /// Collects notes in \p Into from now on, or stops if that is null.
  /// Returns where they went until now.
  std::vector<CostNote> *collectNotes(std::vector<CostNote> *Into) {
    return std::exchange(Notes, Into);
  }
  void note(const llvm::Instruction &I, Cost What);

private:
  const SIMDTarget &Target;
  std::vector<CostNote> *Notes = nullptr;
};

} // namespace oclc

#endif
