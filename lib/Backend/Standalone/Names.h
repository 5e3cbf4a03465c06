// From a kernel's names to those that C and C++ accept.

#ifndef OCLC_BACKEND_STANDALONE_NAMES_H
#define OCLC_BACKEND_STANDALONE_NAMES_H

#include "llvm/ADT/StringSet.h"

#include <string>

namespace oclc {

/// Why a program cannot have a C function of this name, or null.
const char *objectionToFunction(llvm::StringRef Name);

/// An identifier like \p Name that is not reserved and for which \p IsTaken is
/// false.
std::string freeName(llvm::StringRef Name,
                     llvm::function_ref<bool(llvm::StringRef)> IsTaken);

} // namespace oclc

#endif
