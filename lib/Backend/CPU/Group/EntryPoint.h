// The entry point of the lane form.

#ifndef OCLC_BACKEND_CPU_GROUP_ENTRYPOINT_H
#define OCLC_BACKEND_CPU_GROUP_ENTRYPOINT_H

#include "Backend/CPU/Group/LanePlan.h"
#include "Backend/CPU/Group/Regions.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// Fills in the private sizes of \p Code, whose other fields must be
/// set, and erases the regions. The result keeps its variables in allocas.
llvm::Function &buildEntryPoint(const KernelInfo &Kernel, KernelCode &Code,
                                SplitKernel &Split, const PrivateLayout &Layout,
                                const LanePlan &Plan, Vectorizer &Lanes);

} // namespace oclc

#endif
