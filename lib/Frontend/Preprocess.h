#ifndef OCLC_FRONTEND_PREPROCESS_H
#define OCLC_FRONTEND_PREPROCESS_H

#include <string>

namespace clang {
class Preprocessor;
class PreprocessorOutputOptions;
} // namespace clang

namespace oclc {

/// The text for -E, which compiles to the same code as the source.
std::string preprocess(clang::Preprocessor &PP,
                       const clang::PreprocessorOutputOptions &Options);

} // namespace oclc

#endif
