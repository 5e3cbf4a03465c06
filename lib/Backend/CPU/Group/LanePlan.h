#ifndef OCLC_BACKEND_CPU_GROUP_LANEPLAN_H
#define OCLC_BACKEND_CPU_GROUP_LANEPLAN_H

#include "Backend/CPU/Lower/Lower.h"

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

/// The lanes of one register, or \p Forced if that is fewer and not 0.
unsigned narrowWidth(const SIMDTarget &Target, unsigned Forced);

/// Whether to run the whole group as one row.
bool needsLinearLayout(const KernelInfo &Kernel, const GroupUse &Use,
                       unsigned Narrow);

/// \p F must be in the form that FlowTree needs.
LanePlan planLanes(llvm::Function &F, const KernelInfo &Kernel,
                   const GroupUse &Use, const SIMDTarget &Target,
                   unsigned Forced);

/// The kernel's \p Plan, with fewer lanes if \p Region has no use for so many.
LanePlan planRegion(llvm::Function &Region, LanePlan Plan,
                    const SIMDTarget &Target);

} // namespace oclc

#endif
