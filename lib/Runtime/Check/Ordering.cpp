#include "Runtime/Check/Ordering.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace oclc::check {

static constexpr auto Loosely = std::memory_order_relaxed;
static constexpr uint64_t AnyFence = LocalFence | GlobalFence | ImageFence;

LaunchOrder::LaunchOrder(const KernelTable &Table, const Launch &Shape,
                         uint32_t SubGroupSize)
    : SubGroupSize(SubGroupSize) {
  constexpr unsigned MinTimeBits = 8, MaxTimeBits = 31, MaxActorBits = 32;
  auto BitsFor = [](const uint64_t (&Sizes)[3]) {
    return Log2_64_Ceil(Sizes[0] * Sizes[1] * Sizes[2]);
  };
  unsigned ItemBits = BitsFor(Shape.LocalSize);
  ItemShift = SiteShift + Log2_64_Ceil(Table.Sites.size() + 1);
  TimeShift = ItemShift + ItemBits;
  // Groups that must share a number hide races between them.
  unsigned GroupBits =
      std::min({BitsFor(Shape.NumGroups), MaxActorBits - ItemBits,
                EpochShift - TimeShift - MinTimeBits});
  GroupShift = std::min(EpochShift - GroupBits, TimeShift + MaxTimeBits);
  GroupMask = maskTrailingOnes<uint64_t>(GroupBits);
  for (Releaser Who : {ByItem, BySubGroup, ByGroup})
    if (Table.Orders)
      Records[Who] = std::make_unique<Pages>(
          (indexOf(Who, GroupMask, maskTrailingOnes<uint32_t>(ItemBits)) + 1) *
          sizeof(Released));
}

uint64_t LaunchOrder::indexOf(Releaser Who, uint64_t Group,
                              uint32_t Item) const {
  uint64_t Items = uint64_t(1) << (TimeShift - ItemShift);
  uint64_t Together = Who == ByItem ? 1
                      : Who == BySubGroup
                          ? std::min<uint64_t>(SubGroupSize, Items)
                          : Items;
  return (Group * Items + Item) >> countr_zero(Together);
}

LaunchOrder::Released &LaunchOrder::released(Releaser Who, uint64_t Group,
                                             uint32_t Item) const {
  return reinterpret_cast<Released *>(
      Records[Who]->data())[indexOf(Who, Group, Item)];
}

Ordering::Ordering(LaunchOrder &All, Thread &Shown) : All(All), Shown(Shown) {
  Shown.ItemShift = All.ItemShift;
  Shown.ActorMask =
      maskTrailingOnes<Stamp>(All.TimeShift) >> All.ItemShift << All.ItemShift |
      All.GroupMask << All.GroupShift | AsyncStamp;
}

void Ordering::startGroup(uint64_t Number, uint32_t Items) {
  Group = Number & All.GroupMask;
  Size = Items;
  Shown.Now = Shown.GroupStart = Group << All.GroupShift;
  Time = LastWait = 0;
  IsExhausted = false;
  FirstCopy = UINT32_MAX;
  for (SharedSpace Space : {InLocal, InGlobal})
    Learnt[Space] = Known[Space] = 0;
  std::ranges::fill(LastBarrier, 0);
  settle();
  LastSubGroupBarrier.assign(divideCeil(Size, All.SubGroupSize), {});
  if (All.Records[0]) {
    Members.assign(Size, {});
    Carried.assign(LaunchOrder::FlagSlots, 0);
  }
}

uint32_t Ordering::tick() {
  IsExhausted |= Time + 1 == 1U << (All.GroupShift - All.TimeShift);
  if (!IsExhausted)
    Shown.Now = Shown.GroupStart | Stamp(++Time) << All.TimeShift;
  return Time + IsExhausted;
}

void Ordering::settle() {
  for (SharedSpace Space : {InLocal, InGlobal, InImage})
    Shown.Settled[Space] = Stamp(std::min(LastBarrier[Space], FirstCopy))
                           << All.TimeShift;
}

void Ordering::passBarrier(uint64_t Flags) {
  if (!(Flags & AnyFence))
    return;
  uint32_t After = tick();
  if (Flags & ImageFence)
    LastBarrier[InImage] = After;
  for (SharedSpace Space : {InLocal, InGlobal})
    if (Flags >> Space & 1) {
      LastBarrier[Space] = After;
      Known[Space] = Learnt[Space];
    }
  settle();
}

void Ordering::passSubGroupBarrier(uint32_t Item, uint64_t Flags) {
  if (!(Flags & AnyFence))
    return;
  uint32_t After = tick(), SubGroup = Item / All.SubGroupSize;
  if (Flags & ImageFence)
    LastSubGroupBarrier[SubGroup][InImage] = After;
  for (SharedSpace Space : {InLocal, InGlobal}) {
    if (!(Flags >> Space & 1))
      continue;
    LastSubGroupBarrier[SubGroup][Space] = After;
    for (size_t Each = size_t(SubGroup) * All.SubGroupSize;
         Each < Members.size() && Each / All.SubGroupSize == SubGroup; ++Each)
      Members[Each].Known[Space] |= Learnt[Space];
  }
}

void Ordering::startCopy() {
  FirstCopy = std::min(FirstCopy, Time);
  settle();
}

void Ordering::finishCopies() {
  LastWait = tick();
  FirstCopy = UINT32_MAX;
  settle();
}

/// A texel is read through a cache of its own, so even the writer needs an
/// image fence to see it. Writes are also ordered as in global memory.
bool Ordering::precedesInImage(Stamp Old, Stamp Own) const {
  bool IsOrdered = precedes(Old, Own, InGlobal);
  if (All.groupOf(Old) != Group || (IsOrdered && (Own & WriteStamp)))
    return IsOrdered;
  uint32_t Other = All.itemOf(Old), Then = All.timeOf(Old);
  uint32_t SubGroup = All.itemOf(Own) / All.SubGroupSize;
  return Then < LastBarrier[InImage] ||
         (Other / All.SubGroupSize == SubGroup &&
          Then < LastSubGroupBarrier[SubGroup][InImage]) ||
         (IsOrdered && !Members.empty() &&
          Then < Members[Other].LastImageFence);
}

bool Ordering::precedes(Stamp Old, Stamp Own, SharedSpace Space) const {
  if (Space == InImage)
    return precedesInImage(Old, Own);
  uint32_t Item = All.itemOf(Own), Other = All.itemOf(Old);
  uint32_t Then = All.timeOf(Old);
  if (All.groupOf(Old) == Group) {
    if (Old & AsyncStamp)
      return Then < LastWait;
    if (Then < LastBarrier[Space])
      return true;
    // Any work-item may make any part of an async copy.
    uint32_t Together = Own & AsyncStamp ? Size : 1;
    if (Item == Other && Together == 1)
      return true;
    if (uint32_t SubGroup = Item / All.SubGroupSize;
        Other / All.SubGroupSize == SubGroup && Together <= All.SubGroupSize &&
        Then < LastSubGroupBarrier[SubGroup][Space])
      return true;
  }
  if (Members.empty())
    return false;
  uint64_t Bits = Members[Item].Known[Space] | Known[Space];
  for (auto Who :
       {LaunchOrder::ByItem, LaunchOrder::BySubGroup, LaunchOrder::ByGroup}) {
    const auto &Record = All.released(Who, All.groupOf(Old), Other);
    if ((Record.Flags.load(Loosely) & Bits) &&
        Then < Record.Time[Space].load(Loosely))
      return true;
  }
  return false;
}

void Ordering::acquire(Member &Own, uint64_t Bits, uint64_t Flags) {
  for (SharedSpace Space : {InLocal, InGlobal})
    if (Flags >> Space & 1) {
      Own.Known[Space] |= Bits;
      Learnt[Space] |= Bits;
    }
}

void Ordering::cut(uint32_t Item, Cut (&Into)[2][2], bool IsWide,
                   uint64_t Flags) {
  uint32_t After = tick();
  for (SharedSpace Space : {InLocal, InGlobal})
    if (Flags >> Space & 1)
      Into[0][Space] = Into[IsWide][Space] = {
          After, LastSubGroupBarrier[Item / All.SubGroupSize][Space],
          LastBarrier[Space]};
}

static size_t slotOf(uint64_t Address, size_t Slots) {
  return (Address / 4 + Address / 1021) % Slots;
}

void Ordering::publish(uint32_t Item, uint64_t Address, const Cut (&Cuts)[2],
                       bool IsWide) {
  if (!Cuts[InLocal][0] && !Cuts[InGlobal][0])
    return;
  // A flag of narrow scope is another flag in each group.
  uint64_t Bit = uint64_t(1)
                 << (IsWide ? slotOf(Address, 32)
                            : 32 + (slotOf(Address, 32) + 13 * Group) % 32);
  for (auto Who :
       {LaunchOrder::ByItem, LaunchOrder::BySubGroup, LaunchOrder::ByGroup}) {
    if (!Cuts[InLocal][Who] && !Cuts[InGlobal][Who])
      continue;
    auto &Record = All.released(Who, Group, Item);
    Record.Flags.store(Record.Flags.load(Loosely) | Bit, Loosely);
    for (SharedSpace Space : {InLocal, InGlobal})
      if (Cuts[Space][Who] > Record.Time[Space].load(Loosely))
        Record.Time[Space].store(Cuts[Space][Who], Loosely);
  }
  uint64_t Bits = Bit;
  for (SharedSpace Space : {InLocal, InGlobal})
    Bits |= Members[Item].Known[Space] | Known[Space];
  size_t Slot = slotOf(Address, LaunchOrder::FlagSlots);
  Carried[Slot] |= Bits;
  if (IsWide)
    All.Carried[Slot] |= Bits;
}

void Ordering::order(OrderStep Step, uint32_t Item, uint64_t Where,
                     uint64_t Order, uint64_t Scope) {
  constexpr uint64_t BothSpaces = LocalFence | GlobalFence;
  Member &Own = Members[Item];
  bool IsWide = Scope == DeviceScope || Scope == AllDevicesScope;
  bool Acquires = Order != Relaxed && Order != Release;
  bool Releases = Order >= Release;
  if (Step == OrderStep::Fence) {
    if (Where & ImageFence)
      Own.LastImageFence = tick();
    if (Acquires)
      acquire(Own, Own.Seen[IsWide], Where);
    if (Releases)
      cut(Item, Own.Fenced, IsWide, Where);
  } else if (Step == OrderStep::AfterRead) {
    size_t Slot = slotOf(Where, LaunchOrder::FlagSlots);
    uint64_t Bits = Carried[Slot] | (IsWide ? All.Carried[Slot].load() : 0);
    Own.Seen[0] |= Carried[Slot];
    Own.Seen[1] |= Bits;
    if (Acquires)
      acquire(Own, Bits, BothSpaces);
  } else {
    if (!IsWide || !std::ranges::equal(Own.Fenced[0], Own.Fenced[1]))
      publish(Item, Where, Own.Fenced[0], false);
    if (IsWide)
      publish(Item, Where, Own.Fenced[1], true);
    if (!Releases)
      return;
    Cut Cuts[2][2];
    cut(Item, Cuts, IsWide, BothSpaces);
    publish(Item, Where, Cuts[IsWide], IsWide);
  }
}

} // namespace oclc::check
