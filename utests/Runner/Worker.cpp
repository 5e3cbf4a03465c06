#include "Runner/Worker.h"

#include "Host/System.h"
#include "Runner/Programs.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <exception>
#include <optional>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace utest {

namespace {

/// Precedes each message from the child.
struct Header {
  Outcome Kind;
  /// The child must not be given another test.
  bool Spent;
  size_t MessageSize;
};

struct Reply {
  Outcome Kind;
  std::string Message;
  bool Spent = false;
};

/// The child's side: the device, and the program of the latest test.
class Executor {
public:
  explicit Executor(const Options &Given) : Given(Given) {}

  std::string open() {
    if (!Given.CompileTo.empty())
      return compilerPath();
    return Target.emplace(Given.Platform, Given.DeviceIndex).description();
  }

  std::string run(const TestCase &Case) {
    if (!Given.CompileTo.empty())
      return precompileProgram(*Case.Kernels, Given);
    Test Running(Case.Name, *Target, load(*Case.Kernels), Given.Seed,
                 Given.Thorough);
    Case.Body(Running);
    OCL_CALL(clFinish, Target->queue());
    return Running.Note;
  }

private:
  cl_program load(const Program &Kernels) {
    if (std::exchange(Loaded, &Kernels) != &Kernels) {
      LoadError = nullptr;
      try {
        Built = loadProgram(Kernels, *Target, Given);
      } catch (...) {
        LoadError = std::current_exception();
      }
    }
    if (LoadError)
      std::rethrow_exception(LoadError);
    return Built.get();
  }

  const Options &Given;
  std::optional<Device> Target;
  const Program *Loaded = nullptr;
  OwnedProgram Built;
  std::exception_ptr LoadError;
};

} // namespace

static double now() {
  timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec + Time.tv_nsec * 1e-9;
}

static bool receive(int Socket, void *Data, size_t Size) {
  return Size == 0 || TEMP_FAILURE_RETRY(recv(Socket, Data, Size,
                                              MSG_WAITALL)) == ssize_t(Size);
}

static void transmit(int Socket, const void *Data, size_t Size) {
  // A peer that has gone is noticed when it is next read from.
  TEMP_FAILURE_RETRY(send(Socket, Data, Size, MSG_NOSIGNAL));
}

static std::optional<Reply> receiveReply(int Socket) {
  Header Head;
  if (!receive(Socket, &Head, sizeof Head))
    return std::nullopt;
  Reply Got{Head.Kind, std::string(Head.MessageSize, '\0'), Head.Spent};
  if (!receive(Socket, Got.Message.data(), Head.MessageSize))
    return std::nullopt;
  return Got;
}

static void replyWith(int Socket, const std::function<std::string()> &Action) {
  Reply Made;
  try {
    Made = {Outcome::Passed, Action()};
  } catch (const Failure &Error) {
    Made = {Outcome::Failed, Error.Message, Error.FromDriver};
  } catch (const Skip &Skipped) {
    Made = {Outcome::Skipped, Skipped.Reason};
  }
  Header Head{Made.Kind, Made.Spent, Made.Message.size()};
  transmit(Socket, &Head, sizeof Head);
  transmit(Socket, Made.Message.data(), Made.Message.size());
}

// Nothing may unwind into the parent's frames, hence noexcept.
[[noreturn]] static void serve(int Socket, const Options &Given) noexcept {
  // The group lets the parent end a hung compiler too. It also keeps Ctrl-C
  // from the child, which therefore follows its parent's death.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Executor Tests(Given);
  replyWith(Socket, [&] { return Tests.open(); });
  for (size_t Index; receive(Socket, &Index, sizeof Index);)
    replyWith(Socket, [&] { return Tests.run(allTests()[Index]); });
  _exit(0);
}

Worker::Worker(const Options &Given) : Timeout(Given.Timeout) {
  int Pair[2];
  fflush(nullptr);
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Pair) < 0 ||
      (Process = fork()) < 0)
    fail("cannot start a worker process: %s", strerror(errno));
  if (Process == 0)
    serve(Pair[1], Given);
  close(Pair[1]);
  Socket = Pair[0];

  // A short timeout is meant for tests, not for a driver's start-up.
  constexpr unsigned StartTimeout = 120;
  Began = now() + StartTimeout - Timeout;
  pollfd Ready{Socket, POLLIN};
  poll(&Ready, 1, StartTimeout * 1000);
  Result Opened = finish();
  if (Opened.Kind != Outcome::Passed) {
    stop();
    fail("cannot open the device: %s", Opened.Message.c_str());
  }
  Greeting = Opened.Message;
}

int Worker::stop() {
  int Status = 0;
  if (pid_t Stopped = std::exchange(Process, 0)) {
    kill(-Stopped, SIGKILL);
    waitpid(Stopped, &Status, 0);
    close(Socket);
  }
  return Status;
}

void Worker::begin(size_t Index) {
  Began = now();
  transmit(Socket, &Index, sizeof Index);
}

double Worker::secondsLeft() const { return Began + Timeout - now(); }

Result Worker::finish() {
  double Seconds = now() - Began;
  pollfd Ready{Socket, POLLIN};
  if (poll(&Ready, 1, 0) == 0) {
    stop();
    return {Outcome::Failed, format("no result after %u s", Timeout), Seconds};
  }
  std::optional<Reply> Got = receiveReply(Socket);
  if (!Got)
    return {Outcome::Failed, "the process " + describeExit(stop()), Seconds};
  if (Got->Spent)
    stop();
  return {Got->Kind, Got->Message, Seconds};
}

} // namespace utest
