// From what a caller asks for to what an entry point is told.

#ifndef OCLC_LAUNCH_GEOMETRY_H
#define OCLC_LAUNCH_GEOMETRY_H

#include "Launch/GroupSize.h"
#include "Program/Device.h"
#include "Program/LaunchABI.h"

#include <optional>

namespace oclc {

/// Unused dimensions have offset 0 and size 1.
struct NDRange {
  unsigned Dimensions = 1;
  Size3 Offset = {0, 0, 0};
  Size3 Global = {1, 1, 1};
  std::optional<Size3> Local;

  bool isEmpty() const { return !Global[0] || !Global[1] || !Global[2]; }
};

/// Why a range is not valid.
enum class RangeFault {
  None,
  OffsetOverflows,
  TooManyItems,
  // These depend on the kernel.
  NotRequiredSize,
  SideTooLong,
  GroupTooLarge,
  Ragged,
};

struct RangeVerdict {
  RangeFault Fault = RangeFault::None;
  /// For OffsetOverflows and Ragged.
  unsigned Dimension = 0;
};

RangeVerdict judgeRange(const NDRange &Range);
/// Whether the work-groups of \p Range suit \p Kernel.
RangeVerdict judgeGroups(const KernelInfo &Kernel, const NDRange &Range);

/// Sets the facts that follow from a valid \p Range.
void addRangeFacts(LaunchFacts &Facts, const NDRange &Range, unsigned Threads);

/// For a group. Inlining and spare lanes may take more than the kernel's own
/// variables.
inline constexpr uint64_t MaxFormPrivateSize =
    64 * device::MaxPrivateMemorySize;

/// Makes room for local memory: first the kernel's own, and then that of each
/// `local` argument. Returns its offset.
uint64_t addLocalMemory(Launch &Shared, uint64_t Size);

/// Sets the range and the scratch size, after all local memory has been added.
/// \p Range is valid and not empty. Returns false if a group's private memory
/// is more than \p PrivateLimit, which must be below 2^40.
bool setRange(Launch &Shared, const KernelInfo &Kernel, const KernelCode &Code,
              NDRange Range, unsigned Threads, uint64_t PrivateLimit);

} // namespace oclc

#endif
