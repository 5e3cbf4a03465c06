// What OpenCL or a target forbids, and Clang lets through.

#ifndef OCLC_BACKEND_PASSES_CHECKPROGRAM_H
#define OCLC_BACKEND_PASSES_CHECKPROGRAM_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Fails on a call through a pointer, on inline assembly, and on a call that
/// does not fit the function's definition in another file.
llvm::Error checkCalls(const llvm::Module &M);

/// Fails on a variable whose initial value would be too large to write out.
llvm::Error checkVariableSizes(const llvm::Module &M);

/// Fails on pipes and on device-side enqueue, which GPUs lack.
llvm::Error checkNoPipesOrQueues(const llvm::Module &M,
                                 llvm::StringRef Where = "on this target");

/// Fails on what a processor could only do with a support library, or with a
/// stack that grows. It has atomic instructions of up to \p MaxAtomicBits.
llvm::Error checkNativeOperations(const llvm::Module &M,
                                  unsigned MaxAtomicBits);

} // namespace oclc

#endif
