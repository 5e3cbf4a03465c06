// The constructors and destructors of program-scope objects are compiled as
// kernels of one work-item, which the dynamic loader runs.

#ifndef OCLC_BACKEND_CPU_CONSTRUCTORS_H
#define OCLC_BACKEND_CPU_CONSTRUCTORS_H

#include "Program/KernelInfo.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace oclc {

/// Replaces the list called \p List, such as "llvm.global_ctors", by a function
/// that calls its entries. Returns null if there is no such list.
llvm::Function *takeStructors(llvm::Module &M, llvm::StringRef List);

/// Makes a function without arguments that runs \p Entry for one work-item.
llvm::Function &wrapSingleLaunch(llvm::Function &Entry, const KernelCode &Code);

} // namespace oclc

#endif
