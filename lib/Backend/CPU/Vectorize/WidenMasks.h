#ifndef OCLC_BACKEND_CPU_VECTORIZE_WIDENMASKS_H
#define OCLC_BACKEND_CPU_VECTORIZE_WIDENMASKS_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// For processors without mask registers. Run it last, as it undoes LLVM's
/// canonical form.
void widenMasks(llvm::Function &F);

} // namespace oclc

#endif
