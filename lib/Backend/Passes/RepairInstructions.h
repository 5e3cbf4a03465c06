#ifndef OCLC_BACKEND_PASSES_REPAIRINSTRUCTIONS_H
#define OCLC_BACKEND_PASSES_REPAIRINSTRUCTIONS_H

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Makes Clang's output valid. Must run before any of LLVM's passes.
void repairInstructions(llvm::Module &M);

} // namespace oclc

#endif
