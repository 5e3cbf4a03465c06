#include "Runner/Options.h"

#include "Host/Error.h"
#include "Host/System.h"

#include <charconv>
#include <climits>
#include <cstring>
#include <getopt.h>

namespace utest {

const char *const Usage = R"(usage: utest_run [OPTION...] [PATTERN...]

Runs the tests whose names match a PATTERN, such as 'compiler_step_*'.

  -a, --all                 run every test
  -c, --case PATTERN        the same as PATTERN alone
  --exclude PATTERN         leave out the tests that match
  --shard I/N               run only part I of N, from 1
  -l, --list                list the matching tests, or all of them
  -j, --jobs N              run N tests at a time (default 1)
  -v, --verbose             show case counts and measured errors
  --list-platforms          list the ICD loader's platforms and their devices
  --platform NAME           use the platform whose name, vendor or version
                            contains NAME (default: the oclc runtime next to
                            utest_run)
  --device N                use the platform's device N (default 0)
  --via ROUTE               source (default); or spirv, binary, ptx, amdgcn or
                            standalone, which compile each test's kernels with
                            oclc first
  --build-options OPTIONS   add OPTIONS to every build
  --compile-to FOLDER       only compile the kernels for --via into FOLDER
  --precompiled FOLDER      take the kernels for --via from FOLDER
  --seed N                  choose the random inputs (default 1)
  --thorough                try far more inputs
  --timeout SECONDS         fail a test that takes longer (default 120, or
                            3600 with --thorough)
  --expected-failures FILE  excuse failures of the tests that FILE lists
  --write-expected-failures FILE
                            list the tests that failed, for that option
  --fail-on-unexpected-pass fail a test that passes although it is excused
  --fail-on-skip            exit with 1 if a test is skipped
  --junit FILE              write the results as JUnit XML
  --version                 show the version
  -h, --help                show this text

Exit status: 0 passed, 1 a test failed, 2 nothing could be run, 77 every test
was skipped.
)";

static constexpr const char *RouteNames[] = {"source", "spirv",  "binary",
                                             "ptx",    "amdgcn", "standalone"};

const char *nameOf(Route Via) { return RouteNames[static_cast<int>(Via)]; }

static Route parseRoute(const char *Name) {
  for (size_t I = 0; I < std::size(RouteNames); ++I)
    if (!strcmp(Name, RouteNames[I]))
      return static_cast<Route>(I);
  fail("--via takes source, spirv, binary, ptx, amdgcn or standalone, not '%s'",
       Name);
}

static uint64_t parseNumber(const char *Option, const char *Text, uint64_t Min,
                            uint64_t Max) {
  uint64_t Value = 0;
  auto [End, Error] = std::from_chars(Text, Text + strlen(Text), Value);
  if (Error != std::errc() || *End || Value < Min || Value > Max)
    fail("%s takes a number from %lu to %lu, not '%s'", Option, Min, Max, Text);
  return Value;
}

static void parseShard(Options &Given, const char *Text) {
  const char *Slash = strchr(Text, '/');
  if (!Slash)
    fail("--shard takes I/N, such as 1/4, not '%s'", Text);
  Given.Shards = parseNumber("the N of --shard", Slash + 1, 1, 1000000);
  Given.Shard = parseNumber("the I of --shard",
                            std::string(Text, Slash).c_str(), 1, Given.Shards);
}

namespace {
enum LongOption {
  OptPlatform = 256,
  OptDevice,
  OptVia,
  OptBuildOptions,
  OptCompileTo,
  OptPrecompiled,
  OptSeed,
  OptThorough,
  OptTimeout,
  OptExpectedFailures,
  OptFailOnSkip,
  OptJUnit,
  OptExclude,
  OptShard,
  OptListPlatforms,
  OptVersion,
  OptFailuresTo,
  OptFailOnPass,
};
} // namespace

static constexpr option LongOptions[] = {
    {"all", no_argument, nullptr, 'a'},
    {"case", required_argument, nullptr, 'c'},
    {"list", no_argument, nullptr, 'l'},
    {"jobs", required_argument, nullptr, 'j'},
    {"verbose", no_argument, nullptr, 'v'},
    {"help", no_argument, nullptr, 'h'},
    {"platform", required_argument, nullptr, OptPlatform},
    {"device", required_argument, nullptr, OptDevice},
    {"via", required_argument, nullptr, OptVia},
    {"build-options", required_argument, nullptr, OptBuildOptions},
    {"compile-to", required_argument, nullptr, OptCompileTo},
    {"precompiled", required_argument, nullptr, OptPrecompiled},
    {"seed", required_argument, nullptr, OptSeed},
    {"thorough", no_argument, nullptr, OptThorough},
    {"timeout", required_argument, nullptr, OptTimeout},
    {"expected-failures", required_argument, nullptr, OptExpectedFailures},
    {"fail-on-skip", no_argument, nullptr, OptFailOnSkip},
    {"junit", required_argument, nullptr, OptJUnit},
    {"exclude", required_argument, nullptr, OptExclude},
    {"shard", required_argument, nullptr, OptShard},
    {"list-platforms", no_argument, nullptr, OptListPlatforms},
    {"version", no_argument, nullptr, OptVersion},
    {"write-expected-failures", required_argument, nullptr, OptFailuresTo},
    {"fail-on-unexpected-pass", no_argument, nullptr, OptFailOnPass},
    {}};

static void applyOption(Options &Given, int Option, const char *Value) {
  switch (Option) {
    // clang-format off
  case 'a': Given.Patterns.emplace_back("*"); break;
  case 'c': Given.Patterns.emplace_back(Value); break;
  case 'l': Given.List = true; break;
  case 'j': Given.Jobs = parseNumber("-j", Value, 1, 256); break;
  case 'v': Given.Verbose = true; break;
  case 'h': Given.Help = true; break;
  case OptPlatform: Given.Platform = Value; break;
  case OptDevice: Given.DeviceIndex = parseNumber("--device", Value, 0, 255); break;
  case OptVia: Given.Via = parseRoute(Value); break;
  case OptBuildOptions: Given.BuildOptions = Value; break;
  case OptCompileTo: Given.CompileTo = Value; break;
  case OptPrecompiled: Given.Precompiled = Value; break;
  case OptSeed: Given.Seed = parseNumber("--seed", Value, 0, UINT64_MAX); break;
  case OptThorough: Given.Thorough = true; break;
  case OptTimeout: Given.Timeout = parseNumber("--timeout", Value, 1, 1000000); break;
  case OptExpectedFailures: Given.ExpectedFailures = Value; break;
  case OptFailOnSkip: Given.FailOnSkip = true; break;
  case OptJUnit: Given.JUnit = Value; break;
  case OptExclude: Given.Excluded.emplace_back(Value); break;
  case OptShard: parseShard(Given, Value); break;
  case OptListPlatforms: Given.ListPlatforms = true; break;
  case OptVersion: Given.Version = true; break;
  case OptFailuresTo: Given.FailuresTo = Value; break;
  case OptFailOnPass: Given.FailOnUnexpectedPass = true; break;
  // clang-format on
  default: // getopt_long has named the option.
    fail("see utest_run --help");
  }
}

Options parseOptions(int Count, char **Arguments) {
  Options Given;
  for (int Option; (Option = getopt_long(Count, Arguments, "ac:lj:vh",
                                         LongOptions, nullptr)) != -1;)
    applyOption(Given, Option, optarg);
  Given.Patterns.insert(Given.Patterns.end(), Arguments + optind,
                        Arguments + Count);
  if (Given.Patterns.empty() && !Given.List && !Given.Help && !Given.Version &&
      !Given.ListPlatforms)
    fail("name the tests to run, or give -a; see utest_run --help");
  if (Given.Patterns.empty())
    Given.Patterns.emplace_back("*");
  if (!Given.Timeout)
    Given.Timeout = Given.Thorough ? 3600 : 120;

  if (Given.FailOnUnexpectedPass && Given.ExpectedFailures.empty())
    fail("--fail-on-unexpected-pass needs --expected-failures");
  bool Writes = !Given.CompileTo.empty(), Reads = !Given.Precompiled.empty();
  if (Writes && Reads)
    fail("--compile-to and --precompiled exclude each other");
  if ((Writes || Reads) &&
      (Given.Via == Route::Source || Given.Via == Route::Standalone))
    fail("%s needs --via spirv, binary, ptx or amdgcn",
         Writes ? "--compile-to" : "--precompiled");
  if (Reads && !Given.BuildOptions.empty())
    fail("--build-options has no effect on --precompiled kernels");
  return Given;
}

std::string repeatCommand(const Options &Given, const std::string &TestName) {
  std::string Command;
  const char *Vendors = getenv("OCL_ICD_VENDORS");
  if (Vendors && Given.Platform != OwnPlatform)
    Command = "OCL_ICD_VENDORS=" + quoteForShell(Vendors) + " ";
  Command += quoteForShell(executablePath());
  auto Add = [&](bool Wanted, const char *Option, const std::string &Value) {
    if (Wanted)
      Command += format(" %s %s", Option, quoteForShell(Value).c_str());
  };
  Add(Given.Platform != OwnPlatform, "--platform", Given.Platform);
  Add(Given.DeviceIndex, "--device", std::to_string(Given.DeviceIndex));
  Add(Given.Via != Route::Source, "--via", nameOf(Given.Via));
  Add(!Given.BuildOptions.empty(), "--build-options", Given.BuildOptions);
  Add(!Given.CompileTo.empty(), "--compile-to", Given.CompileTo);
  Add(!Given.Precompiled.empty(), "--precompiled", Given.Precompiled);
  Add(true, "--seed", std::to_string(Given.Seed));
  return Command + (Given.Thorough ? " --thorough " : " ") + TestName;
}

} // namespace utest
