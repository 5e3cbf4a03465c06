// Turning a workload into a case of a contest.
#pragma once

#include "Harness/Contest.h"
#include "Workloads/Workloads.h"

namespace bench {

/// Seconds from the first enqueue until the last launch has finished.
Case kernelTime(const Options &Given, const Workload &Work);

/// Seconds from creating the program to the end of its first, small launch.
/// Unless \p MayHitCache, no two builds have the same options.
Case buildTime(const Options &Given, const Workload &Work,
               bool MayHitCache = false);

/// What the driver is given: the workload's source, or what oclc makes of it.
std::string programBytes(const Options &Given, const Workload &Work, Route Via);

} // namespace bench
