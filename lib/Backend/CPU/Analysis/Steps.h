#ifndef OCLC_BACKEND_CPU_ANALYSIS_STEPS_H
#define OCLC_BACKEND_CPU_ANALYSIS_STEPS_H

#include <cstdint>

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// The most instructions that a call of \p F can run, whatever its data, or
/// UINT64_MAX if that is unknown or large.
uint64_t countSteps(llvm::Function &F);

} // namespace oclc

#endif
