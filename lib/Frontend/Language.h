// The kernel languages, as -cl-std names them.

#ifndef OCLC_FRONTEND_LANGUAGE_H
#define OCLC_FRONTEND_LANGUAGE_H

#include "llvm/ADT/StringRef.h"

namespace oclc {

struct Language {
  llvm::StringLiteral Name;
  /// Clang's name for it.
  llvm::StringLiteral ClangName;
  /// The version of OpenCL C that it is, or that it builds on.
  unsigned Version;
  bool IsCXX = false;
  /// OpenCL C++ 1.0, which is another language than C++ for OpenCL.
  bool IsOpenCLCXX = false;
};

inline constexpr Language Languages[] = {
    {"CL1.0", "CL1.0", 100},
    {"CL1.1", "CL1.1", 110},
    {"CL1.2", "CL1.2", 120},
    {"CL2.0", "CL2.0", 200},
    {"CL3.0", "CL3.0", 300},
    {"CL3.1", "CL3.0", 310},
    {"CLC++", "CLC++1.0", 200, true},
    {"CLC++1.0", "CLC++1.0", 200, true},
    {"CLC++2021", "CLC++2021", 300, true},
    {"c++", "CLC++1.0", 200, true, true},
};

/// Ignores case. Gives null for an unknown name.
inline const Language *findLanguage(llvm::StringRef Name) {
  for (const Language &L : Languages)
    if (L.Name.equals_insensitive(Name))
      return &L;
  return nullptr;
}

inline const Language &defaultLanguage(bool IsCXX) {
  return *findLanguage(IsCXX ? "CLC++2021" : "CL1.2");
}

inline const Language &defaultLanguageOf(llvm::StringRef FileName) {
  return defaultLanguage(FileName.ends_with(".clcpp"));
}

} // namespace oclc

#endif
