// How the runtime calls CPU code. Any change here needs a new LaunchABIVersion,
// which makes the runtime rebuild older binaries from their bitcode.

#ifndef OCLC_PROGRAM_LAUNCHABI_H
#define OCLC_PROGRAM_LAUNCHABI_H

#include <cstdint>

struct DeviceRequest;

namespace oclc {

inline constexpr uint32_t LaunchABIVersion = 2;

/// Alignment of the argument block, the scratch memory and each `local`
/// argument within it: the size of the largest built-in type.
inline constexpr uint64_t LaunchAlignment = 128;

/// One argument of a printf call, after the default promotions.
struct PrintfArgument {
  uint32_t Offset; ///< Where its bytes start in the call's data.
  uint8_t ElementSize;
  uint8_t ElementCount; ///< 1 for a scalar.
  uint8_t IsFloat;
  uint8_t IsPointer;
};

/// Why a work-item of the plain form has stopped.
enum class StopKind : uint8_t {
  Ready,
  Returned,
  // For the whole work-group.
  Barrier,
  GroupReduce,
  GroupScan,
  /// It may be waiting for another work-item, which should get a turn.
  Yield,
  /// For the whole sub-group.
  SubGroupBarrier,
  // For those of a sub-group that come the same way.
  Ballot,
  Shuffle,
  LaneReduce,
};

/// Numbered as in Builtins/Primitives.h.
enum class GroupOperation : uint8_t { Add, Min, Max, UnsignedMin, UnsignedMax };
enum class GroupValueType : uint8_t { Int, Long, Float, Double };

/// Starts the private memory of a work-item that can stop.
struct ItemState {
  /// Where it goes on; 0 at the start. Places are numbered in the order in
  /// which lanes would reach them.
  uint32_t Place;
  StopKind Kind;
  GroupOperation Operation;
  GroupValueType Type;
  /// What it passes to a collective, and then its result, in the low bits.
  uint64_t Value;
  /// The identity of a reduction, or the lane that a shuffle reads.
  uint64_t Operand;
  uint32_t LocalId[3];
  uint32_t Lane;
};

/// A work-group whose work-items take turns.
struct GroupState {
  /// Runs a work-item until it stops again.
  void (*Resume)(GroupState *Self, ItemState *Item);
  /// The kernel's arguments and the group's ids, for Resume alone.
  const void *Context;
  /// The ItemStates in the order of their linear ids, ItemSize bytes apart.
  char *Items;
  uint64_t ItemSize;
  uint64_t LocalSize[3];
  uint64_t SubGroupSize;
  /// Floating-point sums round as in the lane form: this many work-items are
  /// added as a tree, and no tree crosses a multiple of RowSize.
  uint64_t TreeSize;
  uint64_t RowSize;
  /// A loop that may wait counts this down, and yields once it is negative.
  int64_t Patience;
};

/// What all work-groups of a launch share. Unused dimensions have offset 0 and
/// size 1.
struct Launch {
  /// Answers a builtin of device-side enqueue, or is null. It comes first,
  /// where the builtins look for it.
  int64_t (*Serve)(Launch *Self, const DeviceRequest *Request);
  uint64_t GlobalOffset[3];
  uint64_t GlobalSize[3];
  /// As enqueued. The last group of a dimension may be smaller.
  uint64_t LocalSize[3];
  uint64_t NumGroups[3];
  /// Where local memory ends in the scratch memory and private memory starts.
  uint64_t PrivateOffset;
  /// The size of the whole scratch memory.
  uint64_t ScratchSize;
  uint64_t WorkDim;
  /// Which KernelCode::Counters each thread has stand-ins for: Counter::flag().
  uint64_t OwnsCounters;
  /// 1 if no two arguments point into the same memory, else 0.
  uint64_t BuffersAreDisjoint;
  /// Runs all work-items of a group to their end.
  void (*TakeTurns)(GroupState *Group);
  /// Lets another thread have the processor.
  int (*Yield)();
  /// Formats and prints for one work-item. Returns 0, or -1 on failure.
  int32_t (*Printf)(const Launch *Self, const char *Format,
                    const PrintfArgument *Arguments, uint32_t Count,
                    const void *Data);
};

/// Runs the work-groups [First, End), numbered with dimension 0 fastest, in the
/// default floating-point mode.
///
/// \p Arguments holds each argument at its KernelArgument::Offset: the bytes of
/// a value, the address of a buffer, an ImageDescriptor or a PipeDescriptor, a
/// queue's handle, a sampler's CLK_ bits in 64 bits, or a `local` argument's
/// offset within \p Scratch in 64 bits.
///
/// \p Scratch belongs to the calling thread. It holds the kernel's own local
/// variables, then the `local` arguments, then private memory.
using KernelEntry = void(const Launch *Shared, const void *Arguments,
                         void *Scratch, uint64_t First, uint64_t End);

} // namespace oclc

#endif
