// Ways for a thread to wait. Waking a sleeping thread takes tens of
// microseconds, longer than many kernels run, so all of them spin first.

#ifndef OCLC_SYSTEM_WAITING_H
#define OCLC_SYSTEM_WAITING_H

#include "System/Host.h"

#include <atomic>
#include <climits>
#include <linux/futex.h>
#include <mutex>
#include <sys/syscall.h>
#include <unistd.h>

namespace oclc::runtime {

inline constexpr size_t CacheLineSize = 64;

/// How long a thread without work spins before it sleeps, in nanoseconds.
inline constexpr uint64_t SpinTime = 150'000;

inline void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

/// Returns whether \p Holds became true before the clock reached \p Deadline.
template <class Condition> bool spinUntil(uint64_t Deadline, Condition Holds) {
  do {
    for (int I = 0; I < 8; ++I) {
      if (Holds())
        return true;
      relax();
    }
  } while (host::now() < Deadline);
  return false;
}

/// Sleeps if \p Word holds \p Value. May return early.
inline void sleepOn(std::atomic<uint32_t> &Word, uint32_t Value) {
  syscall(SYS_futex, &Word, FUTEX_WAIT_PRIVATE, Value, nullptr);
}

inline void wakeSleepers(std::atomic<uint32_t> &Word, int Count) {
  syscall(SYS_futex, &Word, FUTEX_WAKE_PRIVATE, Count);
}

/// A mutex for sections of a few instructions.
class BriefMutex {
public:
  void lock() {
    for (int I = 0; I < 256; ++I) {
      if (!Held.load(std::memory_order_relaxed) && Inner.try_lock())
        return Held.store(true, std::memory_order_relaxed);
      relax();
    }
    Inner.lock();
    Held.store(true, std::memory_order_relaxed);
  }
  void unlock() {
    Held.store(false, std::memory_order_relaxed);
    Inner.unlock();
  }

private:
  std::mutex Inner;
  /// Lets a thread spin by reading, which leaves the cache line to the holder.
  std::atomic<bool> Held = false;
};

/// A flag that is raised once. A waiter may destroy it as soon as it is.
class Signal {
public:
  bool raised() const { return State.load(std::memory_order_acquire) == Up; }

  void raise() {
    if (State.exchange(Up, std::memory_order_acq_rel) == Awaited)
      wakeSleepers(State, INT_MAX);
  }

  void sleepUntilRaised() {
    uint32_t Expected = Down;
    State.compare_exchange_strong(Expected, Awaited);
    while (!raised())
      sleepOn(State, Awaited);
  }

private:
  enum : uint32_t { Down, Awaited, Up };
  std::atomic<uint32_t> State = Down;
};

class Semaphore {
public:
  void post(uint32_t Count) {
    Tokens.fetch_add(Count);
    wakeSleepers(Tokens, Count);
  }

  void wait() {
    for (;;) {
      uint32_t Count = Tokens.load();
      if (Count == 0)
        sleepOn(Tokens, 0);
      else if (Tokens.compare_exchange_weak(Count, Count - 1))
        return;
    }
  }

private:
  std::atomic<uint32_t> Tokens = 0;
};

} // namespace oclc::runtime

#endif
