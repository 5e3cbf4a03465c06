#include "Runtime/Check/Worker.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::check {

Worker::Worker(Inspection &All)
    : Thread{All.Shape}, Sites(All.Table.Sites.data()), Targets(All.Targets),
      Clock(All.Order, *this), All(All), Out(All, Traps),
      Meetings(All, *this, Clock, Out), Shown(Targets.size()) {
  for (auto [Number, Object] : enumerate(Targets)) {
    show(Number);
    for (bool Writes : {false, true})
      if (Object.Image && (Writes ? Object.MayWrite : Object.MayRead) &&
          (Object.Stamps.Writes || !Object.Mappings.empty())) {
        Images[Writes].push_back(Number);
        WatchesTexels[Writes] = true;
      }
    if (Object.Space != LocalSpace)
      continue;
    LocalMemory &Own = Locals.emplace_back(LocalMemory{uint32_t(Number)});
    if (All.Checker.Instrumented & Validity) {
      Own.Shadow = std::make_unique<Pages>(Object.Size);
      Object.Shadow = Own.Shadow->data();
    }
  }
  Lookouts = Shown.data();
  Read = read;
  Write = write;
  Texel = texel;
  Fault = [](Thread *T, Word Site, Word Item, Word A, Word B, Word C) -> Word {
    self(T).fault({Site, Item}, A, B, C);
    return 0;
  };
  Find = [](Thread *T, Word Address, Word Space) {
    return self(T).find(Address, Space);
  };
  OffsetIn = [](Thread *T, Word Tag, Word Address) {
    return self(T).offsetIn(Tag, Address);
  };
  Order = [](Thread *T, Word Step, Word Item, Word Where, Word Order,
             Word Scope) -> Word {
    self(T).Clock.order(OrderStep(Step & SiteMask), Item, Where, Order, Scope);
    return 0;
  };
  Leave = [](Thread *T, Word Site, Word Item, Word Flags) -> Word {
    self(T).Meetings.leave({Site, Item}, Flags);
    return 0;
  };
  Copy = [](Thread *T, Word Site, Word Item, Word Arguments, Word Event) {
    return self(T).Meetings.copy({Site, Item}, Arguments, Event);
  };
  Await = [](Thread *T, Word Site, Word Item, Word Event) -> Word {
    self(T).Meetings.await({Site, Item}, Event);
    return 0;
  };
  // The runtime's functions take the Launch for a part of their own command.
  static constexpr auto Original = [](const Launch *Copy) -> Launch & {
    return self(reinterpret_cast<Thread *>(const_cast<Launch *>(Copy)))
        .All.Shape;
  };
  Shared.Printf = [](const Launch *Copy, const char *Format,
                     const PrintfArgument *Arguments, uint32_t Count,
                     const void *Data) {
    return Original(Copy).Printf(&Original(Copy), Format, Arguments, Count,
                                 Data);
  };
  Shared.Serve = [](Launch *Copy, const DeviceRequest *Request) {
    return Original(Copy).Serve(&Original(Copy), Request);
  };
}

void Worker::show(uint32_t Number) {
  const Target &Object = Targets[Number];
  const CellView &View = Object.Stamps;
  uint64_t Start = Object.Origin + Object.Bias;
  auto From = [&](Stamp *Plane) {
    return Plane ? Plane + (Start >> View.Shift) : nullptr;
  };
  Shown[Number] = {Object.Tag,
                   Object.OwnTag,
                   Object.Shadow ? Object.Shadow + Start : nullptr,
                   From(View.Writes),
                   From(View.First),
                   From(View.Latest),
                   From(View.Writes),
                   View.Epoch};
}

void Worker::startGroup(uint64_t Group) {
  uint32_t Size = volume(groupSize(Shared, Group));
  Out.Group = Group;
  Clock.startGroup(Group, Size);
  Meetings.startGroup(Size);
  for (LocalMemory &Each : Locals) {
    Target &Object = Targets[Each.Object];
    if (Object.Shadow)
      memset(Object.Shadow, -1, Object.Size);
    if (All.Checker.Instrumented & Races)
      Object.Stamps = Each.Stamps.renew(Object.Size, Object.Used.Granule);
    show(Each.Object);
  }
}

void Worker::run(KernelEntry *Entry, const void *Arguments, void *Scratch,
                 uint64_t First, uint64_t End) {
  if (!followsGroups(All.Checker.Instrumented))
    return Entry(&Shared, Arguments, Scratch, First, End);
  for (uint64_t Group = First; Group < End; ++Group) {
    startGroup(Group);
    Entry(&Shared, Arguments, Scratch, Group, Group + 1);
    Meetings.endGroup();
  }
}

/// msync changes nothing, and fails if there is no such page.
bool Worker::isMapped(Word Address) {
  static const Word PageSize = sysconf(_SC_PAGESIZE);
  Word Page = alignDown(Address, PageSize);
  Word &Known = MappedPages[Page / PageSize % std::size(MappedPages)];
  if (Known != Page && msync(reinterpret_cast<void *>(Page), 1, MS_ASYNC) == 0)
    Known = Page;
  return Page != 0 && Known == Page;
}

Thread::Word Worker::find(Word Address, Word Space) {
  // A pointer to the end of one local object may be the start of the next, or
  // of private memory.
  for (bool MayBeEnd : {false, true})
    for (const LocalMemory &Each : Locals)
      if (const Target &Object = Targets[Each.Object];
          Address - Shown[Each.Object].Start <
          Object.Size + (MayBeEnd && Space == LocalSpace))
        return Object.Tag;
  if (auto Next = Found.lower_bound(Address);
      Next != Found.end() &&
      Next->first - Address <= Targets[Next->second].Size)
    return Targets[Next->second].Tag;
  std::shared_ptr<Block> Within =
      All.Checker.Memory.find(reinterpret_cast<void *>(Address));
  if (!Within || Targets.size() > tag::ObjectMask)
    return Targets[isMapped(Address) ? UnknownObject : NullObject].Tag;
  Found[Word(Within->Start) + Within->Size] = Targets.size();
  return Targets.emplace_back(All.targetFor(Within, Targets.size())).Tag;
}

Thread::Word Worker::offsetIn(Word Tag, Word Address) const {
  constexpr Word MaxAlignment = 4096;
  uint32_t Number = Tag & tag::ObjectMask;
  const Target &Object = Targets[Number];
  if (Object.Within)
    return Address - Word(Object.Within->Start);
  return Object.IsUnknown ? UnknownOffset + Address % MaxAlignment
                          : Address - Shown[Number].Start;
}

} // namespace oclc::check
