// A child process that runs tests, so that a crash or a hang ends only it.

#ifndef OCLC_UTESTS_RUNNER_WORKER_H
#define OCLC_UTESTS_RUNNER_WORKER_H

#include "Host/Child.h"
#include "Runner/Options.h"
#include "Runner/Result.h"

namespace utest {

class Worker {
public:
  /// Starts the process and waits until it has opened the device.
  explicit Worker(const Options &Given);
  ~Worker() { stop(); }

  /// Names the device, and on a second line its driver's version.
  const std::string &greeting() const { return Greeting; }
  bool alive() const { return Process.id() != 0; }
  /// Becomes readable when the test has a result, or the process has died.
  int socket() const { return Process.Socket; }

  /// Starts the test with this index in allTests().
  void begin(size_t Index);
  double secondsLeft() const;
  /// Takes the result, when the socket is readable or no time is left.
  Result finish();

private:
  /// Ends the process and its children, and returns its status from waitpid.
  int stop();

  Child Process;
  unsigned Timeout = 0;
  double Began = 0;
  std::string Greeting;
};

} // namespace utest

#endif
