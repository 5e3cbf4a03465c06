// Text from a web page, a word processor or several joined files brings along
// characters that show as space or as nothing. Outside literals they are white
// space.

#ifndef OCLC_FRONTEND_PASTEDSPACE_H
#define OCLC_FRONTEND_PASTEDSPACE_H

#include "llvm/Support/MemoryBuffer.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace oclc {

/// A copy of \p Source with a space for each byte of those characters, so that
/// columns stay as they are. Null if there is none.
std::unique_ptr<llvm::MemoryBuffer>
blankPastedSpace(llvm::MemoryBufferRef Source,
                 const clang::LangOptions &Language);

} // namespace oclc

#endif
