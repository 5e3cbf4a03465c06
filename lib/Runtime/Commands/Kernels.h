// The command that launches a kernel, from the range that the API gives.

#ifndef OCLC_RUNTIME_COMMANDS_KERNELS_H
#define OCLC_RUNTIME_COMMANDS_KERNELS_H

#include "Runtime/Commands/Checks.h"
#include "Runtime/Launch/KernelLaunch.h"
#include "Runtime/Launch/Range.h"

namespace oclc::runtime {

NDRange readRange(Checks &Call, cl_uint Dimensions, const size_t *Offset,
                  const size_t *Global, const size_t *Local);

/// \p Source is null only after a failure.
Command launchKernel(Checks &Call, cl_command_type Type, const Kernel *Source,
                     const NDRange &Range);

} // namespace oclc::runtime

#endif
