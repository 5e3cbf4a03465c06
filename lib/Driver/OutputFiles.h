#ifndef OCLC_DRIVER_OUTPUTFILES_H
#define OCLC_DRIVER_OUTPUTFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace oclc {

struct OutputFile {
  /// "-" is standard output.
  std::string Path;
  std::string Bytes;
};

/// Replaces no file until all are written in full. Refuses to replace one of
/// \p Inputs, or to write two outputs to one file.
llvm::Error writeOutputFiles(llvm::ArrayRef<OutputFile> Outputs,
                             llvm::ArrayRef<std::string> Inputs);

} // namespace oclc

#endif
