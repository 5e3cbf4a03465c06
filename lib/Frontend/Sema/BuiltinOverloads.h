// The builtins as a scope around the program's.
//
// Clang declares a builtin's overloads anew wherever it finds nothing else of
// that name. So one function of the program would hide them all, or be merged
// with one of them. Here the program's declarations never meet the builtins.
// A call chooses among the program's global functions and the builtins whose
// parameters differ from theirs. A variable, a type or a member of a namespace
// hides the builtins, as it would hide any other global function.

#ifndef OCLC_FRONTEND_SEMA_BUILTINOVERLOADS_H
#define OCLC_FRONTEND_SEMA_BUILTINOVERLOADS_H

#include "clang/AST/Expr.h"

#include <vector>

namespace clang {
class LookupResult;
class Sema;
} // namespace clang

namespace oclc {

class BuiltinOverloads {
public:
  /// Answers a lookup that has found nothing, with one overload that stands for
  /// all until completeCallee().
  bool lookUp(clang::Sema &S, clang::LookupResult &Result);

  /// What to call in place of \p Callee.
  clang::Expr *completeCallee(clang::Sema &S, clang::Expr *Callee,
                              llvm::ArrayRef<clang::Expr *> Arguments);

  /// The builtin with the parameters of \p Called, a function of the program.
  const clang::FunctionDecl *
  replacedBy(const clang::FunctionDecl &Called) const {
    return Replaced.lookup(Called.getCanonicalDecl());
  }

private:
  using Overloads = llvm::ArrayRef<clang::FunctionDecl *>;

  Overloads overloadsOf(clang::Sema &S, const clang::DeclarationNameInfo &Name);

  llvm::DenseMap<clang::DeclarationName, std::vector<clang::FunctionDecl *>>
      Declared;
  llvm::DenseMap<const clang::FunctionDecl *, const clang::FunctionDecl *>
      Replaced;
};

} // namespace oclc

#endif
