#include "Runtime/Core/BuildWorker.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

/// The little that the compiler needs. Anything else, LD_PRELOAD or CPATH for
/// example, could change a build behind the cache's back.
static std::vector<std::string> compilerEnvironment() {
  std::vector<std::string> Variables;
  for (const char *Name : {"PATH", "TMPDIR"})
    if (const char *Value = getenv(Name))
      Variables.push_back(std::string(Name) + "=" + Value);
  return Variables;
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
  return posix_spawn(&Process, Path.c_str(), &Actions, &Attributes,
                     const_cast<char **>(Arguments), Environment.data());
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
  Worker->Output = File(memfd_create("oclc-output", MFD_CLOEXEC));
  if (!Worker->Output)
    return Failure(errno);
  if (int Number = spawn(Worker->Process, CompilerPath, FarEnd, Worker->Output))
    return Failure(Number);
  return Worker;
}

Expected<BuildResponse> BuildWorker::build(const BuildRequest &Request) {
  std::string Reason = "the compiler ended without an answer";
  if (sendMessage(Socket.descriptor(), encode(Request))) {
    if (auto Message = receiveMessage(Socket.descriptor())) {
      if (auto Response = decodeResponse(*Message))
        return std::move(*Response);
      Reason = "the compiler and the runtime are of different versions";
    }
  }
  if (int Status = stop(); WIFSIGNALED(Status))
    Reason += std::string(" (") + strsignal(WTERMSIG(Status)) + ")";
  constexpr size_t MaxOutput = 64 << 10;
  return createStringError(
      StringRef(Reason + "\n" + Output.read(MaxOutput)).rtrim());
}

int BuildWorker::stop() {
  int Status = 0;
  if (Process != 0) {
    // Closing would not do, as a forked child may hold a copy of the socket.
    shutdown(Socket.descriptor(), SHUT_RDWR);
    sys::RetryAfterSignal(-1, waitpid, std::exchange(Process, 0), &Status, 0);
  }
  return Status;
}

} // namespace oclc::runtime
