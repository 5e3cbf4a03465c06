// The command line of utest_run.

#ifndef OCLC_UTESTS_RUNNER_OPTIONS_H
#define OCLC_UTESTS_RUNNER_OPTIONS_H

#include "Host/Device.h"

#include <vector>

namespace utest {

/// How a test's kernels reach the device.
enum class Route { Source, SPIRV, Binary, PTX, AMDGCN, Standalone };

struct Options {
  std::vector<std::string> Patterns, Excluded;
  bool Help = false, Version = false, List = false, ListPlatforms = false;
  bool Thorough = false, Verbose = false;
  bool FailOnSkip = false, FailOnUnexpectedPass = false;
  /// Shard counts from 1.
  unsigned Shard = 1, Shards = 1;
  std::string Platform{OwnPlatform};
  unsigned DeviceIndex = 0, Jobs = 1;
  /// In seconds, for one test.
  unsigned Timeout = 0;
  uint64_t Seed = 1;
  Route Via = Route::Source;
  std::string BuildOptions;
  // Paths; empty if not given.
  std::string JUnit, ExpectedFailures, FailuresTo, CompileTo, Precompiled;
};

extern const char *const Usage;

const char *nameOf(Route Via);

Options parseOptions(int Count, char **Arguments);

/// The shell command that runs one test as Given does.
std::string repeatCommand(const Options &Given, const std::string &TestName);

} // namespace utest

#endif
