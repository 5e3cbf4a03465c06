// The steps between the preprocessor and the parser.

#ifndef OCLC_FRONTEND_OPENCLCXX_TOKENS_H
#define OCLC_FRONTEND_OPENCLCXX_TOKENS_H

#include "clang/Basic/IdentifierTable.h"
#include "clang/Lex/Token.h"

#include <vector>

namespace oclc::openclcxx {

using Tokens = std::vector<clang::Token>;

/// The spelling of an identifier or a keyword; otherwise empty.
inline llvm::StringRef wordOf(const clang::Token &T) {
  return !T.isAnnotation() && T.getIdentifierInfo()
             ? T.getIdentifierInfo()->getName()
             : "";
}

struct SplitFile {
  /// The prelude, and the parts of the library that the program needs.
  Tokens Library;
  Tokens Program;
};

SplitFile splitOffLibrary(const Tokens &File);

/// Makes plain names of `global`, `local` and the like.
void releaseKeywords(Tokens &Text, clang::IdentifierTable &Names);

/// Gives attributes and vector constructors the form that Clang knows.
Tokens translateSyntax(Tokens Program, clang::IdentifierTable &Names,
                       clang::DiagnosticsEngine &Diagnostics);

} // namespace oclc::openclcxx

#endif
