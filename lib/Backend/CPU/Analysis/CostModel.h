// A rough estimate of what code costs, to choose between ways of running it.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_COSTMODEL_H
#define OCLC_BACKEND_CPU_ANALYSIS_COSTMODEL_H

#include "Backend/CPU/Analysis/ShapeAnalysis.h"

namespace oclc {

/// How often a block is taken to run, by the loops around it.
double frequencyOf(const llvm::BasicBlock &Block, const llvm::LoopInfo &Loops);

/// Whether cells of type \p T that are \p Stride bytes apart are dense enough
/// for one vector access and a shuffle.
bool isDense(int64_t Stride, llvm::Type *T, const llvm::DataLayout &Sizes);

/// Whether \p I is a load or store that will be a gather or scatter.
bool isIrregular(const llvm::Instruction &I, const ShapeAnalysis &Shapes);

/// Whether the address depends on a load of the iteration before.
bool waitsForLoad(const llvm::Instruction &Access, const llvm::Loop &Around);

/// Whether lanes go different ways after \p Block, and not just at a border.
bool lanesOftenPart(const llvm::BasicBlock &Block, const ShapeAnalysis &Shapes);

/// Whether all lanes run \p Block, except at borders.
bool isUsuallyFull(const llvm::BasicBlock &Block, const ShapeAnalysis &Shapes);

/// In cycles for each work-item.
struct Cycles {
  double InLanes = 0;
  /// The part of that which gathers and scatters take.
  double Irregular = 0;
  /// With one work-item after the other, in scalar code.
  double OneLane = 0;
};

Cycles estimateCycles(const ShapeAnalysis &Shapes);

} // namespace oclc

#endif
