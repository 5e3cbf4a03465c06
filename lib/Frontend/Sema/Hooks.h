// Where oclc steps into Clang's semantic analysis.
//
// Clang has no callback for a call or an operator that it is building, and
// afterwards is too late: overloads are chosen and constants are evaluated by
// then. So the linker sends Clang's calls of a few of its own functions to
// Hooks.cpp first (`--wrap`; CMakeLists.txt names them).

#ifndef OCLC_FRONTEND_SEMA_HOOKS_H
#define OCLC_FRONTEND_SEMA_HOOKS_H

#include "Frontend/Sema/BuiltinOverloads.h"
#include "clang/Sema/ExternalSemaSource.h"

namespace oclc {

class Budget;

/// What the hooks need. It must be the only external source of each Sema.
class Hooks : public clang::ExternalSemaSource {
public:
  explicit Hooks(Budget &Limits) : Limits(Limits) {}

  static Hooks &of(const clang::Sema &S);

  Budget &Limits;
  BuiltinOverloads Builtins;

private:
  void InitializeSema(clang::Sema &S) override { Actions = &S; }
  bool LookupUnqualified(clang::LookupResult &Result, clang::Scope *) override;

  clang::Sema *Actions = nullptr;
};

} // namespace oclc

#endif
