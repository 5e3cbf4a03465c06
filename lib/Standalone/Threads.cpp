#include "Standalone/Threads.h"

// pthread_atfork calls this. It is in a static archive of the C library, which
// `oclc -shared` does not have.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" int __register_atfork(void (*)(), void (*)(), void (*)(), void *);
extern "C" [[gnu::visibility("hidden")]] void *__dso_handle;
// NOLINTEND(readability-identifier-naming)

using namespace llvm;
using namespace oclc::runtime;

namespace oclc::standalone {

/// It is never destroyed, as its workers never end.
static constinit std::atomic<ThreadPool *> OwnPool = nullptr;
static constinit std::atomic<const oclc_pool *> GivenPool = nullptr;

static ThreadPool &ownPool() {
  static pthread_once_t IsMade = PTHREAD_ONCE_INIT;
  pthread_once(&IsMade, [] {
    // The child of a fork has none of the workers. What it inherited may be in
    // any state, and is left.
    auto Replace = [] {
      if (ThreadPool *Inherited = OwnPool)
        OwnPool = new ThreadPool(Inherited->size());
    };
    __register_atfork(nullptr, nullptr, Replace, __dso_handle);
    OwnPool = new ThreadPool(host::defaultThreads());
  });
  return *OwnPool;
}

void setThreads(unsigned Count) {
  ownPool().resize(Count ? std::min(Count, host::MaxThreads)
                         : host::defaultThreads());
}

void setPool(const oclc_pool *Given) { GivenPool = Given; }

Team::Team()
    : Own(ownPool()), Given(GivenPool.load(std::memory_order_acquire)),
      Size(Given && Given->threads ? std::min(Given->threads, host::MaxThreads)
                                   : Own.size()) {}

void Team::lead(function_ref<void()> Work) const {
  if (Given)
    return Work();
  struct Errand final : Task {
    void run() override {
      Work();
      Done.raise();
    }
    Strand strand() const override { return this; }

    function_ref<void()> Work;
    Signal Done;
  } Whole;
  Whole.Work = Work;
  Own.runHere(Whole);
  Own.helpUntil(Whole.Done, Whole.strand());
}

LoopSample Team::runLoop(const Loop &Work) const {
  if (!Given)
    return Own.runLoop(Work);
  return runOrShare(Work, Size > 1,
                    [this](const Loop &Rest) { return shareWithCaller(Rest); });
}

/// Each task takes what the others have left, so none waits for another to
/// start.
LoopSample Team::shareWithCaller(const Loop &Work) const {
  struct Job {
    SharedLoop Shared;
    std::atomic<uint64_t> Time = 0;
  } Whole = {{Work, Size}};
  auto RunPart = [](void *Data, size_t Part) {
    Job &Same = *static_cast<Job *>(Data);
    Same.Time += Same.Shared.run(Part).Time;
  };
  if (unsigned Parts = Whole.Shared.vacancies(); Parts > 1)
    Given->run(Given->context, Parts, RunPart, &Whole);
  else
    RunPart(&Whole, 0);
  return {Work.End - Work.First, Whole.Time};
}

} // namespace oclc::standalone
