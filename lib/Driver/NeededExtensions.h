#ifndef OCLC_DRIVER_NEEDEDEXTENSIONS_H
#define OCLC_DRIVER_NEEDEDEXTENSIONS_H

#include "llvm/ADT/StringRef.h"

#include <set>

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// The extensions whose types or builtins \p Kernel uses, itself or through
/// calls, apart from those that every OpenCL 1.1 device has.
std::set<llvm::StringRef> neededExtensions(const llvm::Function &Kernel);

} // namespace oclc

#endif
