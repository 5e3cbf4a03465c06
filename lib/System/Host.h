// Facts about the machine, and the share of it that this process may use.

#ifndef OCLC_SYSTEM_HOST_H
#define OCLC_SYSTEM_HOST_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace oclc::runtime::host {

/// The monotonic clock, in nanoseconds.
uint64_t now();

/// The processors that the affinity mask and the container's quota allow.
/// Tests lay out their own /proc and /sys below \p Root.
unsigned usableProcessors(const std::string &Root = "");

inline constexpr unsigned MaxThreads = 1024;

/// What OCLC_THREADS says, or else one for each usable processor.
unsigned defaultThreads();

/// Physical memory in bytes, or the container's limit if that is lower.
uint64_t usableMemory(const std::string &Root = "");

/// The first value of \p Key in /proc/cpuinfo, or an empty string.
std::string processorFact(llvm::StringRef Key);

/// The value of an environment variable, if it is a number.
std::optional<uint64_t> numberFromEnvironment(const char *Name);

/// Whether a debugger is attached to this process.
bool isTraced();

/// Whether the calling thread has enough stack left for any kernel.
bool hasStackForKernels();

} // namespace oclc::runtime::host

#endif
