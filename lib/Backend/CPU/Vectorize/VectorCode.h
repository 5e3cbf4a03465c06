#ifndef OCLC_BACKEND_CPU_VECTORIZE_VECTORCODE_H
#define OCLC_BACKEND_CPU_VECTORIZE_VECTORCODE_H

#include "Backend/CPU/Base/SIMDTarget.h"
#include "Backend/Passes/PassRunner.h"

namespace oclc {

/// The last steps for a function that the Vectorizer has emitted into.
void optimizeVectorCode(llvm::Function &F, const SIMDTarget &Target,
                        PassRunner &Passes);

} // namespace oclc

#endif
