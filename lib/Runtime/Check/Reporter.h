// Turns the faults that one thread meets in a launch into findings.

#ifndef OCLC_RUNTIME_CHECK_REPORTER_H
#define OCLC_RUNTIME_CHECK_REPORTER_H

#include "Runtime/Check/Inspection.h"
#include "llvm/ADT/DenseMap.h"

namespace oclc::check {

/// A work-item at a site.
struct Actor {
  Actor() = default;
  /// Both are as the kernel passes them; see SiteBits and followsGroups.
  Actor(uint64_t Place, uint64_t Item)
      : Site(Place & SiteMask), Path(Place >> SiteBits), Item(Item) {}

  uint64_t Site = 0, Path = 0, Item = 0;
};

/// The size of a group, which is smaller at the end of a range.
Size3 groupSize(const Launch &Shape, uint64_t Group);

class Reporter {
public:
  Reporter(const Inspection &All, uint64_t &Traps) : All(All), Traps(Traps) {}
  ~Reporter();

  /// Counts a fault. Only the first at a site is described, by a function that
  /// sets the message and adds notes.
  void report(Kind Which, Actor By,
              llvm::function_ref<void(Finding &)> Describe);
  /// Adds a note on what a work-item of \p OtherGroup does elsewhere.
  void noteOther(Finding &Found, const llvm::Twine &What, Actor By,
                 uint64_t OtherGroup) const;

  /// The group that is running.
  uint64_t Group = 0;

private:
  std::string nameOf(uint64_t Item, uint64_t InGroup) const;
  std::vector<Frame> stackOf(Actor By) const;

  const Inspection &All;
  uint64_t &Traps;
  /// By site and kind: a finding's key, and how often it was repeated.
  llvm::DenseMap<std::pair<uint64_t, unsigned>,
                 std::pair<std::string, uint64_t>>
      Repeats;
};

} // namespace oclc::check

#endif
