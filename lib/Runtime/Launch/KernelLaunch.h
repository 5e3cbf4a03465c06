// The command that runs a kernel over an ND-range.

#ifndef OCLC_RUNTIME_LAUNCH_KERNELLAUNCH_H
#define OCLC_RUNTIME_LAUNCH_KERNELLAUNCH_H

#include "Launch/Geometry.h"
#include "Runtime/Core/Kernel.h"
#include "Runtime/Core/Queue.h"

namespace oclc::runtime {

class Relative;

/// Gives \p Out the work of running \p Source with its present arguments, on
/// \p Target, which outlives it.
Status prepareLaunch(const Kernel &Source, const NDRange &Range,
                     const Device &Target, Command &Out,
                     Relative *AsChild = nullptr);

/// The local size that such a launch gets if it gives none.
Status suggestGroupSize(const Kernel &Source, const NDRange &Range,
                        const Device &Target, Size3 &Out);

} // namespace oclc::runtime

#endif
