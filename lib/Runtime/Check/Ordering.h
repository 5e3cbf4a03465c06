// Decides whether one access of a launch happens before another.
//
// Each work-group has a clock, which ticks at barriers and releases. An access
// precedes all of its group that follow a barrier with the right fence.
//
// Vector clocks would grow with the number of work-items. In their place, each
// flag through which something is released has one of 64 bits. A work-item
// notes up to when it has released its accesses, and through which bits; so
// does its group, for what came before a barrier. An acquire learns the flag's
// bit, and those that its releasers knew. Flags that share a bit can hide a
// race, but never make one up.

#ifndef OCLC_RUNTIME_CHECK_ORDERING_H
#define OCLC_RUNTIME_CHECK_ORDERING_H

#include "Program/CheckABI.h"
#include "Runtime/Check/Cells.h"

#include <atomic>

namespace oclc::check {

/// The bit of each in FenceFlags is 1 << Shared.
enum SharedSpace : uint8_t { InLocal, InGlobal, InImage };

/// What all threads of a launch share.
class LaunchOrder {
public:
  LaunchOrder(const KernelTable &Table, const Launch &Shape,
              uint32_t SubGroupSize);

  uint32_t siteOf(Stamp S) const { return bits(S, SiteShift, ItemShift); }
  uint32_t itemOf(Stamp S) const { return bits(S, ItemShift, TimeShift); }
  uint32_t timeOf(Stamp S) const { return bits(S, TimeShift, GroupShift); }
  uint64_t groupOf(Stamp S) const { return bits(S, GroupShift, EpochShift); }

  const uint32_t SubGroupSize;

private:
  friend class Ordering;

  /// Accesses before Time have been released through the bits of Flags.
  struct Released {
    std::atomic<uint32_t> Time[2];
    std::atomic<uint64_t> Flags;
  };
  enum Releaser : uint8_t { ByItem, BySubGroup, ByGroup };
  static constexpr size_t FlagSlots = 256;

  static uint64_t bits(Stamp S, unsigned From, unsigned To) {
    return (S & ((Stamp(1) << To) - 1)) >> From;
  }
  uint64_t indexOf(Releaser Who, uint64_t Group, uint32_t Item) const;
  Released &released(Releaser Who, uint64_t Group, uint32_t Item) const;

  unsigned ItemShift, TimeShift, GroupShift;
  uint64_t GroupMask;
  /// By Releaser. Null if the kernel releases nothing.
  std::unique_ptr<Pages> Records[3];
  /// By a hash of a flag's address: what an acquire learns there.
  std::atomic<uint64_t> Carried[FlagSlots] = {};
};

/// The order within the work-group that one thread is running.
class Ordering {
public:
  /// It keeps the parts of \p Shown that are about stamps.
  Ordering(LaunchOrder &All, Thread &Shown);

  void startGroup(uint64_t Group, uint32_t Size);

  /// Without an epoch.
  Stamp stamp(uint64_t Site, uint64_t Item, uint8_t Flags) const {
    return Shown.Now | Item << Shown.ItemShift | Site << SiteShift | Flags;
  }
  /// Whether \p Old is stale, or precedes \p Own for a plain reason.
  bool surelyPrecedes(Stamp Old, Stamp Own, Stamp Epoch,
                      SharedSpace Space) const {
    return Old < Epoch ||
           Old - (Epoch | Shown.GroupStart) < Shown.Settled[Space] ||
           ((((Old ^ Own) & Shown.ActorMask) | (Own & AsyncStamp)) == 0 &&
            Space != InImage);
  }
  /// For an \p Old of this epoch.
  bool precedes(Stamp Old, Stamp Own, SharedSpace Space) const;

  void passBarrier(uint64_t Flags);
  void passSubGroupBarrier(uint32_t Item, uint64_t Flags);
  void startCopy();
  void finishCopies();
  /// As Thread::Order.
  void order(OrderStep Step, uint32_t Item, uint64_t Where, uint64_t Order,
             uint64_t Scope);

  LaunchOrder &All;

private:
  /// By LaunchOrder::Releaser: the times before which a release covers all.
  using Cut = std::array<uint32_t, 3>;
  struct Member {
    /// By whether the scope is the device, and by space.
    Cut Fenced[2][2];
    /// By scope: what relaxed reads would have learnt.
    uint64_t Seen[2];
    /// By space.
    uint64_t Known[2];
    uint32_t LastImageFence;
  };

  bool precedesInImage(Stamp Old, Stamp Own) const;
  uint32_t tick();
  void settle();
  void acquire(Member &Own, uint64_t Bits, uint64_t Flags);
  void cut(uint32_t Item, Cut (&Into)[2][2], bool IsWide, uint64_t Flags);
  void publish(uint32_t Item, uint64_t Address, const Cut (&Cuts)[2],
               bool IsWide);

  Thread &Shown;
  uint64_t Group = 0;
  uint32_t Size = 0;
  uint32_t Time = 0;
  /// The clock has run out. The next barrier or release covers all to come.
  bool IsExhausted = false;
  uint32_t LastBarrier[3] = {};
  std::vector<std::array<uint32_t, 3>> LastSubGroupBarrier;
  uint32_t LastWait = 0;
  /// When the first copy since then was started.
  uint32_t FirstCopy = UINT32_MAX;

  std::vector<Member> Members;
  /// By space: what any member knows, and what a barrier has told all.
  uint64_t Learnt[2] = {}, Known[2] = {};
  /// As LaunchOrder::Carried, for the scope of the group.
  std::vector<uint64_t> Carried;
};

} // namespace oclc::check

#endif
