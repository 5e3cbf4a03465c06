#include "System/Thread.h"

#include <csignal>
#include <memory>
#include <pthread.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

static constexpr size_t StackSize = 8 << 20;

bool startThread(std::function<void()> Main, ArrayRef<unsigned> Processors) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&Attributes, StackSize);
  // The host's signals are for its own threads, except those that faults raise.
  sigset_t Blocked;
  sigfillset(&Blocked);
  for (int Fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF})
    sigdelset(&Blocked, Fault);
  pthread_attr_setsigmask_np(&Attributes, &Blocked);
  // The calling thread may be bound to a single processor.
  cpu_set_t Mask{};
  for (unsigned Processor : Processors)
    CPU_SET(Processor, &Mask);
  if (!Processors.empty() ||
      sched_getaffinity(getpid(), sizeof(Mask), &Mask) == 0)
    pthread_attr_setaffinity_np(&Attributes, sizeof(Mask), &Mask);

  using Body = decltype(Main);
  auto Start = [](void *Given) -> void * {
    pthread_setname_np(pthread_self(), "oclc");
    (*std::unique_ptr<Body>(static_cast<Body *>(Given)))();
    return nullptr;
  };
  auto *Given = new Body(std::move(Main));
  pthread_t Thread;
  int Error = pthread_create(&Thread, &Attributes, Start, Given);
  pthread_attr_destroy(&Attributes);
  if (Error != 0)
    delete Given;
  return Error == 0;
}

void awaitAtExit(const std::atomic<unsigned> &Busy) {
  for (unsigned Milliseconds = 0; Busy && Milliseconds < 1000; ++Milliseconds)
    usleep(1000);
}

} // namespace oclc::runtime
