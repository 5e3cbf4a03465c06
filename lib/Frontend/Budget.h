// Stops Clang when a program passes one of the limits.

#ifndef OCLC_FRONTEND_BUDGET_H
#define OCLC_FRONTEND_BUDGET_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <csetjmp>
#include <cstdint>

namespace clang {
class Preprocessor;
} // namespace clang

namespace oclc {

class Budget {
public:
  /// Gives false if a limit cut \p Work short, after a diagnostic. Clang cannot
  /// be cancelled, so its frames are abandoned, as in LLVM's crash recovery.
  /// Its objects must then be neither used nor destroyed.
  ///
  /// When the time is up, the process gets SIGPROF, which ends it.
  bool run(llvm::function_ref<void()> Work);

  /// Counts the tokens, inclusions and macro expansions of \p Source.
  void watch(clang::Preprocessor &Source);

  void countSpecialization(clang::SourceLocation At);

  /// Cuts the work short if \p Used is more than \p Limit.
  void check(uint64_t Used, uint64_t Limit, const char *Unit,
             clang::SourceLocation At);

private:
  class Watcher;

  struct Counter {
    uint64_t Limit;
    const char *Unit;
    uint64_t Used = 0;
  };

  void charge(Counter &C, uint64_t Amount, clang::SourceLocation At);

  clang::Preprocessor *PP = nullptr;
  std::jmp_buf Escape;
  Counter Tokens, ExpandedTokens, Inclusions, Specializations;
};

} // namespace oclc

#endif
