#ifndef OCLC_BACKEND_PASSES_IDLEASSEMBLY_H
#define OCLC_BACKEND_PASSES_IDLEASSEMBLY_H

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Replaces inline assembly that is empty, or on a CPU just `nop` or `pause`.
void removeIdleAssembly(llvm::Module &M, bool IsForCPU);

} // namespace oclc

#endif
