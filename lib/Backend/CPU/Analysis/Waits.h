// Finds the loops in which a work-item may wait for another.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_WAITS_H
#define OCLC_BACKEND_CPU_ANALYSIS_WAITS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Function.h"

namespace oclc {

struct Waits {
  /// Whether any loop may wait, for a work-item of this group or of another.
  bool Any = false;
  /// The headers of those that could spin without reaching a barrier. The other
  /// work-items of the group must get their turns meanwhile.
  llvm::SmallVector<llvm::BasicBlock *, 2> Spinning;
};

/// \p F must be reducible and in loop-simplify form, and no function that it
/// calls may poll. \p AreDisjoint says that no two arguments overlap.
Waits findWaits(llvm::Function &F, bool AreDisjoint = false);

} // namespace oclc

#endif
