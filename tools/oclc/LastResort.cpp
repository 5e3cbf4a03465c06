// Outputs are written after all the work is done, so none of these exits can
// leave a part of one behind.

#include "LastResort.h"

#include "Frontend/Limits.h"
#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <poll.h>
#include <sys/resource.h>
#include <sysexits.h>
#include <unistd.h>

namespace oclc {

static uintptr_t StackStart, StackSize;

/// May run in a signal handler, or without any memory left.
[[noreturn]] static void die(int Status,
                             std::initializer_list<const char *> Texts) {
  for (const char *Text : Texts)
    if (write(STDERR_FILENO, Text, std::strlen(Text)) < 0)
      break;
  std::_Exit(Status);
}

[[noreturn]] static void dieOfInternalError(const char *Reason) {
  die(EX_SOFTWARE, {"oclc: internal error: ", Reason,
                    "\nThis is a fault in oclc. Please report it, with the "
                    "command and the output of 'oclc -E'.\n"});
}

[[noreturn]] static void dieOfMemory() {
  static_assert(limits::MemorySize == 4ULL << 30);
  die(EXIT_FAILURE, {"oclc: error: out of memory: the program needs more than "
                     "the limit of 4 GiB, or than this process may have\n"});
}

static void dieOfTime(int) {
  static_assert(limits::BaseSeconds == 5 && limits::TokensPerSecond == 50'000);
  die(EXIT_FAILURE,
      {"oclc: error: the source takes longer to read than the limit of 5 s, "
       "and 1 s for each 50000 tokens; look for a huge initialiser, type or "
       "constant expression\n"});
}

static void dieOfProcessorLimit(int) {
  die(EXIT_FAILURE,
      {"oclc: error: the compiler has used all the processor time "
       "that it may have (ulimit -t)\n"});
}

/// A server's socket has news. No one waits for the build if it is closed.
static void dieIfAbandoned(int) {
  pollfd Socket = {.fd = STDIN_FILENO};
  if (poll(&Socket, 1, /*timeout=*/0) > 0)
    die(EXIT_SUCCESS, {});
}

static void handleCrash(int Signal, siginfo_t *Info, void *) {
  // A frame may reach a little beyond the end of the stack.
  uintptr_t Depth = StackStart - reinterpret_cast<uintptr_t>(Info->si_addr);
  static_assert(limits::StackSize == 64 << 20);
  if (Signal == SIGSEGV && Depth < limits::StackSize + (1 << 20)) {
    // The stack could not grow as far as its own limit.
    if (Depth + (1 << 20) < StackSize)
      dieOfMemory();
    die(EXIT_FAILURE, {"oclc: error: an expression, statement or type is "
                       "nested too deeply for the limit of 64 MiB of stack\n"});
  }
  // A library may abort, or use a null pointer, when it gets no memory.
  if (errno == ENOMEM)
    dieOfMemory();
  dieOfInternalError(sigdescr_np(Signal));
}

void installLastResort() {
  StackStart = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  rlimit Stack, Heap;
  getrlimit(RLIMIT_STACK, &Stack);
  Stack.rlim_cur = std::min<rlim_t>(limits::StackSize, Stack.rlim_max);
  setrlimit(RLIMIT_STACK, &Stack);
  StackSize = Stack.rlim_cur;
  getrlimit(RLIMIT_DATA, &Heap);
  Heap.rlim_cur = std::min<rlim_t>(limits::MemorySize, Heap.rlim_cur);
  setrlimit(RLIMIT_DATA, &Heap);

  static char HandlerStack[64 << 10];
  stack_t Alternative = {.ss_sp = HandlerStack, .ss_size = sizeof HandlerStack};
  sigaltstack(&Alternative, nullptr);
  struct sigaction Action = {};
  Action.sa_sigaction = handleCrash;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  for (int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
  std::signal(SIGPROF, dieOfTime);
  std::signal(SIGXCPU, dieOfProcessorLimit);
  std::signal(SIGIO, dieIfAbandoned);
  // A write past the limit on file size then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);

  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { dieOfMemory(); });
  llvm::install_fatal_error_handler(
      [](void *, const char *Reason, bool) { dieOfInternalError(Reason); });
}

} // namespace oclc
