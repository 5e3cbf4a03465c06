#ifndef OCLC_BACKEND_CPU_GROUP_LANEPLAN_H
#define OCLC_BACKEND_CPU_GROUP_LANEPLAN_H

#include "Backend/CPU/Base/Shortcuts.h"
#include "Backend/CPU/Lower/Lower.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// How a kernel's work-items map to lanes.
struct LanePlan {
  /// The lanes of the version that runs full chunks with no mask. It is the
  /// width of the private layout.
  unsigned Wide = 1;
  /// The lanes of the masked version, which can run anything.
  unsigned Narrow = 1;
  /// Unset for kernels that would take too long to compile twice.
  bool HasWideVersion = true;
  /// Whether the whole group is one row.
  bool IsLinear = false;
  /// Unset if the kernel or the user fixes the number of lanes.
  bool MayUseOneLane = false;
};

/// Whether to run the whole group as one row.
bool needsLinearLayout(const KernelInfo &Kernel, const GroupUse &Use,
                       unsigned Narrow);

/// \p F must be in the form that FlowTree needs. \p VectorBits is as
/// keepsVectorsWhole gave it.
LanePlan planLanes(llvm::Function &F, const KernelInfo &Kernel,
                   const KernelCode &Form, const GroupUse &Use,
                   std::optional<unsigned> VectorBits, const SIMDTarget &Target,
                   unsigned Forced, const Shortcuts &Allowed);

/// The kernel's \p Plan, with fewer lanes if \p Region has no use for so many.
LanePlan planRegion(llvm::Function &Region, LanePlan Plan,
                    const SIMDTarget &Target, Shortcuts &Allowed);

} // namespace oclc

#endif
