// Running the work-groups of a launch: on which threads, and in what memory.

#ifndef OCLC_LAUNCH_GROUPS_H
#define OCLC_LAUNCH_GROUPS_H

#include "Launch/FloatMode.h"
#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"
#include "System/SharedLoop.h"
#include "llvm/ADT/ArrayRef.h"

namespace oclc::runtime {

/// What the calling thread needs to call an entry point. It must have only one
/// at a time.
class Workspace {
public:
  Workspace(const Launch &Shared, llvm::ArrayRef<char> Block,
            bool FlushesDenormals);

  /// Null if there is no memory.
  char *Scratch;
  /// The thread's own copy of the argument block.
  char *Arguments = nullptr;

private:
  DefaultFloatMode Mode;
};

inline uint64_t countGroups(const Launch &Shared) {
  return Shared.NumGroups[0] * Shared.NumGroups[1] * Shared.NumGroups[2];
}

/// Whether \p Items work-items are expected to take under \p Time nanoseconds
/// on one thread, and no data could make them take long.
inline bool isBrief(const KernelCode &Code, float ItemTime, double Items,
                    double Time) {
  constexpr double MaxSteps = 2'000'000;
  return ItemTime > 0 && ItemTime * Items < Time &&
         double(Code.MaxSteps) * Items < MaxSteps;
}

/// Has \p Run run a loop over all groups, of which \p Body is given ranges.
/// \p ItemTime is what a work-item has cost in recent launches, in nanoseconds;
/// 0 at first. Returns what one cost this time, waiting included.
float runAllGroups(const Launch &Shared, const KernelCode &Code,
                   std::atomic<float> &ItemTime,
                   llvm::function_ref<LoopSample(const Loop &)> Run,
                   llvm::function_ref<void(uint64_t, uint64_t)> Body);

} // namespace oclc::runtime

#endif
