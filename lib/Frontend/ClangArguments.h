#ifndef OCLC_FRONTEND_CLANGARGUMENTS_H
#define OCLC_FRONTEND_CLANGARGUMENTS_H

#include "Frontend/SourceCompiler.h"

namespace oclc {

/// The arguments of `clang -cc1` for \p Options, without the input.
std::vector<std::string> clangArguments(const SourceOptions &Options);

} // namespace oclc

#endif
