#ifndef OCLC_BACKEND_PASSES_BLOCKS_H
#define OCLC_BACKEND_PASSES_BLOCKS_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// For the CPU: makes a numbered kernel of each block that is enqueued. Running
/// it again changes nothing.
llvm::Error lowerBlocks(llvm::Module &M);

} // namespace oclc

#endif
