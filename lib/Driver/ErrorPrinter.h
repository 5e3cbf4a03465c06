#ifndef OCLC_DRIVER_ERRORPRINTER_H
#define OCLC_DRIVER_ERRORPRINTER_H

#include "Backend/Passes/Diagnostic.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <string>

namespace oclc {

/// Gives the text of a file.
using SourceReader = llvm::function_ref<std::string(llvm::StringRef Path)>;

/// The line of \p Text, with a caret under the column.
void printSourceLine(llvm::raw_ostream &Log, const SourceLocation &At,
                     llvm::StringRef Text);

/// Prints each of \p Errors as Clang would. A Diagnostic with a location gets
/// its source line, from the file's text that \p ReadSource gives.
void printErrors(llvm::Error Errors, llvm::raw_ostream &Log,
                 SourceReader ReadSource = {});

} // namespace oclc

#endif
