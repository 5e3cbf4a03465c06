// Adds the checks of oclc-check to a whole program, before any optimisation.
// The result is an ordinary module for the CPU back end, with the same kernels.

#ifndef OCLC_BACKEND_CHECK_INSTRUMENT_H
#define OCLC_BACKEND_CHECK_INSTRUMENT_H

#include "Program/CheckABI.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace oclc::check {

/// \p Wanted is a set of Instrumentation. Returns a table for each kernel.
llvm::Expected<std::vector<KernelTable>> instrument(llvm::Module &M,
                                                    uint32_t Wanted);

} // namespace oclc::check

#endif
