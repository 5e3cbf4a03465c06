// One kernel, from its linked source form to an optimised entry point.

#ifndef OCLC_BACKEND_CPU_KERNELPIPELINE_H
#define OCLC_BACKEND_CPU_KERNELPIPELINE_H

#include "Backend/CPU/Vectorize/Vectorizer.h"
#include "Program/KernelInfo.h"

namespace oclc {

class PassRunner;

/// Readies a builtin that stays out of line for Vectorizer::variant.
void prepareLibraryFunction(llvm::Function &F, PassRunner &Passes);

struct CompiledKernel {
  llvm::Function *Entry;
  size_t RegionCount;
};

/// \p F must have its calls inlined, and is erased. Fills in \p Kernel's Code,
/// whose Symbol must be set. \p ForcedWidth is 0 to choose a width.
CompiledKernel compileKernel(llvm::Function &F, KernelInfo &Kernel,
                             unsigned ForcedWidth, Vectorizer &Lanes,
                             PassRunner &Passes);

/// Cleans up after the vectoriser.
void optimizeVectorCode(llvm::Function &F, const SIMDTarget &Target,
                        PassRunner &Passes);

} // namespace oclc

#endif
