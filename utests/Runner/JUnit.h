// Results as JUnit XML, which CI systems read.

#ifndef OCLC_UTESTS_RUNNER_JUNIT_H
#define OCLC_UTESTS_RUNNER_JUNIT_H

#include "Runner/Result.h"

#include <vector>

namespace utest {

struct NamedResult {
  std::string Name;
  Result Ended;
};

using Properties = std::vector<std::pair<std::string, std::string>>;

/// The document is well-formed whatever bytes the messages hold. An expected
/// failure is written as a skip, since it is not a pass.
std::string junitDocument(const std::vector<NamedResult> &Results,
                          const Properties &Setting);

} // namespace utest

#endif
