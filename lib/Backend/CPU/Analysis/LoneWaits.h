#ifndef OCLC_BACKEND_CPU_ANALYSIS_LONEWAITS_H
#define OCLC_BACKEND_CPU_ANALYSIS_LONEWAITS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/IR/Function.h"

namespace oclc {

/// When a spinning work-item cannot be waiting for one of its own group.
enum class LoneWait { Never, InOneRow, Always };

/// \p Spinning is as findWaits gave it.
LoneWait judgeLoneWaits(llvm::Function &F,
                        llvm::ArrayRef<llvm::BasicBlock *> Spinning);

} // namespace oclc

#endif
