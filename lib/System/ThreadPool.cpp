#include "System/ThreadPool.h"

#include "System/Thread.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <sched.h>

using namespace llvm;

namespace oclc::runtime {

/// How many nanoseconds workers leave a new task to the thread that posted it,
/// which is often about to wait for it.
static constexpr uint64_t GraceTime = 2'000;

namespace {
struct ThreadState {
  Strand Current = nullptr;
  /// The pool whose Running includes this thread.
  ThreadPool *CountedIn = nullptr;
};
} // namespace

static thread_local ThreadState Self;

void ThreadPool::post(Task &Ready) {
  Lock.lock();
  Tasks.push_back(&Ready);
  recruitAndUnlock();
}

void ThreadPool::postSuccessor(Task &Ready) {
  if (Self.CountedIn != this)
    return post(Ready);
  std::lock_guard Guard(Lock);
  Tasks.push_back(&Ready);
}

bool ThreadPool::welcomesThisThread() const {
  return Processors.empty() && host::hasStackForKernels();
}

void ThreadPool::runHere(Task &Ready) {
  // A callback or a native kernel must not nest commands without bound.
  if (Self.Current || !welcomesThisThread())
    return post(Ready);
  SaveAndRestore Scope(Self.Current, Ready.strand());
  Ready.run();
}

void ThreadPool::helpUntil(Signal &Done, Strand Own) {
  if (Done.raised())
    return;
  // A task that waits gives up its place, or the pool could run out of them.
  ThreadPool *Home = Self.CountedIn;
  SaveAndRestore Scope(Self, ThreadState());
  Guest Visitor{Done, Own};
  bool CanHelp = welcomesThisThread();
  if (Home && Home != this) {
    Home->Lock.lock();
    --Home->Running;
    Home->recruitAndUnlock();
  }
  Lock.lock();
  Running -= Home == this;
  if (CanHelp) {
    setIdle(&Visitor, true);
    serve(&Visitor);
  }
  recruitAndUnlock();
  Done.sleepUntilRaised();
  if (Home) {
    std::lock_guard Guard(Home->Lock);
    ++Home->Running;
  }
}

LoopSample ThreadPool::runLoop(Loop Work) {
  // Only a command may start the first worker.
  bool MayShare =
      Size > 1 && (Self.Current || HasWorkers.load(std::memory_order_relaxed));
  return runOrShare(Work, MayShare,
                    [this](const Loop &Rest) { return shareLoop(Rest); });
}

LoopSample ThreadPool::shareLoop(const Loop &Work) {
  SharedLoop Shared(Work, Size);
  unsigned Part = Shared.join();
  Lock.lock();
  Running += Self.CountedIn != this;
  Loops.push_back({&Shared, Self.Current});
  recruitAndUnlock();

  LoopSample Sample = Shared.run(Part);

  Lock.lock();
  Running -= Self.CountedIn != this;
  erase_if(Loops, [&](OpenLoop Open) { return Open.Shared == &Shared; });
  recruitAndUnlock();
  Shared.leave();
  Shared.waitForAll();
  return Sample;
}

bool ThreadPool::startWorker() {
  HasWorkers.store(true, std::memory_order_relaxed);
  return startThread([this] { work(); }, Processors);
}

/// If no processor is idle, Linux wakes a thread on that of its waker, although
/// the others may only have unimportant work. It would stay there for longer
/// than most loops take.
static void leaveProcessor(int Taken) {
  cpu_set_t Allowed;
  if (sched_getcpu() != Taken ||
      sched_getaffinity(0, sizeof(Allowed), &Allowed) != 0)
    return;
  cpu_set_t Others = Allowed;
  CPU_CLR(Taken, &Others);
  if (sched_setaffinity(0, sizeof(Others), &Others) == 0)
    sched_setaffinity(0, sizeof(Allowed), &Allowed);
}

void ThreadPool::work() {
  for (;;) {
    Lock.lock();
    serve(nullptr);
    ++SleepingWorkers;
    recruitAndUnlock();
    Alarm.wait();
    leaveProcessor(WakersProcessor.load(std::memory_order_relaxed));
  }
}

/// Turns an idle thread to whatever work there is, until it should sleep or its
/// wait is over. It then no longer counts as idle.
void ThreadPool::serve(Guest *Visitor) {
  uint64_t Deadline = 0;
  while (!Visitor || !Visitor->Done.raised()) {
    if (runSomething(Visitor)) {
      Deadline = 0;
      continue;
    }
    if (Deadline == 0)
      Deadline = host::now() + SpinTime;
    if (isCrowded(Visitor) || !awaitNews(Visitor, Deadline))
      break;
  }
  setIdle(Visitor, false);
}

bool ThreadPool::runSomething(Guest *Visitor) {
  if (Running >= Size)
    return false;
  SharedLoop *Shared = findLoop(Visitor);
  auto Found = findTask(Visitor);
  if (!Shared && Found == Tasks.end())
    return false;

  setIdle(Visitor, false);
  ++Running;
  if (Shared) {
    unsigned Part = Shared->join();
    Lock.unlock();
    Shared->run(Part);
    Lock.lock();
    Shared->close();
    Shared->leave();
  } else {
    Task &Next = **Found;
    Tasks.erase(Found);
    recruitAndUnlock();
    SaveAndRestore Scope(Self, {Next.strand(), this});
    Next.run();
    Lock.lock();
  }
  --Running;
  setIdle(Visitor, true);
  return true;
}

/// Spins without the lock. Returns false if nothing happened until the
/// deadline.
bool ThreadPool::awaitNews(Guest *Visitor, uint64_t Deadline) {
  // A guest may have left a successor that is not of its strand.
  if (Visitor && !Tasks.empty() && IdleWorkers == 0)
    return false;
  uint32_t SeenLoops = LoopNews, SeenTasks = TaskNews;
  auto Urgent = [&] {
    return LoopNews.load(std::memory_order_relaxed) != SeenLoops ||
           (Visitor && Visitor->Done.raised());
  };
  if (!Tasks.empty())
    SeenTasks = ++TaskNews;
  Lock.unlock();
  bool Happened = spinUntil(Deadline, [&] {
    return Urgent() || TaskNews.load(std::memory_order_relaxed) != SeenTasks;
  });
  if (Happened && !Visitor)
    spinUntil(host::now() + GraceTime, Urgent);
  Lock.lock();
  return Happened && (Urgent() || host::now() < Deadline + SpinTime);
}

/// Whether spinning would take a processor from a thread that needs it more.
bool ThreadPool::isCrowded(Guest *Visitor) const {
  return Running + IdleGuests.size() + (Visitor ? 0 : IdleWorkers) > Size;
}

void ThreadPool::setIdle(Guest *Visitor, bool Idle) {
  if (!Visitor)
    IdleWorkers += Idle ? 1 : -1;
  else if (Idle)
    IdleGuests.push_back(Visitor);
  else
    erase(IdleGuests, Visitor);
}

SharedLoop *ThreadPool::findLoop(const Guest *Visitor) const {
  for (OpenLoop Open : Loops)
    if (Open.Shared->vacancies() && (!Visitor || Open.Owner == Visitor->Own))
      return Open.Shared;
  return nullptr;
}

std::deque<Task *>::iterator ThreadPool::findTask(const Guest *Visitor) {
  if (!Visitor)
    return Tasks.begin();
  // Beyond the first few, the workers have plenty to do and will get to it.
  auto End = Tasks.begin() + std::min<size_t>(Tasks.size(), 16);
  auto Found = std::find_if(Tasks.begin(), End, [&](const Task *Ready) {
    return Ready->strand() == Visitor->Own;
  });
  return Found == End ? Tasks.end() : Found;
}

/// Makes sure that enough threads are on their way to the work that is waiting.
void ThreadPool::recruitAndUnlock() {
  int64_t Vacancies = 0;
  for (OpenLoop Open : Loops)
    Vacancies += Open.Shared->vacancies();
  int64_t Wanted =
      std::min<int64_t>(Vacancies + Tasks.size(), int64_t(Size) - Running);
  if (Wanted <= 0)
    return Lock.unlock();

  ++(Vacancies ? LoopNews : TaskNews);
  Wanted -= IdleWorkers + count_if(IdleGuests, [&](const Guest *Visitor) {
              return findLoop(Visitor) || findTask(Visitor) != Tasks.end();
            });
  if (Wanted <= 0)
    return Lock.unlock();

  unsigned Woken = std::min<unsigned>(Wanted, SleepingWorkers);
  SleepingWorkers -= Woken;
  IdleWorkers += Wanted;
  Lock.unlock();
  if (Woken) {
    WakersProcessor.store(sched_getcpu(), std::memory_order_relaxed);
    Alarm.post(Woken);
  }
  for (unsigned I = Woken; I < Wanted; ++I) {
    if (startWorker())
      continue;
    // The process is at its limit of threads. Guests still do the work.
    std::lock_guard Guard(Lock);
    --IdleWorkers;
  }
}

} // namespace oclc::runtime
