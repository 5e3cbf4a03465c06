// Which processors share a cache or a NUMA node, as Linux tells it. Tests lay
// out their own /sys below Root.

#ifndef OCLC_RUNTIME_CORE_TOPOLOGY_H
#define OCLC_RUNTIME_CORE_TOPOLOGY_H

#include "llvm/ADT/ArrayRef.h"

#include <CL/cl.h>
#include <string>
#include <vector>

namespace oclc::runtime::host {

/// The processors in the affinity mask of the process.
std::vector<unsigned> allowedProcessors();

/// The size of the last cache between \p Processor and memory, or 0.
uint64_t lastCacheSize(unsigned Processor, const std::string &Root = "");

/// \p Processors in groups that share one \p Domain, or none if one of them has
/// no such domain.
std::vector<std::vector<unsigned>>
groupByDomain(llvm::ArrayRef<unsigned> Processors,
              cl_device_affinity_domain Domain, const std::string &Root = "");

} // namespace oclc::runtime::host

#endif
