// Builds the function that the runtime calls: loops over groups, regions, rows
// and chunks, around the vectorised regions.

#ifndef OCLC_BACKEND_CPU_GROUP_ENTRYPOINT_H
#define OCLC_BACKEND_CPU_GROUP_ENTRYPOINT_H

#include "Backend/CPU/Group/LanePlan.h"
#include "Backend/CPU/Group/Regions.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// Fills in the private sizes of \p Kernel's Code, whose other fields must be
/// set, and erases the regions. The result keeps its variables in allocas.
llvm::Function &buildEntryPoint(KernelInfo &Kernel, SplitKernel &Split,
                                const PrivateLayout &Layout,
                                const LanePlan &Plan, Vectorizer &Lanes);

} // namespace oclc

#endif
