#ifndef OCLC_UTESTS_RUNNER_RESULT_H
#define OCLC_UTESTS_RUNNER_RESULT_H

#include <string>

namespace utest {

enum class Outcome { Passed, Failed, Skipped, ExpectedFailure };

struct Result {
  Outcome Kind = Outcome::Failed;
  /// Why the test failed or was skipped, or its note if it passed.
  std::string Message;
  double Seconds = 0;
};

} // namespace utest

#endif
