// What the build has put into oclc for standalone objects.

#ifndef OCLC_BACKEND_STANDALONE_EMBEDDED_H
#define OCLC_BACKEND_STANDALONE_EMBEDDED_H

#include <string_view>

namespace oclc {

struct SupportCode {
  /// lib/Standalone, as an ELF object.
  std::string_view Object;
  /// An empty library with the C library's name.
  std::string_view CLibrary;
};

/// Empty if the build had no headers for \p Architecture.
SupportCode supportFor(std::string_view Architecture);

/// The start of the names of the support code's functions.
std::string_view supportSymbol();

/// lib/Standalone/oclc.h.
std::string_view commonHeader();

/// Those that the C and math libraries export, each between two spaces.
std::string_view libraryNames();

} // namespace oclc

#endif
