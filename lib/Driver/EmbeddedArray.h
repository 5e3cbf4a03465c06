#ifndef OCLC_DRIVER_EMBEDDEDARRAY_H
#define OCLC_DRIVER_EMBEDDEDARRAY_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace oclc {

/// A header for C11 and C++11 that defines the array \p Name, an identifier,
/// with exactly \p Bytes.
std::string embedInHeader(llvm::StringRef Name, llvm::StringRef Bytes);

} // namespace oclc

#endif
