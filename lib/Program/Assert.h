// Assertions that stay on in every build: an internal error is better than a
// wrong kernel, and the tests then run what users run. A check that walks a
// whole function belongs under PassRunner::verify instead.

#ifndef OCLC_PROGRAM_ASSERT_H
#define OCLC_PROGRAM_ASSERT_H

#include "llvm/Support/Compiler.h"
#include "llvm/Support/ErrorHandling.h"

/// \p Invariant is a string literal that says what must hold.
#define OCLC_ASSERT(Condition, Invariant)                                      \
  (LLVM_LIKELY(Condition)                                                      \
       ? void()                                                                \
       : llvm::reportFatalInternalError(__FILE_NAME__                          \
                                        ": broken invariant: " Invariant))

#endif
