// A program of many kernels is compiled in parts, on all cores. The parts
// depend on the program alone, so every machine writes the same bytes.

#ifndef OCLC_BACKEND_CPU_PARTS_H
#define OCLC_BACKEND_CPU_PARTS_H

#include "Program/KernelInfo.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace oclc {

using Part = llvm::ArrayRef<KernelInfo>;

/// Reads just the functions that \p Kernels reach, from \p Bitcode that oclc
/// has written and checked.
std::unique_ptr<llvm::Module>
readKernels(llvm::StringRef Bitcode, llvm::ArrayRef<llvm::StringRef> Kernels,
            llvm::LLVMContext &Context);

/// Cuts \p Kernels into one or more runs of about equal work.
std::vector<Part> divideProgram(const llvm::Module &M, Part Kernels);

/// Calls \p Compile, from several threads, with a module for each part and its
/// index. A single part gets \p M, and any others a copy from its \p Bitcode.
/// If they \p AreExtra, to several earlier parts, all get a copy, and none the
/// constructors.
llvm::Error
forEachPart(llvm::Module &M, llvm::StringRef Bitcode,
            llvm::ArrayRef<Part> Parts,
            llvm::function_ref<llvm::Error(llvm::Module &, size_t)> Compile,
            bool AreExtra = false);

} // namespace oclc

#endif
