// The command that runs a kernel over an ND-range.

#ifndef OCLC_RUNTIME_CORE_KERNELLAUNCH_H
#define OCLC_RUNTIME_CORE_KERNELLAUNCH_H

#include "Runtime/Core/GroupSize.h"
#include "Runtime/Core/Kernel.h"
#include "Runtime/Core/Queue.h"

namespace oclc::runtime {

/// A valid range. Unused dimensions have offset 0 and size 1.
struct NDRange {
  unsigned Dimensions = 1;
  Size3 Offset = {0, 0, 0};
  Size3 Global = {1, 1, 1};
  std::optional<Size3> Local;

  bool isEmpty() const { return !Global[0] || !Global[1] || !Global[2]; }
};

/// Gives \p Out the work of running \p Source with its present arguments, on
/// \p Target, which outlives it.
Status prepareLaunch(const Kernel &Source, const NDRange &Range,
                     const Device &Target, Command &Out);

} // namespace oclc::runtime

#endif
