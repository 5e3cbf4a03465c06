// Finds each value's Shape, and where lanes part and meet again.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_SHAPEANALYSIS_H
#define OCLC_BACKEND_CPU_ANALYSIS_SHAPEANALYSIS_H

#include "Backend/CPU/Analysis/FlowTree.h"
#include "Backend/CPU/Analysis/Strides.h"

namespace oclc {

/// Whether running \p I a second time for a work-item could be noticed.
bool hasEffect(const llvm::Instruction &I);

class ShapeAnalysis {
public:
  /// The Width at which "uniform" means the same in the whole work-group.
  static constexpr unsigned WholeGroup = 0;

  /// \p F must be in the form that FlowTree needs. Its arguments are uniform
  /// unless \p Arguments says otherwise.
  ShapeAnalysis(llvm::Function &F, unsigned Width,
                llvm::ArrayRef<Shape> Arguments = {});

  /// Takes guarded rules as true where they make a branch uniform or an access
  /// regular, and where a chunk whose guard fails can still start again.
  void assumeGuards();

  Shape operator()(const llvm::Value *V) const;
  /// The shape that \p V has where the guards of its expression pass.
  Shape hoped(const llvm::Value *V) const;
  bool diverges(const llvm::BasicBlock &Block) const;

  llvm::Function &function() const { return F; }
  const FlowTree &flow() const { return Flow; }
  unsigned width() const { return Width; }

private:
  void solve();
  Shape derive(const llvm::Instruction &I) const;
  Shape derivePhi(const llvm::PHINode &Phi) const;
  Shape deriveCall(const llvm::CallInst &Call) const;
  void findHopes();
  bool assumeExpression(const llvm::Value &Root,
                        const llvm::DenseSet<const llvm::Value *> &Restartable);

  llvm::Function &F;
  unsigned Width;
  llvm::SmallVector<Shape> Arguments;
  FlowTree Flow;
  llvm::DenseMap<const llvm::Value *, Shape> Shapes;
  /// Only for varying values.
  llvm::DenseMap<const llvm::Value *, Shape> Hopes;
  llvm::DenseSet<const llvm::Value *> Assumed;
};

} // namespace oclc

#endif
