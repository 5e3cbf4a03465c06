// Emits one instruction for all active lanes, a file for each family. Each
// function returns the result in the form that Lanes::define takes, or null if
// there is none.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_WIDEN_H
#define OCLC_BACKEND_CPU_VECTORIZE_WIDEN_H

#include "Backend/CPU/Vectorize/Lanes.h"

namespace oclc {

/// A varying instruction for which isPure holds.
llvm::Value *widenArithmetic(Lanes &L, llvm::Instruction &I);
/// A load or store.
llvm::Value *widenAccess(Lanes &L, llvm::Instruction &I);
/// An atomicrmw or cmpxchg.
llvm::Value *widenAtomic(Lanes &L, llvm::Instruction &I);
/// A call for which isPure does not hold.
llvm::Value *widenCall(Lanes &L, llvm::CallInst &Call);

/// A copy of \p I with other operands, and without what the optimiser knew of
/// it as part of one work-item.
llvm::Instruction *emitCopy(llvm::IRBuilderBase &B, const llvm::Instruction &I,
                            llvm::ArrayRef<llvm::Value *> Operands);
/// An instruction whose operands are all uniform.
llvm::Instruction *emitOnce(Lanes &L, llvm::Instruction &I);

} // namespace oclc

#endif
