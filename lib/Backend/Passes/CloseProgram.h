#ifndef OCLC_BACKEND_PASSES_CLOSEPROGRAM_H
#define OCLC_BACKEND_PASSES_CLOSEPROGRAM_H

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Makes everything but the kernels internal, and removes what they cannot
/// reach. Nothing can be linked to \p M afterwards.
void closeProgram(llvm::Module &M);

} // namespace oclc

#endif
