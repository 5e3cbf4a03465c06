#include "Runtime/Check/Rendezvous.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace llvm;

namespace oclc::check {

Rendezvous::Rendezvous(const Inspection &All, Thread &Own, Ordering &Order,
                       Reporter &Out)
    : Sites(All.Table.Sites.data()), Order(Order), Out(Out) {
  for (int Level = 0; Level < 2 && (All.Checker.Instrumented & Meetings);
       ++Level) {
    Arrivals[Level].resize(volume(groupSize(All.Shape, 0)));
    Own.Arrivals[Level] = Arrivals[Level].data();
  }
}

void Rendezvous::startGroup(uint32_t Items) {
  Size = Items;
  EarlierCopies = 0;
}

void Rendezvous::endGroup() {
  closeCopies();
  for (Actor By : make_second_range(OpenEvents))
    Out.report(Kind::BarrierDivergence, By, [](Finding &Found) {
      Found.Message = "the kernel ends without waiting for this async copy";
    });
  OpenEvents.clear();
}

void Rendezvous::join(Call &Own, Actor By, uint64_t Arguments) {
  if (Own.Count++ == 0)
    Own = {By, Arguments, 1};
  if ((By.Site == Own.First.Site && Arguments == Own.Arguments) ||
      std::exchange(Own.HasDiverged, true))
    return;
  Out.report(Kind::BarrierDivergence, By, [&](Finding &Found) {
    bool IsHere = By.Site == Own.First.Site;
    Found.Message = "'" + Sites[By.Site].Builtin + "' is reached " +
                    (IsHere ? "with different arguments"
                            : "while other work-items are at another call");
    Out.noteOther(Found,
                  IsHere ? "they differ from those of"
                         : "this other call is reached by",
                  Own.First, Out.Group);
  });
}

void Rendezvous::requireAll(const Call &Own, uint32_t Expected) {
  if (Own.Count == Expected || Own.HasDiverged)
    return;
  Out.report(Kind::BarrierDivergence, Own.First, [&](Finding &Found) {
    const Site &At = Sites[Own.First.Site];
    Found.Message =
        "'" + At.Builtin + "' is reached by only " + utostr(Own.Count) +
        " of the " + utostr(Expected) + " work-items of a " +
        (At.Kind == SiteKind::SubGroupMeeting ? "sub-group" : "work-group");
  });
}

void Rendezvous::compare(uint64_t *Arrived, uint32_t First, uint32_t Count) {
  uint64_t *Own = Arrived + First;
  if (memcmp(Own, Own + 1, (Count - 1) * sizeof(*Own)) != 0) {
    Call Met = {};
    for (uint32_t Item = First; Item < First + Count; ++Item)
      if (uint64_t Each = Arrived[Item])
        join(Met, {(Each & SiteMask) - 1, Item}, Each);
    requireAll(Met, Count);
  }
  std::fill_n(Own, Count, 0);
}

void Rendezvous::leave(Actor By, uint64_t Flags) {
  SiteKind Kind = Sites[By.Site].Kind;
  uint64_t *Arrived = Arrivals[Kind == SiteKind::SubGroupMeeting].data();
  // Lanes all look before the first of them comes here.
  if (!Arrived[By.Item])
    return;
  if (Kind == SiteKind::SubGroupMeeting) {
    uint32_t Width = Order.All.SubGroupSize, First = alignDown(By.Item, Width);
    compare(Arrived, First, std::min(Width, Size - First));
    return Order.passSubGroupBarrier(By.Item, Flags);
  }
  closeCopies();
  for (auto [Item, Hash] : enumerate(Awaited))
    Arrived[Item] ^= Hash & ~SiteMask;
  Awaited.clear();
  compare(Arrived, 0, Size);
  if (Kind == SiteKind::Wait)
    Order.finishCopies();
  Order.passBarrier(Flags);
}

uint64_t Rendezvous::copy(Actor By, uint64_t Arguments, uint64_t Event) {
  CopiesMade.resize(Size);
  uint32_t Index = CopiesMade[By.Item]++;
  uint64_t Result = Event ? Event : EarlierCopies + Index + 1;
  if (Index == Copies.size()) {
    Copies.emplace_back();
    OpenEvents.try_emplace(Result, By);
    Order.startCopy();
  }
  join(Copies[Index], By, hash_combine(Arguments, Event));
  return Result;
}

void Rendezvous::closeCopies() {
  for (const Call &Each : Copies)
    requireAll(Each, Size);
  EarlierCopies += Copies.size();
  Copies.clear();
  CopiesMade.clear();
}

void Rendezvous::await(Actor By, uint64_t Event) {
  Awaited.resize(Size);
  Awaited[By.Item] = hash_combine(Awaited[By.Item], Event);
  OpenEvents.erase(Event);
  if (Event == 0 || Event > EarlierCopies + Copies.size())
    Out.report(Kind::BarrierDivergence, By, [](Finding &Found) {
      Found.Message = "wait for an event that no async copy has given";
    });
}

} // namespace oclc::check
