#include "Runtime/Check/Rendezvous.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::check {

void Rendezvous::startGroup(uint32_t Items) {
  Size = Items;
  Whole = {};
  SubGroups.assign(divideCeil(Size, Order.All.SubGroupSize), {{}, 1});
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

void Rendezvous::reportDifference(Call &Own, Actor By) {
  Own.HasDiverged = true;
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

void Rendezvous::join(Call &Own, Actor By, uint64_t Arguments) {
  if (Own.Count++ == 0)
    Own = {By, Arguments, 1};
  else if ((By.Site != Own.First.Site || Arguments != Own.Arguments) &&
           !Own.HasDiverged)
    reportDifference(Own, By);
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

uint64_t Rendezvous::arrive(Actor By, uint64_t Arguments) {
  Meeting &Own =
      meetingOf(By, Sites[By.Site].Kind == SiteKind::SubGroupMeeting);
  join(Own, By, Arguments ^ std::exchange(Awaited, 0));
  return Own.Ticket;
}

void Rendezvous::close(Meeting &Own, Actor By, uint64_t Flags) {
  if (&Own == &Whole) {
    closeCopies();
    requireAll(Own, Size);
    if (Sites[By.Site].Kind == SiteKind::Wait)
      Order.finishCopies();
    Order.passBarrier(Flags);
  } else {
    uint32_t Width = Order.All.SubGroupSize;
    requireAll(Own,
               std::min<uint32_t>(Width, Size - alignDown(By.Item, Width)));
    Order.passSubGroupBarrier(By.Item, Flags);
  }
  Own.Count = 0;
  Own.Ticket += 2;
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
  Awaited = hash_combine(Awaited, Event);
  OpenEvents.erase(Event);
  if (Event == 0 || Event > EarlierCopies + Copies.size())
    Out.report(Kind::BarrierDivergence, By, [](Finding &Found) {
      Found.Message = "wait for an event that no async copy has given";
    });
}

} // namespace oclc::check
