// How source that is on no disk gets from the compiler to a debugger.
//
// With -g the shared object holds its text, and its DWARF names a file in a
// folder that is left open. The runtime fills the folder in before it loads the
// code, and writes the text there.

#ifndef OCLC_PROGRAM_DEBUGSOURCES_H
#define OCLC_PROGRAM_DEBUGSOURCES_H

#include "Program/Serialization.h"
#include "llvm/ADT/StringExtras.h"

namespace oclc {

/// The open folder starts with this mark, and has room for this many bytes.
inline constexpr llvm::StringLiteral SourceFolderMark = "/<oclc-sources>";
inline constexpr size_t SourceFolderSize = 1024;

/// The texts, each ended by a zero byte, and then an empty one.
inline constexpr char SourceTableSymbol[] = "oclc.sources";
inline constexpr llvm::StringLiteral SourceSuffix = ".cl";

inline constexpr size_t ContentsHashLength = 16;

inline std::string nameForContents(llvm::StringRef Bytes,
                                   const llvm::Twine &Suffix) {
  return llvm::utohexstr(checksum(Bytes), /*LowerCase=*/true,
                         ContentsHashLength) +
         Suffix.str();
}

} // namespace oclc

#endif
