// The lane form runs work-items in SIMD lanes.

#ifndef OCLC_BACKEND_CPU_GROUP_LANEFORM_H
#define OCLC_BACKEND_CPU_GROUP_LANEFORM_H

#include "Backend/CPU/Lower/KernelUnit.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"

namespace oclc {

/// Readies a builtin that stays out of line for Vectorizer::variant. Returns
/// the function that takes its place.
llvm::Function &prepareLibraryFunction(llvm::Function &F, PassRunner &Passes);

/// Consumes the unit's Body, and sets its Entry and the rest of its Code.
void compileLaneForm(KernelUnit &Kernel, const CodeContext &Context,
                     CostObserver *Observer);

} // namespace oclc

#endif
