// Reads a kernel's description from its signature and metadata.

#ifndef OCLC_BACKEND_PASSES_KERNELDESCRIPTION_H
#define OCLC_BACKEND_PASSES_KERNELDESCRIPTION_H

#include "Program/KernelInfo.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Argument;
class Function;
class Module;
} // namespace llvm

namespace oclc {

/// Clang moves a kernel's body into a function with this before its name.
inline constexpr char KernelBodyPrefix[] = "__clang_ocl_kern_imp_";

/// Whether \p F is the definition of a kernel. The function that constructs
/// program-scope objects is none, although it has a kernel's calling
/// convention.
bool isKernel(const llvm::Function &F);
llvm::SmallVector<llvm::Function *> kernelsOf(llvm::Module &M);

/// Whether the module flag for an option, such as DenormalsAreZeroFlag, is set.
bool hasOption(const llvm::Module &M, const char *Flag);

/// From the kernel's metadata. One that came from SPIR-V may lack any \p Kind.
llvm::StringRef argumentString(const llvm::Argument &A, llvm::StringRef Kind);
/// All but its Offset.
KernelArgument describeArgument(const llvm::Argument &A);

/// Fills in all that does not depend on the target. \p Kernel must still have
/// SPIR's types and address spaces. Arguments are laid out in order, each at
/// its own alignment.
KernelInfo describeKernel(const llvm::Function &Kernel);

} // namespace oclc

#endif
