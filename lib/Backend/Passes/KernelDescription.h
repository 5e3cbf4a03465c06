// Reads a kernel's description from its signature and metadata.

#ifndef OCLC_BACKEND_PASSES_KERNELDESCRIPTION_H
#define OCLC_BACKEND_PASSES_KERNELDESCRIPTION_H

#include "Program/KernelInfo.h"

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// Whether \p F is the definition of a kernel.
bool isKernel(const llvm::Function &F);

/// Fills in everything but KernelInfo::Code. \p Kernel must still have SPIR's
/// types and address spaces. Arguments are laid out in order, each at its own
/// alignment, and so are the `local` variables that the kernel can reach.
KernelInfo describeKernel(const llvm::Function &Kernel);

} // namespace oclc

#endif
