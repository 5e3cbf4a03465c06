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
  explicit Report(const Options &Given);

  void begin(const std::string &DeviceName) const;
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

  const Options &Given;
  std::vector<Excuse> Excuses;
  std::vector<NamedResult> Results;
};

} // namespace utest

#endif
