// C for the host, so that Clang decides how a C function takes its arguments.

#ifndef OCLC_FRONTEND_HOSTCOMPILER_H
#define OCLC_FRONTEND_HOSTCOMPILER_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace oclc {

/// Compiles position-independent C11 that oclc has written. It may include
/// <stdbool.h>, <stddef.h> and <stdint.h>, for their commonest names.
llvm::Expected<std::unique_ptr<llvm::Module>>
compileHostC(llvm::StringRef Source, const llvm::Triple &System,
             llvm::LLVMContext &Context);

} // namespace oclc

#endif
