#ifndef OCLC_DRIVER_ERRORPRINTER_H
#define OCLC_DRIVER_ERRORPRINTER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <string>

namespace oclc {

/// Prints each of \p Errors as Clang would. A Diagnostic with a location gets
/// its source line, from the file's text that \p ReadSource gives.
void printErrors(
    llvm::Error Errors, llvm::raw_ostream &Log,
    llvm::function_ref<std::string(llvm::StringRef Path)> ReadSource = {});

} // namespace oclc

#endif
