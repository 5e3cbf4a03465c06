// Checks that the work-items of a group make the same barriers, collectives and
// async copies, and tells their Ordering of each.
//
// Nobody leaves a meeting before all who will come have arrived, so the first
// to leave counts them.

#ifndef OCLC_RUNTIME_CHECK_RENDEZVOUS_H
#define OCLC_RUNTIME_CHECK_RENDEZVOUS_H

#include "Runtime/Check/Reporter.h"

namespace oclc::check {

class Rendezvous {
public:
  Rendezvous(const KernelTable &Table, Ordering &Order, Reporter &Out)
      : Sites(Table.Sites.data()), Order(Order), Out(Out) {}

  void startGroup(uint32_t Items);
  void endGroup();

  // As in Thread. A ticket is odd for a sub-group.
  uint64_t arrive(Actor By, uint64_t Arguments);
  void leave(Actor By, uint64_t Ticket, uint64_t Flags) {
    if (Meeting &Own = meetingOf(By, Ticket % 2); Own.Ticket == Ticket)
      close(Own, By, Flags);
  }
  uint64_t copy(Actor By, uint64_t Arguments, uint64_t Event);
  void await(Actor By, uint64_t Event);

private:
  /// A call that all must make alike.
  struct Call {
    Actor First;
    uint64_t Arguments;
    uint32_t Count = 0;
    bool HasDiverged = false;
  };
  struct Meeting : Call {
    uint64_t Ticket;
  };

  Meeting &meetingOf(Actor By, bool OfSubGroup) {
    return OfSubGroup ? SubGroups[By.Item / Order.All.SubGroupSize] : Whole;
  }
  void join(Call &Own, Actor By, uint64_t Arguments);
  void reportDifference(Call &Own, Actor By);
  void requireAll(const Call &Own, uint32_t Expected);
  void close(Meeting &Own, Actor By, uint64_t Flags);
  void closeCopies();

  const Site *Sites;
  Ordering &Order;
  Reporter &Out;
  uint32_t Size = 0;
  Meeting Whole = {};
  std::vector<Meeting> SubGroups;

  /// The copies since the group last met, and how many each work-item has made.
  std::vector<Call> Copies;
  std::vector<uint32_t> CopiesMade;
  /// Those before. The nth copy that needs an event gives it the number n.
  uint64_t EarlierCopies = 0;
  std::map<uint64_t, Actor> OpenEvents;
  /// A hash of the events of the wait that a work-item is about to arrive at.
  uint64_t Awaited = 0;
};

} // namespace oclc::check

#endif
