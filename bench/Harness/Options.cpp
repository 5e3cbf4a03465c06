#include "Harness/Options.h"

#include "Host/Error.h"
#include "Host/System.h"

#include <algorithm>
#include <fnmatch.h>
#include <getopt.h>

namespace bench {

const char Usage[] = R"(usage: oclc-bench [OPTION...] [PATTERN...]

Times oclc beside its peers. A PATTERN is a glob that selects rows by their
whole name, such as 'sort/*', or by the part before or after the slash.

  -s, --sections A,B        run these sections
  -p, --platforms A,B       of oclc, intel, pocl, ispc (the default), and before
  -r, --rounds N            how often the platforms take turns (default: 4)
  -l, --list                list the workloads
      --scale X             multiply the amount of work; try 64 on a GPU
      --thorough            check every value even where the reference is slow
      --keep-caches         let the peers cache the kernels that are only run
      --build-options TEXT  pass options to our compiler alone
      --compile-to DIR      write the workloads' source and PTX, and exit
      --precompiled DIR     take source and PTX from such a folder
      --root DIR            compile the files of packages unpacked there
  -h, --help

PEER_INTEL and PEER_POCL name the peers' ICD vendor folders, and PEER_NVIDIA
that of NVIDIA's driver if the ICD loader does not find it. PEER_BEFORE names
that of another build of oclc, and PEER_ISPC the executable of ispc.
)";

bool Options::selects(const std::string &Row) const {
  size_t Slash = Row.find('/');
  for (const std::string &Pattern : Patterns)
    for (const std::string &Part :
         {Row, Row.substr(0, Slash), Row.substr(Slash + 1)})
      if (fnmatch(Pattern.c_str(), Part.c_str(), 0) == 0)
        return true;
  return Patterns.empty();
}

bool Options::selectsPlatform(const std::string &Name) const {
  return (Platforms.empty() && Name != "before") ||
         std::ranges::count(Platforms, Name);
}

static std::vector<std::string> splitList(std::string List) {
  std::ranges::replace(List, ',', ' ');
  return utest::splitWords(List);
}

static double parseNumber(const char *Text, double Least, double Most) {
  char *End;
  double Value = strtod(Text, &End);
  if (*End || !(Value >= Least && Value <= Most))
    utest::fail("'%s' is not a number from %g to %g", Text, Least, Most);
  return Value;
}

Options parseOptions(int Count, char **Arguments) {
  static const option Table[] = {
      {"sections", required_argument, nullptr, 's'},
      {"platforms", required_argument, nullptr, 'p'},
      {"rounds", required_argument, nullptr, 'r'},
      {"list", no_argument, nullptr, 'l'},
      {"scale", required_argument, nullptr, 'x'},
      {"thorough", no_argument, nullptr, 't'},
      {"keep-caches", no_argument, nullptr, 'k'},
      {"build-options", required_argument, nullptr, 'b'},
      {"compile-to", required_argument, nullptr, 'c'},
      {"precompiled", required_argument, nullptr, 'P'},
      {"root", required_argument, nullptr, 'R'},
      {"help", no_argument, nullptr, 'h'},
      {}};
  Options Given;
  Given.KernelFolder = OCLC_BENCH_KERNELS;
  for (int Option; (Option = getopt_long(Count, Arguments, "s:p:r:lh", Table,
                                         nullptr)) != -1;)
    switch (Option) {
    case 's':
      Given.Sections = splitList(optarg);
      break;
    case 'p':
      Given.Platforms = splitList(optarg);
      break;
    case 'r':
      Given.Rounds = unsigned(parseNumber(optarg, 1, 1000));
      break;
    case 'l':
      Given.List = true;
      break;
    case 'x':
      // Beyond this the kernels' int indices overflow.
      Given.Scale = parseNumber(optarg, 0.001, 100);
      break;
    case 't':
      Given.Thorough = true;
      break;
    case 'k':
      Given.KeepCaches = true;
      break;
    case 'b':
      Given.BuildOptions = optarg;
      break;
    case 'c':
      Given.CompileTo = optarg;
      break;
    case 'P':
      Given.KernelFolder = Given.Precompiled = optarg;
      break;
    case 'R':
      Given.Root = optarg;
      break;
    case 'h':
      Given.Help = true;
      break;
    default: // getopt_long has named the option.
      utest::fail("see --help");
    }
  Given.Patterns.assign(Arguments + optind, Arguments + Count);
  for (const std::string &Name : Given.Platforms)
    if (Name != "oclc" && Name != "intel" && Name != "pocl" && Name != "ispc" &&
        Name != "before")
      utest::fail(
          "unknown platform '%s'; choose from oclc, intel, pocl and ispc",
          Name.c_str());
  return Given;
}

} // namespace bench
