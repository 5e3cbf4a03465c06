#ifndef OCLC_BACKEND_NATIVE_STRUCTORS_H
#define OCLC_BACKEND_NATIVE_STRUCTORS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace oclc {

/// Replaces the list called \p List, such as "llvm.global_ctors", by a function
/// that calls its entries. Returns null if there is no such list.
llvm::Function *takeStructors(llvm::Module &M, llvm::StringRef List);

/// Removes what only a linker would read: lists of used symbols, and aliases.
void dropLinkerHints(llvm::Module &M);

} // namespace oclc

#endif
