// Program-scope objects on drivers that run nothing when they load a program.

#ifndef OCLC_BACKEND_STARTUP_CONSTRUCTORS_H
#define OCLC_BACKEND_STARTUP_CONSTRUCTORS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class GlobalVariable;
class Module;
} // namespace llvm

namespace oclc {

/// Whether the target needs a store to give this variable a value that leads
/// back to its own address.
using CycleRule = llvm::function_ref<bool(const llvm::GlobalVariable &)>;

/// Leaves \p M without constructors. Fails on a destructor, and if code that is
/// linked later could see an object before a kernel has constructed it.
llvm::Error lowerConstructors(llvm::Module &M, CycleRule NeedsStore);

/// Runs \p F now, and makes what it stores the initial values of the variables.
/// Returns false, and changes nothing, if that cannot be done.
bool evaluateAtCompileTime(llvm::Function &F);

} // namespace oclc

#endif
