// The builtins that Clang's table lacks: those of Intel's sub-group extensions,
// and the extended async copies. Like Clang's own, each is declared only when a
// program first names it, as hundreds of prototypes would slow every build.

#ifndef OCLC_FRONTEND_SEMA_LATEBUILTINS_H
#define OCLC_FRONTEND_SEMA_LATEBUILTINS_H

#include "clang/AST/Decl.h"

#include <vector>

namespace clang {
class Sema;
} // namespace clang

namespace oclc {

/// Whether \p Name starts as these do.
bool mayBeLateBuiltin(llvm::StringRef Name);

/// All overloads of \p Name, or none unless its extension's macro is defined.
std::vector<clang::FunctionDecl *>
declareLateBuiltins(clang::Sema &S, const clang::DeclarationNameInfo &Name);

} // namespace oclc

#endif
