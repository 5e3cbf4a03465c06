#include "Runtime/Core/BuildWorker.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/// glibc's clone() by its other name. ThreadSanitizer would take it for a fork.
extern "C" int cloneProcess(int (*Main)(void *), void *Stack, int Flags,
                            void *Argument, ...) asm("__clone");

using namespace llvm;

namespace oclc::runtime {

/// The little that the compiler needs. Anything else, LD_PRELOAD or CPATH for
/// example, could change a build behind the cache's back.
static std::vector<std::string> compilerEnvironment() {
  std::vector<std::string> Variables;
  for (const char *Name : {"PATH", "TMPDIR", "OCLC_VERIFY"})
    if (const char *Value = getenv(Name))
      Variables.push_back(std::string(Name) + "=" + Value);
  return Variables;
}

/// Runs \p Main in a process that shares our memory, while this thread waits.
/// Its end raises no signal, and wait() does not see it. Returns the exit
/// status, or an error number.
static int runInGoBetween(function_ref<int()> Main) {
  std::vector<std::max_align_t> Stack((64 << 10) / sizeof(std::max_align_t));
  auto Clone = [&](int Signal) {
    return cloneProcess(
        [](void *Body) { return (*static_cast<decltype(Main) *>(Body))(); },
        Stack.data() + Stack.size(), CLONE_VM | CLONE_VFORK | Signal, &Main);
  };
  // None of the host's handlers may run there.
  sigset_t All, Before;
  sigfillset(&All);
  pthread_sigmask(SIG_SETMASK, &All, &Before);
  scope_exit Unblock([&] { pthread_sigmask(SIG_SETMASK, &Before, nullptr); });
  pid_t Process = Clone(/*Signal=*/0);
  // QEMU knows no other kind of process.
  if (Process < 0 && errno == EINVAL)
    Process = Clone(SIGCHLD);
  if (Process < 0)
    return errno;
  int Status = 0;
  waitpid(Process, &Status, __WALL);
  return WEXITSTATUS(Status);
}

/// Returns an error number.
static int spawn(pid_t &Process, const std::string &Path, const File &Input,
                 const File &Output) {
  posix_spawn_file_actions_t Actions;
  posix_spawnattr_t Attributes;
  posix_spawn_file_actions_init(&Actions);
  posix_spawnattr_init(&Attributes);
  scope_exit Destroy([&] {
    posix_spawn_file_actions_destroy(&Actions);
    posix_spawnattr_destroy(&Attributes);
  });

  posix_spawn_file_actions_adddup2(&Actions, Input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Output.descriptor(),
                                   STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&Actions, STDERR_FILENO + 1);
  sigset_t None, All;
  sigemptyset(&None);
  sigfillset(&All);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setsigdefault(&Attributes, &All);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> Variables = compilerEnvironment();
  std::vector<char *> Environment(Variables.size() + 1);
  for (size_t I = 0; I < Variables.size(); ++I)
    Environment[I] = Variables[I].data();
  const char *Arguments[] = {Path.c_str(), ServeOption, nullptr};
  return runInGoBetween([&] {
    // Before the compiler exists, so that no Ctrl-C is left pending for it.
    setpgid(0, 0);
    return posix_spawn(&Process, Path.c_str(), &Actions, &Attributes,
                       const_cast<char **>(Arguments), Environment.data());
  });
}

/// Why a compiler may have ended in silence. It explains its own faults, so it
/// was killed or could not start.
static std::string explainSilence() {
  for (auto [Resource, Option] :
       {std::pair(RLIMIT_AS, "-v"), std::pair(RLIMIT_DATA, "-d")})
    if (rlimit Limit;
        getrlimit(Resource, &Limit) == 0 && Limit.rlim_cur != RLIM_INFINITY)
      return "it was killed, or ran out of memory under the limit of " +
             std::to_string(Limit.rlim_cur >> 20) + " MiB (ulimit " + Option +
             ")";
  return "it was killed, perhaps because the system is out of memory";
}

Expected<std::unique_ptr<BuildWorker>>
BuildWorker::start(const std::string &CompilerPath) {
  auto Failure = [&](int Number) {
    return createStringError("cannot run '" + CompilerPath +
                             "': " + sys::StrError(Number));
  };
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    return Failure(errno);
  auto Worker = std::make_unique<BuildWorker>();
  Worker->Socket = File(Ends[0]);
  File FarEnd(Ends[1]);
  // A file would be subject to `ulimit -f`. What does not fit is dropped.
  if (pipe2(Ends, O_CLOEXEC | O_NONBLOCK) != 0)
    return Failure(errno);
  Worker->Output = File(Ends[0]);
  pid_t Process = 0;
  if (int Number = spawn(Process, CompilerPath, FarEnd, File(Ends[1])))
    return Failure(Number);
  if (Process != 0 && waitpid(Process, nullptr, WNOHANG) == 0)
    Worker->Child = Process;
  return Worker;
}

Expected<BuildResponse> BuildWorker::build(const BuildRequest &Request) {
  if (sendMessage(Socket.descriptor(), encode(Request))) {
    if (auto Message = receiveMessage(Socket.descriptor())) {
      if (auto Response = decodeResponse(*Message))
        return std::move(*Response);
      return createStringError(
          "the compiler and the runtime are of different versions");
    }
  }
  std::string LastWords(64 << 10, '\0');
  LastWords.resize(std::max<ssize_t>(
      read(Output.descriptor(), LastWords.data(), LastWords.size()), 0));
  return createStringError("the compiler ended without an answer" +
                           (LastWords.empty()
                                ? ": " + explainSilence()
                                : "\n" + StringRef(LastWords).rtrim().str()));
}

BuildWorker::~BuildWorker() {
  // Closing would not do, as a forked child may hold a copy of the socket.
  shutdown(Socket.descriptor(), SHUT_RDWR);
  if (isHostsChild())
    sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
}

} // namespace oclc::runtime
