#ifndef OCLC_BACKEND_CPU_ANALYSIS_LIVENESS_H
#define OCLC_BACKEND_CPU_ANALYSIS_LIVENESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Instruction.h"

namespace oclc {

/// Calls \p Visit for each block at whose start \p I is live.
void forEachLiveBlock(const llvm::Instruction &I,
                      llvm::function_ref<void(const llvm::BasicBlock &)> Visit);

} // namespace oclc

#endif
