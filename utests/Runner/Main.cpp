#include "Framework/UTest.h"
#include "Runner/Scheduler.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <sys/stat.h>
#include <utility>

using namespace utest;

static void mark(std::vector<bool> &Wanted, const std::string &Pattern,
                 bool Value) {
  bool Found = false;
  for (size_t I = 0; I < Wanted.size(); ++I)
    if (matchesGlob(allTests()[I].Name, Pattern)) {
      Wanted[I] = Value;
      Found = true;
    }
  if (!Found)
    fail("no test matches '%s'; utest_run -l lists them", Pattern.c_str());
}

/// The indices in allTests() of the tests to run. Programs are dealt to the
/// shards in turn, each with all its tests, so that it is built once.
static std::vector<size_t> selectTests(const Options &Given) {
  std::vector<bool> Wanted(allTests().size());
  for (const std::string &Pattern : Given.Patterns)
    mark(Wanted, Pattern, true);
  for (const std::string &Pattern : Given.Excluded)
    mark(Wanted, Pattern, false);
  std::vector<size_t> Selected;
  const Program *Last = nullptr;
  size_t Programs = 0;
  for (size_t I = 0; I < Wanted.size(); ++I) {
    if (!Wanted[I])
      continue;
    const Program *Kernels = allTests()[I].Kernels;
    Programs += std::exchange(Last, Kernels) != Kernels;
    if ((Programs - 1) % Given.Shards + 1 == Given.Shard)
      Selected.push_back(I);
  }
  if (Programs == 0)
    fail("--exclude leaves no test");
  return Selected;
}

static ExitStatus run(const Options &Given) {
  if (Given.Help || Given.Version || Given.ListPlatforms) {
    fputs(Given.Help      ? Usage
          : Given.Version ? "utest_run " OCLC_VERSION "\n"
                          : listPlatforms().c_str(),
          stdout);
    return ExitPassed;
  }
  std::vector<size_t> Selected = selectTests(Given);
  if (Given.List) {
    for (size_t Index : Selected)
      puts(allTests()[Index].Name.c_str());
    return ExitPassed;
  }
  if (!Given.CompileTo.empty()) {
    if (mkdir(Given.CompileTo.c_str(), 0777) < 0 && errno != EEXIST)
      fail("cannot create '%s': %s", Given.CompileTo.c_str(), strerror(errno));
    auto ShareProgram = [](size_t A, size_t B) {
      return allTests()[A].Kernels == allTests()[B].Kernels;
    };
    Selected.erase(std::unique(Selected.begin(), Selected.end(), ShareProgram),
                   Selected.end());
  }
  Report Results(Given, Selected.size());
  if (!Selected.empty())
    runTests(Selected, Given, Results);
  return Results.finish();
}

int main(int Count, char **Arguments) {
  // An inherited SIG_IGN would hide how workers and compilers end.
  signal(SIGCHLD, SIG_DFL);
  try {
    return run(parseOptions(Count, Arguments));
  } catch (const Failure &Error) {
    fprintf(stderr, "utest_run: %s\n", Error.Message.c_str());
    return ExitError;
  }
}
