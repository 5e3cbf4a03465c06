#ifndef OCLC_BACKEND_CPU_ANALYSIS_STATE_H
#define OCLC_BACKEND_CPU_ANALYSIS_STATE_H

#include "llvm/IR/Module.h"

namespace oclc {

/// Whether launches could notice that they run different copies of the program:
/// it has a variable that changes, or may tell the address of a constant.
bool hasState(const llvm::Module &M);

} // namespace oclc

#endif
