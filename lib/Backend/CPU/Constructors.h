// The constructors and destructors of program-scope objects are compiled as
// kernels of one work-item, which the dynamic loader runs.

#ifndef OCLC_BACKEND_CPU_CONSTRUCTORS_H
#define OCLC_BACKEND_CPU_CONSTRUCTORS_H

#include "Program/KernelInfo.h"

namespace llvm {
class Function;
} // namespace llvm

namespace oclc {

/// Makes a function without arguments that runs \p Entry for one work-item.
llvm::Function &wrapSingleLaunch(llvm::Function &Entry, const KernelCode &Code);

} // namespace oclc

#endif
