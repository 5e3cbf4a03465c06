// A loop whose iterations several threads share.
//
// The range is cut into one contiguous part for each thread. A thread works
// through its own part in shrinking chunks and then takes from the others. It
// asks for the part that it had last time, so that a series of loops over the
// same data finds that data in each core's own cache. A loop that is in
// order has one part, from which all threads take.

#ifndef OCLC_SYSTEM_SHAREDLOOP_H
#define OCLC_SYSTEM_SHAREDLOOP_H

#include "System/Waiting.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <vector>

namespace oclc::runtime {

struct Loop {
  uint64_t First = 0;
  uint64_t End = 0;
  /// The expected time of one iteration in nanoseconds, or 0 if unknown.
  double IterationTime = 0;
  /// Runs the iterations from its first argument up to its second.
  llvm::function_ref<void(uint64_t, uint64_t)> Body;
  /// An iteration may wait for an earlier one. So they start in order.
  bool IsInOrder = false;
};

/// The share of a loop that one thread ran.
struct LoopSample {
  uint64_t Iterations = 0;
  uint64_t Time = 0;
};

/// Runs \p Work on the calling thread, but if \p MayShare hands what is long
/// enough to \p Share.
LoopSample runOrShare(Loop Work, bool MayShare,
                      llvm::function_ref<LoopSample(const Loop &)> Share);

class SharedLoop {
public:
  SharedLoop(const Loop &Work, unsigned MaxThreads);

  /// The threads that could still be of use.
  unsigned vacancies() const { return Vacancies; }
  /// Gives the calling thread a part. This and close() need the caller's lock.
  unsigned join();
  void close() { Vacancies = 0; }

  /// Runs chunks until none is left to start.
  LoopSample run(unsigned OwnPart);
  /// Each thread that joined calls this last.
  void leave();
  /// Waits until all threads have left the closed loop.
  void waitForAll();

private:
  struct alignas(CacheLineSize) Part {
    std::atomic<uint64_t> Next;
    uint64_t End;
    bool Taken;
  };

  llvm::function_ref<void(uint64_t, uint64_t)> Body;
  uint64_t MinChunk = 1;
  uint64_t MaxChunk = UINT64_MAX;
  std::vector<Part> Parts;

  alignas(CacheLineSize) unsigned Vacancies;
  std::atomic<unsigned> Members = 0;
  Signal AllLeft;
};

} // namespace oclc::runtime

#endif
