// Prints results as they come, then the summary and the JUnit file.

#ifndef OCLC_UTESTS_RUNNER_REPORT_H
#define OCLC_UTESTS_RUNNER_REPORT_H

#include "Runner/JUnit.h"
#include "Runner/Options.h"

namespace utest {

enum ExitStatus {
  ExitPassed = 0,
  ExitFailed = 1,
  ExitError = 2,
  ExitAllSkipped = 77
};

bool matchesGlob(const std::string &Name, const std::string &Pattern);

class Report {
public:
  Report(const Options &Given, size_t Total);

  /// Takes a worker's greeting.
  void begin(const std::string &Greeting);
  void add(const std::string &Name, Result Ended);
  ExitStatus finish() const;

private:
  /// A line of the file of expected failures.
  struct Excuse {
    std::string Pattern;
    bool SawPass = false, SawFailure = false;
  };

  size_t count(Outcome Kind) const;
  const char *label(Outcome Kind) const;
  void showProgress() const;
  void clearProgress() const;
  std::string listFailures() const;

  const Options &Given;
  size_t Total;
  bool ShowsProgress;
  std::string DeviceName, Driver;
  std::vector<Excuse> Excuses;
  std::vector<NamedResult> Results;
  /// The tests that went wrong, excused or not.
  std::vector<std::string> Failures;
};

} // namespace utest

#endif
