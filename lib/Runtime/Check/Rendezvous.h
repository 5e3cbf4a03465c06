// Checks that the work-items of a group make the same barriers, collectives and
// async copies, and tells their Ordering of each.
//
// Nobody leaves a meeting before all who will come have arrived, so the first
// to leave compares what they have left in Thread::Arrivals, and clears it.

#ifndef OCLC_RUNTIME_CHECK_RENDEZVOUS_H
#define OCLC_RUNTIME_CHECK_RENDEZVOUS_H

#include "Runtime/Check/Reporter.h"

namespace oclc::check {

class Rendezvous {
public:
  Rendezvous(const Inspection &All, Thread &Own, Ordering &Order,
             Reporter &Out);

  void startGroup(uint32_t Items);
  void endGroup();

  // As in Thread.
  void leave(Actor By, uint64_t Flags);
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

  void join(Call &Own, Actor By, uint64_t Arguments);
  void requireAll(const Call &Own, uint32_t Expected);
  void compare(uint64_t *Arrived, uint32_t First, uint32_t Count);
  void closeCopies();

  const Site *Sites;
  Ordering &Order;
  Reporter &Out;
  uint32_t Size = 0;
  /// For the group, and for sub-groups.
  std::vector<uint64_t> Arrivals[2];

  /// The copies since the group last met, and how many each work-item has made.
  std::vector<Call> Copies;
  std::vector<uint32_t> CopiesMade;
  /// Those before. If the nth copy needs an event, that is n.
  uint64_t EarlierCopies = 0;
  std::map<uint64_t, Actor> OpenEvents;
  /// By work-item, if any has waited: a hash of the events.
  std::vector<uint64_t> Awaited;
};

} // namespace oclc::check

#endif
