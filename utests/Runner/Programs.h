// Takes a test's kernels to the device, by the route that --via chooses.

#ifndef OCLC_UTESTS_RUNNER_PROGRAMS_H
#define OCLC_UTESTS_RUNNER_PROGRAMS_H

#include "Framework/UTest.h"
#include "Runner/Options.h"

namespace utest {

/// Throws Skip if the device lacks something that the program needs.
OwnedProgram loadProgram(const Program &Kernels, const Device &Target,
                         const Options &Given);

/// Compiles into the folder of --compile-to, and returns the file's name.
std::string precompileProgram(const Program &Kernels, const Options &Given);

} // namespace utest

#endif
