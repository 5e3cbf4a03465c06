#ifndef OCLC_BACKEND_NATIVE_REDUCIBLE_H
#define OCLC_BACKEND_NATIVE_REDUCIBLE_H

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

class PassRunner;

/// Whether a cycle of \p F has several entries.
bool isIrreducible(llvm::Function &F);

/// Gives every cycle of \p F a single entry, and removes unreachable blocks.
void fixIrreducible(llvm::Function &F, PassRunner &Passes);

/// The same, and also removes switches.
void makeReducible(llvm::Function &F, PassRunner &Passes);

} // namespace oclc

#endif
