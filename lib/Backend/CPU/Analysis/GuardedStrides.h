// The code for the guarded rules of Strides.h.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_GUARDEDSTRIDES_H
#define OCLC_BACKEND_CPU_ANALYSIS_GUARDEDSTRIDES_H

#include "Backend/CPU/Analysis/Strides.h"

namespace oclc {

/// The operand that a select of two different strides is expected to pick.
llvm::Value *expectedChoice(const llvm::SelectInst &Select, ShapeOf Shapes);

/// As emitFirstLane, for an instruction that needs its guarded rule.
llvm::Value *emitGuardedFirstLane(
    llvm::IRBuilderBase &B, const llvm::Instruction &I, ShapeOf Shapes,
    unsigned Width,
    llvm::function_ref<llvm::Value *(llvm::Value *)> FirstLaneOf,
    llvm::SmallVectorImpl<llvm::Value *> &Guards);

} // namespace oclc

#endif
