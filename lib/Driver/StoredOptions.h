// The options that act on a whole program, but are given for one file. They
// travel in its module as flags, so that they still hold when it is linked
// later, or rebuilt from a program binary.

#ifndef OCLC_DRIVER_STOREDOPTIONS_H
#define OCLC_DRIVER_STOREDOPTIONS_H

#include "Driver/Options.h"

namespace oclc {

void storeOptions(const Options &Opts, llvm::Module &M);

/// \p Opts, and what \p Program has stored where they say nothing.
Options withStoredOptions(Options Opts, const llvm::Module &Program);

} // namespace oclc

#endif
