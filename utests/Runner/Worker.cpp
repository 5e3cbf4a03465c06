#include "Runner/Worker.h"

#include "Host/System.h"
#include "Runner/Programs.h"

#include <chrono>
#include <csignal>
#include <exception>
#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace utest {

namespace {

/// The child's side: the device, and the program of the latest test.
class Executor {
public:
  explicit Executor(const Options &Given) : Given(Given) {}

  std::string open() {
    if (!Given.CompileTo.empty())
      return compilerPath();
    Target.emplace(Given.Platform, Given.DeviceIndex);
    return Target->description() + '\n' + Target->text(CL_DRIVER_VERSION);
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
  using namespace std::chrono;
  return duration<double>(steady_clock::now().time_since_epoch()).count();
}

/// A reply is the message, then the Outcome, then whether the child must not be
/// given another test.
static void replyWith(const Channel &Parent,
                      const std::function<std::string()> &Action) {
  auto Reply = [&](const std::string &Message, Outcome Kind, bool Spent) {
    // The parent may end this process at any time after.
    fflush(nullptr);
    Parent.send(Message + char(Kind) + char(Spent));
  };
  try {
    Reply(Action(), Outcome::Passed, false);
  } catch (const Failure &Error) {
    Reply(Error.Message, Outcome::Failed, Error.FromDriver);
  } catch (const Skip &Skipped) {
    Reply(Skipped.Reason, Outcome::Skipped, false);
  }
}

static void serve(const Channel &Parent, const Options &Given) {
  // The group lets the parent end a hung compiler too. It also keeps Ctrl-C
  // from the child, which therefore follows its parent's death.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Executor Tests(Given);
  replyWith(Parent, [&] { return Tests.open(); });
  while (std::optional<std::string> Index = Parent.receive())
    replyWith(Parent,
              [&] { return Tests.run(allTests()[std::stoul(*Index)]); });
}

Worker::Worker(const Options &Given)
    : Process([&](const Channel &Parent) { serve(Parent, Given); }) {
  // A short timeout is meant for tests, not for a driver's start-up.
  Timeout = 120;
  pollfd Ready{socket(), POLLIN};
  poll(&Ready, 1, Timeout * 1000);
  Result Opened = finish();
  if (Opened.Kind != Outcome::Passed) {
    stop();
    fail("cannot open the device: %s", Opened.Message.c_str());
  }
  Greeting = Opened.Message;
  Timeout = Given.Timeout;
}

int Worker::stop() {
  if (alive())
    kill(-Process.id(), SIGKILL);
  return Process.wait();
}

void Worker::begin(size_t Index) {
  Began = now();
  Process.send(std::to_string(Index));
}

double Worker::secondsLeft() const { return Began + Timeout - now(); }

Result Worker::finish() {
  double Seconds = now() - Began;
  pollfd Ready{socket(), POLLIN};
  if (poll(&Ready, 1, 0) == 0) {
    stop();
    return {Outcome::Failed, format("no result after %u s", Timeout), Seconds};
  }
  std::optional<std::string> Reply = Process.receive();
  if (!Reply)
    return {Outcome::Failed, "the process " + describeExit(stop()), Seconds};
  if (Reply->back())
    stop();
  size_t Length = Reply->size() - 2;
  return {Outcome((*Reply)[Length]), Reply->substr(0, Length), Seconds};
}

} // namespace utest
