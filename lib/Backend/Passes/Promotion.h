#ifndef OCLC_BACKEND_PASSES_PROMOTION_H
#define OCLC_BACKEND_PASSES_PROMOTION_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// Turns the variables of \p F that are only loaded and stored into values. All
/// its blocks must be reachable.
void promoteToValues(llvm::Function &F);

/// To run before mem2reg or sroa. It does their work on scalars if \p F is so
/// large that they would be slow.
void promoteIfLarge(llvm::Function &F);

} // namespace oclc

#endif
