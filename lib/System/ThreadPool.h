// The threads that run commands and share loops.
//
// There are two kinds. Workers are ours, and start when first needed. A guest
// is a host thread that waits for a command and meanwhile works on that
// command's strand. Together at most size() of them run, so a host thread that
// enqueues and then waits replaces a worker instead of competing with it.

#ifndef OCLC_SYSTEM_THREADPOOL_H
#define OCLC_SYSTEM_THREADPOOL_H

#include "System/SharedLoop.h"

#include <deque>

namespace oclc::runtime {

/// Names a series of tasks that run one after another. Whoever waits for one of
/// them loses nothing by running those before it.
using Strand = const void *;

class Task {
public:
  virtual void run() = 0;
  virtual Strand strand() const = 0;

protected:
  ~Task() = default;
};

class ThreadPool {
public:
  /// If \p Processors are given, all work is done on them, so by workers alone.
  explicit ThreadPool(unsigned Size, std::vector<unsigned> Processors = {})
      : Size(Size), Processors(std::move(Processors)) {}

  unsigned size() const { return Size; }
  /// Takes effect as threads end what they are doing.
  void resize(unsigned Threads) { Size = Threads; }

  /// Has \p Ready run soon.
  void post(Task &Ready);
  /// Like post(), as the last act of a task: its thread goes on with \p Ready.
  void postSuccessor(Task &Ready);
  /// Runs \p Ready on the calling thread, if that is able to.
  void runHere(Task &Ready);

  /// Works on the tasks of \p Own until \p Done is raised.
  void helpUntil(Signal &Done, Strand Own);

  /// Runs all of \p Work, on several threads if it is long enough. Returns what
  /// the calling thread did.
  LoopSample runLoop(Loop Work);

private:
  struct Guest {
    Signal &Done;
    Strand Own;
  };
  struct OpenLoop {
    SharedLoop *Shared;
    Strand Owner;
  };

  LoopSample shareLoop(const Loop &Work);
  bool welcomesThisThread() const;
  bool startWorker();
  void work();

  // These need the lock. Visitor is null for a worker.
  void serve(Guest *Visitor);
  bool runSomething(Guest *Visitor);
  bool awaitNews(Guest *Visitor, uint64_t Deadline);
  bool isCrowded(Guest *Visitor) const;
  void setIdle(Guest *Visitor, bool Idle);
  SharedLoop *findLoop(const Guest *Visitor) const;
  std::deque<Task *>::iterator findTask(const Guest *Visitor);
  void recruitAndUnlock();

  std::atomic<unsigned> Size;
  const std::vector<unsigned> Processors;
  std::atomic<bool> HasWorkers = false;
  Semaphore Alarm;
  std::atomic<int> WakersProcessor = -1;

  alignas(CacheLineSize) BriefMutex Lock;
  unsigned Running = 0;
  /// Workers that are spinning, or about to.
  unsigned IdleWorkers = 0;
  unsigned SleepingWorkers = 0;
  std::vector<Guest *> IdleGuests;
  std::vector<OpenLoop> Loops;
  std::deque<Task *> Tasks;

  /// What spinning threads watch. They change when there is work to be had.
  alignas(CacheLineSize) std::atomic<uint32_t> LoopNews = 0;
  std::atomic<uint32_t> TaskNews = 0;
};

} // namespace oclc::runtime

#endif
