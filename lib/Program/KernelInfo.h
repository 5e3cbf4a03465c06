// The description of a kernel that the compiler hands to the runtime.

#ifndef OCLC_PROGRAM_KERNELINFO_H
#define OCLC_PROGRAM_KERNELINFO_H

#include "Program/LaunchFacts.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace oclc {

/// SPIR's address spaces, with their LLVM numbers.
enum AddressSpace : unsigned {
  PrivateSpace = 0,
  GlobalSpace = 1,
  ConstantSpace = 2,
  LocalSpace = 3,
  GenericSpace = 4,
};

/// A kernel whose name is this and a number runs a block that kernels enqueue.
/// They are in the order of their numbers, and the host does not see them.
inline constexpr char BlockKernelPrefix[] = "__oclc_block.";

enum class ArgumentKind : uint8_t {
  Value,
  Buffer, ///< A `global` or `constant` pointer.
  Local,
  Image,
  Sampler,
  Pipe,
  Queue,
};

enum class AccessQualifier : uint8_t { None, ReadOnly, WriteOnly, ReadWrite };

struct KernelArgument {
  std::string Name;
  std::string TypeName; ///< As CL_KERNEL_ARG_TYPE_NAME gives it.
  ArgumentKind Kind = ArgumentKind::Value;
  AddressSpace Space = PrivateSpace;
  AccessQualifier Access = AccessQualifier::None;
  bool IsConst = false;
  bool IsRestrict = false;
  bool IsVolatile = false;
  /// The argument's place in the argument block.
  uint32_t Offset = 0;
  uint32_t Size = 0;
  uint32_t Alignment = 1;
};

/// One form of a kernel in CPU code.
struct KernelCode {
  /// The name of the KernelEntry in the shared object.
  std::string Symbol;
  /// It runs one work-item at a time, and not in lanes.
  bool IsPlain = false;
  /// It is right only for launches that imply this.
  LaunchFacts Assumes;
  /// A group may wait for an earlier one, so groups must start in order.
  bool Waits = false;
  /// A work-item runs no more instructions than this, whatever its data.
  uint64_t MaxSteps = UINT64_MAX;
  /// The local size in dimension 0 should be a multiple of this.
  uint32_t VectorWidth = 1;
  /// The kernel cannot tell how work-items are grouped, so the runtime may use
  /// any local size, however large and whether or not it divides the range.
  bool IgnoresGroups = false;
  /// Only then: it walks down columns too, so square groups use the cache best.
  bool PrefersTiles = false;
  /// The kernel is to be launched with dimensions 0 and 1 exchanged.
  bool SwapsDimensions = false;
  /// The buffer arguments that it only adds to: see CounterABI.h.
  std::vector<uint32_t> Counters;
  /// Private memory that does not depend on the local size.
  uint64_t FixedPrivateSize = 0;
  /// Private memory for each work-item of a group whose size in dimension 0 is
  /// rounded up to a multiple of VectorWidth.
  uint64_t PrivateSizePerItem = 0;

  /// The private memory that the scratch memory must hold for one work-group.
  uint64_t privateSize(const uint64_t LocalSize[3]) const {
    uint64_t Row = (LocalSize[0] + VectorWidth - 1) / VectorWidth * VectorWidth;
    return FixedPrivateSize +
           PrivateSizePerItem * Row * LocalSize[1] * LocalSize[2];
  }
};

struct KernelInfo {
  std::string Name;
  std::vector<KernelArgument> Arguments;
  uint32_t ArgumentBlockSize = 0;
  /// As CL_KERNEL_ATTRIBUTES gives them.
  std::string Attributes;
  /// reqd_work_group_size, or zeros.
  std::array<uint64_t, 3> RequiredGroupSize = {};
  /// Whether the local size must divide the global size.
  bool NeedsUniformGroups = true;
  /// The size of the kernel's own `local` variables.
  uint64_t LocalMemorySize = 0;
  /// intel_reqd_sub_group_size, or 0.
  uint32_t RequiredSubGroupSize = 0;

  // The rest is for CPUs.
  /// The size of all sub-groups but the last of a work-group.
  uint32_t SubGroupSize = 1;
  /// The arrays and structs of a work-item, before any optimisation.
  uint64_t PrivateMemorySize = 0;
  /// Whether a group may need those of all its work-items at once.
  bool MayMeet = false;
  /// The best first. In a whole binary the last is right for every launch.
  std::vector<KernelCode> Forms;

  bool takes(ArgumentKind Kind) const {
    return std::ranges::count(Arguments, Kind, &KernelArgument::Kind) > 0;
  }
  uint64_t requiredItems() const {
    return RequiredGroupSize[0] * RequiredGroupSize[1] * RequiredGroupSize[2];
  }
  bool hasLocalMemory() const {
    return LocalMemorySize > 0 || takes(ArgumentKind::Local);
  }
};

} // namespace oclc

#endif
