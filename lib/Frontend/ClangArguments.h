#ifndef OCLC_FRONTEND_CLANGARGUMENTS_H
#define OCLC_FRONTEND_CLANGARGUMENTS_H

#include "Frontend/SourceCompiler.h"

namespace oclc {

/// The arguments of `clang -cc1` for \p Options, without the input.
std::vector<std::string> clangArguments(const SourceOptions &Options,
                                        llvm::StringRef HeaderFolder);

/// The same as options of Clang's driver, which is how clangd takes them.
std::vector<std::string> editorArguments(const SourceOptions &Options,
                                         llvm::StringRef HeaderFolder);

} // namespace oclc

#endif
