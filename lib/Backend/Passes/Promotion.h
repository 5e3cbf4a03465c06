#ifndef OCLC_BACKEND_PASSES_PROMOTION_H
#define OCLC_BACKEND_PASSES_PROMOTION_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// Turns the variables of \p F that are only loaded and stored into values. All
/// its blocks must be reachable.
void promoteToValues(llvm::Function &F);

} // namespace oclc

#endif
