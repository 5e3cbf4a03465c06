// oclc-random: runs seeded random kernels on several implementations, and
// compares the results.

#include "Compare.h"
#include "Host/Error.h"
#include "Host/System.h"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <getopt.h>

using namespace fuzz;
using namespace utest;

namespace {

struct Options {
  uint64_t First = 1, Count = 1, Batch = 10;
  std::string Reference = "oclgrind", BuildOptions;
  std::vector<std::string> Subjects;
  enum { Compare, Reduce, Print, Help } Action = Compare;
};

constexpr char Usage[] = R"(usage: oclc-random [OPTION...] IMPLEMENTATION...

Compares each implementation with the reference on seeded random kernels.

  -s, --seed N              the first seed (default: 1)
  -n, --count N             the number of kernels (default: 1)
      --batch N             kernels in one program (default: 10)
      --reference NAME      (default: oclgrind)
      --build-options TEXT  for all but the reference
      --reduce              print the smallest failing form of each kernel
      --print               only print the kernels
  -h, --help

Implementations:
)";

uint64_t parseNumber(const char *Text, uint64_t Least) {
  char *End;
  uint64_t Value = strtoull(Text, &End, 10);
  if (!isdigit(*Text) || *End || Value < Least)
    fail("'%s' is not a whole number from %lu up", Text, Least);
  return Value;
}

Options parseOptions(int Count, char **Arguments) {
  static const option Table[] = {
      {"seed", required_argument, nullptr, 's'},
      {"count", required_argument, nullptr, 'n'},
      {"batch", required_argument, nullptr, 'b'},
      {"reference", required_argument, nullptr, 'R'},
      {"build-options", required_argument, nullptr, 'o'},
      {"reduce", no_argument, nullptr, 'r'},
      {"print", no_argument, nullptr, 'p'},
      {"help", no_argument, nullptr, 'h'},
      {}};
  Options Given;
  for (int Option;
       (Option = getopt_long(Count, Arguments, "s:n:h", Table, nullptr)) != -1;)
    switch (Option) {
    case 's':
      Given.First = parseNumber(optarg, 0);
      break;
    case 'n':
      Given.Count = parseNumber(optarg, 1);
      break;
    case 'b':
      Given.Batch = parseNumber(optarg, 1);
      break;
    case 'R':
      Given.Reference = optarg;
      break;
    case 'o':
      Given.BuildOptions = optarg;
      break;
    case 'r':
      Given.Action = Options::Reduce;
      break;
    case 'p':
      Given.Action = Options::Print;
      break;
    case 'h':
      Given.Action = Options::Help;
      break;
    default: // getopt_long has named the option.
      fail("see --help");
    }
  Given.Subjects.assign(Arguments + optind, Arguments + Count);
  return Given;
}

struct Tally {
  uint64_t Agreed = 0, Differed = 0, Vectorized = 0;
};

void report(const TestCase &Case, const char *Name, const std::string &Fault) {
  printf("seed %lu, %s: %.600s\n", Case.Seed, Name, Fault.c_str());
  fflush(stdout);
}

/// Returns whether every kernel ran and all agreed.
bool compareAll(const Options &Given) {
  if (Given.Subjects.empty())
    fail("name an implementation to test; see --help");
  Implementation Reference(Given.Reference, "");
  std::deque<Implementation> Subjects;
  for (const std::string &Name : Given.Subjects)
    Subjects.emplace_back(Name, Given.BuildOptions);
  std::vector<Tally> Tallies(Subjects.size());

  for (uint64_t Done = 0; Done != Given.Count;) {
    std::vector<TestCase> Cases;
    for (; Done != Given.Count && Cases.size() != Given.Batch; ++Done) {
      TestCase Next = generate(Given.First + Done);
      if (!Cases.empty() && Next.BuildOptions != Cases[0].BuildOptions)
        break;
      Cases.push_back(std::move(Next));
    }
    std::vector<Outcome> Expected = Reference.run(Cases);
    for (size_t I = 0; I != Cases.size(); ++I)
      if (!Expected[I].Fault.empty())
        report(Cases[I], Reference.name(), Expected[I].Fault);

    for (size_t S = 0; S != Subjects.size(); ++S) {
      std::vector<Outcome> Actual = Subjects[S].run(Cases);
      for (size_t I = 0; I != Cases.size(); ++I) {
        if (!Expected[I].Fault.empty())
          continue;
        std::string Difference =
            findDifference(Cases[I], Expected[I], Actual[I]);
        ++(Difference.empty() ? Tallies[S].Agreed : Tallies[S].Differed);
        Tallies[S].Vectorized += Actual[I].VectorWidth > 1;
        if (Difference.empty())
          continue;
        report(Cases[I], Subjects[S].name(), Difference);
        if (Given.Action == Options::Reduce)
          puts(reduce(Cases[I], Reference, Subjects[S]).c_str());
      }
    }
  }

  for (size_t S = 0; S != Subjects.size(); ++S)
    printf("%s: %lu agree with %s, %lu differ, %lu have no reference; %lu have "
           "a vector width above 1\n",
           Subjects[S].name(), Tallies[S].Agreed, Reference.name(),
           Tallies[S].Differed,
           Given.Count - Tallies[S].Agreed - Tallies[S].Differed,
           Tallies[S].Vectorized);
  return std::ranges::all_of(
      Tallies, [&](const Tally &T) { return T.Agreed == Given.Count; });
}

} // namespace

int main(int Count, char **Arguments) try {
  Options Given = parseOptions(Count, Arguments);
  if (Given.Action == Options::Help) {
    fputs(Usage, stdout);
    for (const Recipe &How : allRecipes())
      printf("  %-13s%s\n", How.Name, How.Summary);
    return 0;
  }
  if (Given.Action != Options::Print)
    return compareAll(Given) ? 0 : 1;
  fputs(Prelude, stdout);
  for (uint64_t I = 0; I != Given.Count; ++I)
    printf("\n%s", describe(generate(Given.First + I)).c_str());
  return 0;
} catch (const Failure &Fault) {
  fprintf(stderr, "oclc-random: error: %s\n", Fault.Message.c_str());
  return 2;
}
