// Keeps what LLVM's types lack of the structs that kernels take.

#ifndef OCLC_FRONTEND_RECORDTYPES_H
#define OCLC_FRONTEND_RECORDTYPES_H

namespace clang {
class CodeGenerator;
} // namespace clang

namespace oclc {

/// Gives ArgumentTypesMetadata to those kernels in the finished module of
/// \p Generator that need it.
void recordArgumentTypes(clang::CodeGenerator &Generator);

} // namespace oclc

#endif
