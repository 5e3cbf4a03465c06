// How a kernel that was built for oclc-check talks to the runtime. Such code is
// never stored in a program binary that the host sees, so it has no version.

#ifndef OCLC_PROGRAM_CHECKABI_H
#define OCLC_PROGRAM_CHECKABI_H

#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"

namespace oclc::check {

/// What a build instruments. Each includes Bounds.
enum Instrumentation : uint32_t {
  Bounds = 1,
  Validity = 2,
  Races = 4,
  Meetings = 8,
  /// Breaks into the debugger whenever Thread::Traps is set.
  Traps = 16,
};

/// Whether the runtime follows work-groups, and starts each by itself. It is
/// then told local linear ids, and otherwise global ones.
inline bool followsGroups(uint32_t Wanted) { return Wanted != Bounds; }

/// A tag names the object that a pointer was derived from. It is never 0.
namespace tag {
inline constexpr uint64_t ObjectMask = (1 << 24) - 1;
inline constexpr uint64_t Present = 1 << 24;
inline constexpr uint64_t Private = 1 << 25;
/// The runtime wants to see such accesses even if they are within bounds.
inline constexpr uint64_t WatchReads = 1 << 26;
inline constexpr uint64_t WatchWrites = 1 << 27;
inline constexpr unsigned SizeShift = 28;
inline constexpr uint64_t MaxSize = UINT64_MAX >> SizeShift;

constexpr uint64_t make(uint64_t Object, uint64_t Size, uint64_t Flags = 0) {
  return std::min(Size, MaxSize) << SizeShift | Flags | Present | Object;
}
} // namespace tag

/// The first objects of every kernel. The second is all memory of which nothing
/// is known, and a pointer to it lies about in its middle.
inline constexpr uint32_t NullObject = 0, UnknownObject = 1;
inline constexpr uint64_t UnknownOffset = (tag::MaxSize + 1) / 2;

/// What the runtime answers for an access. Any other value allows it too, and
/// is the address of its shadow, in which a set bit is uninitialised.
inline constexpr uint64_t Refused = 0, Allowed = 1;

enum class SiteKind : uint8_t {
  // For Thread::Read and Thread::Write, and the first two for Thread::Texel.
  Read,
  Write,
  /// Its source is one byte.
  Fill,
  AtomicRead,
  AtomicWrite,
  /// Its source is the value that it expects.
  CompareExchange,
  // For Thread::Fault.
  MemberIndex, ///< The index and the array's length.
  Texel,       ///< The three coordinates.
  PacketIndex, ///< The index.
  UninitializedBranch,
  UninitializedAddress,
  UninitializedStore, ///< The tag.
  // For Thread::Leave, Thread::Copy and Thread::Await.
  GroupMeeting,
  SubGroupMeeting,
  Copy,
  Wait,
  /// Of a function that stays a call. It is only ever part of a path.
  Call,
};

/// Above the number of a site, a kernel passes the path of calls that has led
/// to it. Each call adds at the bottom its index among its function's Callers.
inline constexpr unsigned SiteBits = 24;
inline constexpr uint64_t SiteMask = (1 << SiteBits) - 1;

/// A line of a function that was running.
struct Frame {
  std::string Function;
  std::string File;
  uint32_t Line = 0; ///< 0 if unknown.
  uint32_t Column = 0;
  /// Empty unless the program holds its source.
  std::string Text;
};

template <class Coder> void members(Coder &C, Frame &F) {
  C(F.Function, F.File, F.Line, F.Column, F.Text);
}

/// One check in the code.
struct Site {
  SiteKind Kind = SiteKind::Read;
  /// The access is part of an async copy.
  bool IsAsync = false;
  /// The atomic's scope is no wider than its work-group.
  bool IsNarrow = false;
  uint32_t Alignment = 1;
  /// The builtin that is called there, if that matters.
  std::string Builtin;
  /// Indices of frames, the innermost first, up to the function that it is in.
  std::vector<uint32_t> Stack;
  /// That function, as an index of KernelTable::Callers.
  uint32_t Within = 0;
  /// The objects that a fault may be about.
  std::vector<uint32_t> Objects;
};

template <class Coder> void members(Coder &C, Site &S) {
  C(S.Kind, S.IsAsync, S.IsNarrow, S.Alignment, S.Builtin, S.Stack, S.Within,
    S.Objects);
}

/// How a kernel's code may use an object.
struct Usage {
  bool Reads = false;
  bool Writes = false;
  bool IsAtomic = false;
  /// A power of two that divides the offset and size of each aligned access.
  uint32_t Granule = 128;
  /// The largest that an access needs.
  uint32_t Alignment = 1;

  /// Whether a read may leave its stamp among those of writes, where there is
  /// none. An update in place then touches one plane, which matters where the
  /// stamps are many times the size of the data.
  bool sharesPlanes() const { return Granule < 4 && !IsAtomic; }

  bool operator==(const Usage &) const = default;
  void add(Usage More) {
    *this = {Reads || More.Reads, Writes || More.Writes,
             IsAtomic || More.IsAtomic, std::min(Granule, More.Granule),
             std::max(Alignment, More.Alignment)};
  }
};

template <class Coder> void members(Coder &C, Usage &U) {
  C(U.Reads, U.Writes, U.IsAtomic, U.Granule, U.Alignment);
}

inline constexpr uint32_t NoArgument = UINT32_MAX;

/// A variable, or what a kernel's argument points to.
struct Variable {
  std::string Name;
  AddressSpace Space = PrivateSpace;
  uint32_t Argument = NoArgument;
  uint64_t Size = 0;
  Usage Used;
};

template <class Coder> void members(Coder &C, Variable &V) {
  C(V.Name, V.Space, V.Argument, V.Size, V.Used);
}

/// All that the compiler tells of one instrumented kernel.
struct KernelTable {
  std::string Name;
  std::vector<Frame> Frames;
  std::vector<Site> Sites;
  std::vector<Variable> Objects;
  /// The sites that call each function. The first is the kernel, and has none.
  std::vector<std::vector<uint32_t>> Callers;
  /// Through pointers that may lead to any object.
  Usage Stray = {};
  /// Whether it calls Thread::Order.
  bool Orders = false;

  Usage usageOf(uint32_t Object) const {
    Usage All = Objects[Object].Used;
    if (Objects[Object].Space != ConstantSpace)
      All.add(Stray);
    return All;
  }
};

template <class Coder> void members(Coder &C, KernelTable &T) {
  C(T.Name, T.Frames, T.Sites, T.Objects, T.Callers, T.Stray, T.Orders);
}

struct ProgramTable {
  std::vector<KernelTable> Kernels;
  /// The bitcode from before the instrumentation.
  std::string Original;
};

template <class Coder> void members(Coder &C, ProgramTable &T) {
  C(T.Kernels, T.Original);
}

// Numbered as in OpenCL C.
enum MemoryOrder : uint8_t {
  Relaxed,
  Acquire = 2,
  Release,
  AcquireRelease,
  Sequential
};
enum MemoryScope : uint8_t {
  WorkItemScope,
  WorkGroupScope,
  DeviceScope,
  AllDevicesScope
};
enum FenceFlags : uint8_t { LocalFence = 1, GlobalFence = 2, ImageFence = 4 };

enum class OrderStep : uint8_t { BeforeWrite, AfterRead, Fence };

/// Says which work-item made an access, where and when. From the bottom it has
/// these flags, the site, the work-item, the time, the group and an epoch.
using Stamp = uint64_t;
enum StampFlags : uint8_t { AsyncStamp = 1, AtomicStamp = 2, WriteStamp = 4 };
inline constexpr unsigned SiteShift = 3;

/// What a kernel's own code needs to check an object. It does not change while
/// a group runs. Addresses are those that go with offset 0.
struct Lookout {
  uint64_t Tag;
  /// For code that deals with the shadow and the cells by itself.
  uint64_t OwnTag;
  /// Null if nothing is known to be uninitialised.
  char *Shadow;
  /// For each granule, the stamps of its last plain write and of two other
  /// accesses: the earliest that nothing is known to follow, and the latest.
  Stamp *Writes, *First, *Latest;
  /// The same as Writes, which the optimiser must not know.
  Stamp *WritesAgain;
  /// Any smaller stamp is from an earlier use of the cells.
  Stamp Epoch;
  /// A kernel that calls Thread::Find notes here where local memory is.
  uint64_t Start;
};

/// What the entry point gets for its Launch: one for each thread. All that is
/// passed and returned has 64 bits.
struct Thread {
  using Word = uint64_t;

  Launch Shared;
  /// For the objects of the kernel's table.
  Lookout *Lookouts;
  /// By work-item, for its group and for its sub-group: 0, or the site where it
  /// waits plus 1, below a hash of the arguments that must be uniform.
  Word *Arrivals[2];
  Word Traps;
  /// For reads and for writes: whether to call Texel.
  Word WatchesTexels[2];

  /// The group's bits of a stamp, and those with the time.
  Stamp GroupStart, Now;
  /// For local memory, global memory and images: a stamp that is less than this
  /// beyond GroupStart precedes all that follows.
  Stamp Settled[3];
  /// Stamps that agree in these bits are of one work-item.
  Stamp ActorMask;
  Word ItemShift;

  Word (*Read)(Thread *, Word Site, Word Item, Word Tag, Word Offset,
               Word Size);
  /// Also for all atomics. The addresses are given only with Races.
  Word (*Write)(Thread *, Word Site, Word Item, Word Tag, Word Offset,
                Word Size, Word Address, Word Source);
  /// For a texel inside its image. \p Color is a hash of what is written.
  Word (*Texel)(Thread *, Word Site, Word Item, Word Descriptor, Word X, Word Y,
                Word Z, Word Color);
  Word (*Fault)(Thread *, Word Site, Word Item, Word, Word, Word);
  /// The tag for a pointer that was not derived from a known one.
  Word (*Find)(Thread *, Word Address, Word Space);
  Word (*OffsetIn)(Thread *, Word Tag, Word Address);
  /// \p Where is the address of an atomic, or the flags of a fence.
  Word (*Order)(Thread *, Word Step, Word Item, Word Where, Word Order,
                Word Scope);
  /// After a barrier or a collective, if the work-item's arrival is still set.
  Word (*Leave)(Thread *, Word Site, Word Item, Word Flags);
  /// Returns the event of an async copy.
  Word (*Copy)(Thread *, Word Site, Word Item, Word Arguments, Word Event);
  Word (*Await)(Thread *, Word Site, Word Item, Word Event);
};

} // namespace oclc::check

#endif
