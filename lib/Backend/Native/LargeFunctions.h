// Keeps LLVM's code generator for CPUs near linear time in generated kernels.

#ifndef OCLC_BACKEND_NATIVE_LARGEFUNCTIONS_H
#define OCLC_BACKEND_NATIVE_LARGEFUNCTIONS_H

namespace llvm {
class Function;
class LLVMContext;
class Pass;
} // namespace llvm

namespace oclc {

/// Whether \p F has so many blocks that it must be spared the passes whose time
/// is the product of its blocks and its values.
bool hasManyBlocks(const llvm::Function &F);

/// CodeGenPrepare and instruction selection are quadratic in one block. The
/// former ends by joining the pieces.
void splitLongBlocks(llvm::Function &F);

/// A pass that must be the code generator's last on IR. It cuts long blocks
/// into pieces. In a function with many blocks it also cuts long live ranges,
/// and turns off the later passes that would join them again.
llvm::Pass *createDivider(llvm::LLVMContext &Context);

} // namespace oclc

#endif
