// The one way from inputs to outputs. It writes no file and keeps no state.

#ifndef OCLC_DRIVER_PIPELINE_H
#define OCLC_DRIVER_PIPELINE_H

#include "Driver/InputFile.h"
#include "Driver/Options.h"

namespace oclc {

struct Product {
  std::string Bytes;
  /// Each is empty unless an option asks for it.
  std::string Header;
  std::string Reflection;
  std::string Report;
  std::vector<std::string> IncludedFiles;
  /// Whether the date or the time went into it.
  bool UsesTime = false;
};

/// Makes one product of all \p Inputs, or fails after writing why to \p Log.
/// Included files come from \p Files.
std::optional<Product> compile(const Options &Opts,
                               llvm::ArrayRef<InputFile> Inputs,
                               llvm::vfs::FileSystem &Files,
                               llvm::raw_ostream &Log);

} // namespace oclc

#endif
