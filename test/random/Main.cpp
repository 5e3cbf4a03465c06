// oclc-random: runs seeded random kernels on several implementations, and
// compares the results.

#include "Compare.h"
#include "Host/Error.h"
#include "Host/System.h"
#include "References.h"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <getopt.h>

using namespace fuzz;
using namespace utest;

namespace {

struct Options {
  uint64_t First = 1, Count = 1, Batch = 20;
  std::string Reference = "oclgrind", Results, BuildOptions;
  /// Taken in place of random kernels.
  std::vector<TestCase> Written;
  std::vector<std::string> Subjects;
  enum { Compare, Reduce, Print, Help } Action = Compare;

  TestCase caseAt(uint64_t Index) const {
    return Written.empty() ? generate(First + Index) : Written.at(Index);
  }
};

constexpr char Usage[] = R"(usage: oclc-random [OPTION...] IMPLEMENTATION...

Compares each implementation with the reference on seeded random kernels.

  -s, --seed N              the first seed (default: 1)
  -n, --count N             the number of kernels (default: 1)
      --cases FILE          take the kernels of FILE, as --reduce prints them
      --batch N             kernels in one program (default: 20)
      --reference NAME      (default: oclgrind)
      --results FILE        keep the reference's results there for later runs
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
      {"cases", required_argument, nullptr, 'c'},
      {"results", required_argument, nullptr, 'k'},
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
    case 'c':
      for (TestCase &Case : parseCases(readFile(optarg)))
        Given.Written.push_back(std::move(Case));
      if (!(Given.Count = Given.Written.size()))
        fail("'%s' has no launch", optarg);
      break;
    case 'k':
      Given.Results = optarg;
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

/// An implementation under test, and how it has done.
struct Subject : Implementation {
  using Implementation::Implementation;
  uint64_t Agreed = 0, Differed = 0, Vectorized = 0;
};

void report(const TestCase &Case, const char *Name, const std::string &Fault) {
  printf("%s, %s: %.600s\n", Case.Name.c_str(), Name, Fault.c_str());
  fflush(stdout);
}

/// The next cases that can share a program.
std::vector<TestCase> takeBatch(const Options &Given, uint64_t &Done) {
  std::vector<TestCase> Cases;
  for (; Done != Given.Count && Cases.size() != Given.Batch; ++Done) {
    TestCase Next = Given.caseAt(Done);
    if (!Cases.empty() && Next.IsUniform != Cases[0].IsUniform)
      break;
    Cases.push_back(std::move(Next));
  }
  return Cases;
}

/// Returns whether every kernel ran and all agreed.
bool compareAll(const Options &Given) {
  if (Given.Subjects.empty() && Given.Results.empty())
    fail("name an implementation to test; see --help");
  Implementation Reference(Given.Reference, "");
  References Expected(Reference, Given.Results);
  std::deque<Subject> Subjects;
  for (const std::string &Name : Given.Subjects)
    Subjects.emplace_back(Name, Given.BuildOptions);

  uint64_t Unknown = 0;
  for (uint64_t Done = 0; Done != Given.Count;) {
    std::vector<TestCase> Batch = takeBatch(Given, Done), Cases;
    std::vector<std::string> Faults = Expected.learn(Batch);
    for (size_t I = 0; I != Batch.size(); ++I)
      if (Faults[I].empty())
        Cases.push_back(std::move(Batch[I]));
      else
        report(Batch[I], Reference.name(), Faults[I]);
    Unknown += Batch.size() - Cases.size();
    if (Cases.empty())
      continue;

    for (Subject &Tested : Subjects) {
      std::vector<Outcome> Actual = Tested.run(Cases);
      for (size_t I = 0; I != Cases.size(); ++I) {
        const TestCase &Case = Cases[I];
        bool Agrees = Expected.agrees(Case, Actual[I]);
        ++(Agrees ? Tested.Agreed : Tested.Differed);
        Tested.Vectorized += Actual[I].VectorWidth > 1;
        if (Agrees)
          continue;
        report(Case, Tested.name(),
               findDifference(Case, Reference.run({&Case, 1})[0], Actual[I]));
        if (Given.Action == Options::Reduce)
          puts(reduce(Case, Reference, Tested).c_str());
      }
    }
  }

  for (const Subject &Tested : Subjects) {
    printf("%s: %lu agree with %s, %lu differ, %lu have no reference",
           Tested.name(), Tested.Agreed, Reference.name(), Tested.Differed,
           Unknown);
    if (Tested.knowsWidths())
      printf("; %lu have a vector width above 1", Tested.Vectorized);
    putchar('\n');
  }
  return !Unknown && std::ranges::none_of(Subjects, &Subject::Differed);
}

} // namespace

int main(int Count, char **Arguments) try {
  Options Given = parseOptions(Count, Arguments);
  if (Given.Action == Options::Help) {
    fputs(Usage, stdout);
    for (const Recipe &How : allRecipes())
      printf("  %-14s%s\n", How.Name, How.Summary);
    return 0;
  }
  if (Given.Action != Options::Print)
    return compareAll(Given) ? 0 : 1;
  fputs(Prelude, stdout);
  for (uint64_t I = 0; I != Given.Count; ++I)
    printf("\n%s", indented(describe(Given.caseAt(I))).c_str());
  return 0;
} catch (const Failure &Fault) {
  fprintf(stderr, "oclc-random: error: %s\n", Fault.Message.c_str());
  return 2;
}
