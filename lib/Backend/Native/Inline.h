#ifndef OCLC_BACKEND_NATIVE_INLINE_H
#define OCLC_BACKEND_NATIVE_INLINE_H

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace oclc {

class PassRunner;

/// Makes the program's own functions inlinable. Run it before linking builtins.
void allowInlining(llvm::Module &M);
llvm::Error inlineCalls(llvm::Function &Root, PassRunner &Passes);

} // namespace oclc

#endif
