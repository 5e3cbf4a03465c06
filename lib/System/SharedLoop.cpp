#include "System/SharedLoop.h"

#include <algorithm>

namespace oclc::runtime {

// In nanoseconds. A shorter chunk is mostly overhead; a longer one can leave
// the other threads waiting at the end.
static constexpr double MinChunkTime = 1'500;
static constexpr double MaxChunkTime = 200'000;
/// A shorter loop is over before another thread could join it.
static constexpr double MinSharedTime = 4'000;

LoopSample runOrShare(Loop Work, bool MayShare,
                      llvm::function_ref<LoopSample(const Loop &)> Share) {
  uint64_t Count = Work.End - Work.First;
  bool Divisible = Count > 1 && MayShare;
  if (Divisible && (Work.IsInOrder || Work.IterationTime == 0 ||
                    Work.IterationTime * Count >= MinSharedTime))
    return Share(Work);

  uint64_t Start = host::now();
  if (Divisible) {
    // The estimate may be far off, so try it on a little of the loop.
    uint64_t Trial = std::max<uint64_t>(Count / 32, 1);
    Work.Body(Work.First, Work.First + Trial);
    Work.First += Trial;
    if (uint64_t Time = host::now() - Start; Time >= MinSharedTime) {
      Work.IterationTime = double(Time) / Trial;
      LoopSample Rest = Share(Work);
      return {Trial + Rest.Iterations, Time + Rest.Time};
    }
  }
  Work.Body(Work.First, Work.End);
  return {Count, host::now() - Start};
}

SharedLoop::SharedLoop(const Loop &Work, unsigned MaxThreads)
    : Body(Work.Body) {
  uint64_t Count = Work.End - Work.First;
  if (Work.IterationTime > 0) {
    auto IterationsIn = [&](double Time) {
      return uint64_t(std::clamp(Time / Work.IterationTime, 1.0, 0x1p62));
    };
    MinChunk = IterationsIn(MinChunkTime);
    MaxChunk = IterationsIn(MaxChunkTime);
  }
  // The thread with the next chunk waits for the end of this one. And a few
  // iterations may expect to run side by side.
  if (Work.IsInOrder)
    MinChunk = MaxChunk =
        std::clamp<uint64_t>(Count / MaxThreads / 8, 1, MinChunk);
  Vacancies = std::clamp<uint64_t>(Count / MinChunk, 1, MaxThreads);
  Parts = std::vector<Part>(Vacancies);
  unsigned Filled = Work.IsInOrder ? 1 : Vacancies;
  uint64_t Start = Work.First;
  for (unsigned I = 0; I < Vacancies; ++I) {
    Parts[I].Next.store(Start, std::memory_order_relaxed);
    if (I < Filled)
      Start += Count / Filled + (I < Count % Filled);
    Parts[I].End = Start;
  }
}

unsigned SharedLoop::join() {
  thread_local unsigned LastPart = 0;
  for (LastPart %= Parts.size(); Parts[LastPart].Taken;)
    LastPart = (LastPart + 1) % Parts.size();
  Parts[LastPart].Taken = true;
  --Vacancies;
  Members.fetch_add(1, std::memory_order_relaxed);
  return LastPart;
}

LoopSample SharedLoop::run(unsigned OwnPart) {
  LoopSample Sample;
  uint64_t Start = host::now();
  for (size_t I = 0; I < Parts.size(); ++I) {
    Part &Current = Parts[(OwnPart + I) % Parts.size()];
    uint64_t First = Current.Next.load(std::memory_order_relaxed);
    while (First < Current.End) {
      uint64_t Left = Current.End - First;
      uint64_t Size = std::min(Left, std::clamp(Left / 8, MinChunk, MaxChunk));
      if (!Current.Next.compare_exchange_weak(First, First + Size,
                                              std::memory_order_relaxed))
        continue;
      Body(First, First + Size);
      Sample.Iterations += Size;
      First = Current.Next.load(std::memory_order_relaxed);
    }
  }
  Sample.Time = host::now() - Start;
  return Sample;
}

void SharedLoop::leave() {
  if (Members.fetch_sub(1, std::memory_order_acq_rel) == 1)
    AllLeft.raise();
}

void SharedLoop::waitForAll() {
  // Longer than a chunk, so that this thread is awake for the next command.
  uint64_t Deadline = host::now() + uint64_t(2 * MaxChunkTime);
  if (!spinUntil(Deadline, [&] { return AllLeft.raised(); }))
    AllLeft.sleepUntilRaised();
}

} // namespace oclc::runtime
