#ifndef OCLC_BACKEND_PASSES_GUARDCONVERSIONS_H
#define OCLC_BACKEND_PASSES_GUARDCONVERSIONS_H

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Makes a float that does not fit its integer type convert to some value.
/// Conversions that are guarded already stay as they are.
void guardConversions(llvm::Module &M);

} // namespace oclc

#endif
