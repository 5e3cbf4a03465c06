// OpenCL C's printf: C99's, with vectors and without `n`.

#ifndef OCLC_LAUNCH_PRINTF_H
#define OCLC_LAUNCH_PRINTF_H

#include "Program/LaunchABI.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace oclc::runtime {

struct PrintfResult {
  std::string Text;
  /// Whether the format is valid and fits the arguments.
  bool Fits;
};

/// The text of one call. The bytes of its arguments are in \p Data.
PrintfResult formatPrintf(llvm::StringRef Format,
                          llvm::ArrayRef<PrintfArgument> Arguments,
                          const char *Data);

/// Launch::Printf.
int32_t printToStdout(const Launch *, const char *Format,
                      const PrintfArgument *Arguments, uint32_t Count,
                      const void *Data);

} // namespace oclc::runtime

#endif
