// OpenCL C's printf: C99's, with vectors and without `*` and `n`.

#ifndef OCLC_RUNTIME_CORE_PRINTF_H
#define OCLC_RUNTIME_CORE_PRINTF_H

#include "Program/LaunchABI.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace oclc::runtime {

/// The text of one call, or nothing if the format is invalid or does not fit
/// the arguments, whose bytes are in \p Data.
std::optional<std::string>
formatPrintf(llvm::StringRef Format, llvm::ArrayRef<PrintfArgument> Arguments,
             const char *Data);

} // namespace oclc::runtime

#endif
