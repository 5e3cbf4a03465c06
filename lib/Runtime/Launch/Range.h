// Checking the ND-range of a launch, be it the host's or a kernel's.

#ifndef OCLC_RUNTIME_LAUNCH_RANGE_H
#define OCLC_RUNTIME_LAUNCH_RANGE_H

#include "Launch/Geometry.h"
#include "Runtime/Core/Kernel.h"

namespace oclc::runtime {

Status readRange(cl_uint Dimensions, const size_t *Offset, const size_t *Global,
                 const size_t *Local, NDRange &Range);

/// Whether the work-groups of \p Range suit the kernel.
Status checkGroupSize(const Kernel &Source, const NDRange &Range);

} // namespace oclc::runtime

#endif
