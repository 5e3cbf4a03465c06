// The inputs of a compilation, and how they are read and told apart.

#ifndef OCLC_DRIVER_INPUTFILE_H
#define OCLC_DRIVER_INPUTFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <string>

namespace oclc {

enum class FileKind { Source, SPIRV, ProgramBinary, Bitcode };

struct InputFile {
  /// For diagnostics. A source's includes are relative to it.
  std::string Name;
  FileKind Kind = FileKind::Source;
  std::string Bytes;

  llvm::MemoryBufferRef buffer() const { return {Bytes, Name}; }
};

/// Reads a file, or standard input for "-". Its contents give its kind.
llvm::Expected<InputFile> readInputFile(llvm::StringRef Path);

} // namespace oclc

#endif
