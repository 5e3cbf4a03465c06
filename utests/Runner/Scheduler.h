// Spreads tests over worker processes, and replaces those that die.

#ifndef OCLC_UTESTS_RUNNER_SCHEDULER_H
#define OCLC_UTESTS_RUNNER_SCHEDULER_H

#include "Runner/Report.h"

namespace utest {

/// Runs the tests with these indices in allTests(). Neighbours that share a
/// program go to one worker, which builds it once.
void runTests(const std::vector<size_t> &Selected, const Options &Given,
              Report &Results);

} // namespace utest

#endif
