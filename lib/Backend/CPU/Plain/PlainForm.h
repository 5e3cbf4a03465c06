// The plain form is the meaning of a kernel. It runs one work-item at a time,
// keeps calls, and has no condition.

#ifndef OCLC_BACKEND_CPU_PLAIN_PLAINFORM_H
#define OCLC_BACKEND_CPU_PLAIN_PLAINFORM_H

#include "Backend/CPU/Lower/KernelUnit.h"

namespace oclc {

/// Gives each of \p Kernels its entry point. The functions that they call may
/// serve no other kernels, and must take their queries as parameters.
void compilePlainForms(llvm::ArrayRef<KernelUnit *> Kernels,
                       const CodeContext &Context);

} // namespace oclc

#endif
