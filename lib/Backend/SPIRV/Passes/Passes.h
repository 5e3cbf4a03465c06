// The passes that bring a module to a form that the writer can take one
// instruction at a time.

#ifndef OCLC_BACKEND_SPIRV_PASSES_PASSES_H
#define OCLC_BACKEND_SPIRV_PASSES_PASSES_H

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace oclc::spirv {

/// Makes a product and a sum, which may be fused, of each llvm.fmuladd. Must
/// run while the source's variables are still in memory.
void splitMultiplyAdds(llvm::Module &M);

/// Whether \p F has a product that a driver could fuse with a sum, but must
/// not.
bool forbidsContraction(const llvm::Function &F);

/// Keeps scalar and vector variables in registers, and drops dead code.
void promoteVariables(llvm::Module &M);

/// Passes printf a float where it gets one that has become a double.
void narrowPrintf(llvm::Module &M);

/// Gives a kernel its own copy of each struct argument that it may change.
void copyArguments(llvm::Module &M);

/// Leaves only copies of memory, and neither fills nor moves.
void expandMemory(llvm::Module &M);

/// Removes the image and sampler variables that promoteVariables has left.
llvm::Error traceHandles(llvm::Module &M);

/// Leaves only intrinsics that are one instruction in SPIR-V.
void expandIntrinsics(llvm::Module &M);

/// Gives every value a type that SPIR-V has.
llvm::Error legalizeTypes(llvm::Module &M);

/// Gives every initialiser such a type, and a size that fits an instruction.
void legalizeInitializers(llvm::Module &M);

/// Leaves one entry to any cycle, one edge from a block to any phi, and no
/// select on opaque types.
void legalizeControlFlow(llvm::Module &M);

} // namespace oclc::spirv

#endif
