#ifndef OCLC_BACKEND_NATIVE_LINK_H
#define OCLC_BACKEND_NATIVE_LINK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace oclc {

/// Links ELF objects with lld, in this process and in memory. An undefined
/// symbol is an error.
llvm::Expected<std::string>
linkSharedObject(llvm::ArrayRef<std::string> Objects,
                 llvm::ArrayRef<const char *> Options = {});

/// The same, into one object for another link.
llvm::Expected<std::string>
linkRelocatable(llvm::ArrayRef<std::string> Objects);

} // namespace oclc

#endif
