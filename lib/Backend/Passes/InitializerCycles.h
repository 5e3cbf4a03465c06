#ifndef OCLC_BACKEND_PASSES_INITIALIZERCYCLES_H
#define OCLC_BACKEND_PASSES_INITIALIZERCYCLES_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class GlobalVariable;
class Instruction;
class Module;
} // namespace llvm

namespace oclc {

using PlaceOfStore =
    llvm::function_ref<llvm::Instruction *(const llvm::GlobalVariable &)>;

/// Where initial values form a cycle of addresses, one variable gets its value
/// from a store instead. That goes before the instruction that \p Place gives;
/// if it gives none, the variable stays as it is.
void breakInitializerCycles(llvm::Module &M, PlaceOfStore Place);

} // namespace oclc

#endif
