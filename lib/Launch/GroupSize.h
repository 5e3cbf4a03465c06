// Limits on a kernel's work-groups, and the choice of their size.

#ifndef OCLC_LAUNCH_GROUPSIZE_H
#define OCLC_LAUNCH_GROUPSIZE_H

#include "Program/KernelInfo.h"

namespace oclc {

using Size3 = std::array<uint64_t, 3>;

/// The product of the sizes, or UINT64_MAX if it is more.
uint64_t volume(const Size3 &Size);

/// With dimensions 0 and 1 exchanged.
inline Size3 swapped(const Size3 &Size) { return {Size[1], Size[0], Size[2]}; }

/// The largest work-group that fits the limit on private memory; at least 1.
uint64_t maxGroupSize(const KernelInfo &Kernel);

/// A local size for a launch that gives none. \p Global holds no zero.
Size3 chooseGroupSize(const KernelInfo &Kernel, const KernelCode &Code,
                      const Size3 &Global, unsigned Threads);

/// The local size to run a kernel with that cannot tell how it is grouped. The
/// dimensions are those of its code, swapped already if need be.
Size3 chooseFreeGroupSize(const KernelCode &Code, const Size3 &Global,
                          unsigned Threads);

} // namespace oclc

#endif
