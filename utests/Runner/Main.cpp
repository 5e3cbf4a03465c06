#include "Framework/UTest.h"
#include "Runner/Scheduler.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <sys/stat.h>

using namespace utest;

/// The indices in allTests() of the tests that match a pattern.
static std::vector<size_t> selectTests(const Options &Given) {
  std::vector<bool> Wanted(allTests().size());
  for (const std::string &Pattern : Given.Patterns) {
    bool Found = false;
    for (size_t I = 0; I < Wanted.size(); ++I)
      if (matchesGlob(allTests()[I].Name, Pattern))
        Wanted[I] = Found = true;
    if (!Found)
      fail("no test matches '%s'; utest_run -l lists them", Pattern.c_str());
  }
  std::vector<size_t> Selected;
  for (size_t I = 0; I < Wanted.size(); ++I)
    if (Wanted[I])
      Selected.push_back(I);
  return Selected;
}

static ExitStatus run(const Options &Given) {
  if (Given.Help) {
    fputs(Usage, stdout);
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
  Report Results(Given);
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
