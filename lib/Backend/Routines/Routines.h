// A program has no C library and no support library to call, on any target.

#ifndef OCLC_BACKEND_ROUTINES_ROUTINES_H
#define OCLC_BACKEND_ROUTINES_ROUTINES_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

/// Makes each operation for which Clang or LLVM would call such a library a
/// call of a routine (Builtins/Routines), and links those. Fails on one that
/// has none. A second run changes nothing.
llvm::Error useRoutines(llvm::Module &M);

} // namespace oclc

#endif
