// Finding a difference between two implementations, and making it small.
#pragma once

#include "Implementation.h"

namespace fuzz {

/// Describes how \p Actual departs from \p Expected, or returns "".
std::string findDifference(const TestCase &Case, const Outcome &Expected,
                           const Outcome &Actual);

/// Takes out as much of \p Case as it can while \p Subject goes wrong in the
/// same way. Returns the rest as describe() writes it.
std::string reduce(TestCase Case, Implementation &Reference,
                   Implementation &Subject);

} // namespace fuzz
