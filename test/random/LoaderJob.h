#pragma once

#include "Generator/TestCase.h"

namespace fuzz {

/// Makes the loader's input from a program binary that holds \p Cases. On
/// failure, returns false and leaves the reason in \p Job.
bool makeLoaderJob(const std::string &Binary,
                   const std::vector<TestCase> &Cases, std::string &Job);

} // namespace fuzz
