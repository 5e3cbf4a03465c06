#ifndef OCLC_BACKEND_PASSES_CHECKRECURSION_H
#define OCLC_BACKEND_PASSES_CHECKRECURSION_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Fails at a call that closes a cycle or is nested too deeply. OpenCL forbids
/// recursion, and the back ends rely on that.
llvm::Error checkRecursion(const llvm::Module &M);

} // namespace oclc

#endif
