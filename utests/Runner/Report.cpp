#include "Runner/Report.h"

#include "Framework/UTest.h"
#include "Host/System.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fnmatch.h>
#include <fstream>
#include <set>
#include <unistd.h>

namespace utest {

bool matchesGlob(const std::string &Name, const std::string &Pattern) {
  return fnmatch(Pattern.c_str(), Name.c_str(), 0) == 0;
}

/// Patterns are separated by white space, and '#' begins a comment. A name may
/// keep the "()" with which it is printed.
static std::vector<std::string> readPatterns(const std::string &Path) {
  std::string Text;
  bool InComment = false;
  for (char C : readFile(Path)) {
    InComment = C == '#' || (InComment && C != '\n' && C != '\r');
    // Names are ASCII, so this also reads UTF-16 and skips a byte order mark.
    if (!InComment && C)
      Text += C & 0x80 ? ' ' : C;
  }
  return splitWords(replaceAll(Text, "()", ""));
}

Report::Report(const Options &Given, size_t Total)
    : Given(Given), Total(Total), ShowsProgress(isatty(STDERR_FILENO)) {
  if (!Given.ExpectedFailures.empty())
    for (const std::string &Pattern : readPatterns(Given.ExpectedFailures))
      Excuses.push_back({Pattern});
  // A bad path shows before the run, and an old report does not outlive it.
  if (!Given.JUnit.empty())
    writeFile(Given.JUnit, "");
  // This one may be the file that has just been read, so it keeps its content.
  if (!Given.FailuresTo.empty() &&
      !std::ofstream(Given.FailuresTo, std::ios::app))
    fail("cannot write '%s': %s", Given.FailuresTo.c_str(), strerror(errno));
}

void Report::begin(const std::string &Greeting) {
  size_t End = Greeting.find('\n');
  DeviceName = Greeting.substr(0, End);
  if (End != std::string::npos)
    Driver = Greeting.substr(End + 1);
  printf("%s %s\n", Given.CompileTo.empty() ? "running on" : "compiling with",
         DeviceName.c_str());
  showProgress();
}

void Report::showProgress() const {
  fflush(stdout);
  if (ShowsProgress)
    fprintf(stderr, "[%zu/%zu] %zu failed\r", Results.size(), Total,
            count(Outcome::Failed));
}

void Report::clearProgress() const {
  if (ShowsProgress)
    fputs("\33[K", stderr);
}

const char *Report::label(Outcome Kind) const {
  switch (Kind) {
  case Outcome::Passed:
    return Given.CompileTo.empty() ? "[SUCCESS]" : "[COMPILED]";
  case Outcome::Failed:
    return "[FAILED]";
  case Outcome::Skipped:
    return "[SKIPPED]";
  case Outcome::ExpectedFailure:
    return "[EXPECTED FAILURE]";
  }
  __builtin_unreachable();
}

void Report::add(const std::string &Name, Result Ended) {
  bool Failed = Ended.Kind == Outcome::Failed, IsExcused = false;
  for (Excuse &E : Excuses)
    if (matchesGlob(Name, E.Pattern)) {
      E.SawPass |= Ended.Kind == Outcome::Passed;
      E.SawFailure |= Failed;
      IsExcused = true;
    }
  if (IsExcused && Failed)
    Ended.Kind = Outcome::ExpectedFailure;
  if (IsExcused && Ended.Kind == Outcome::Passed && Given.FailOnUnexpectedPass)
    Ended = {Outcome::Failed,
             "passed, although " + Given.ExpectedFailures + " lists it",
             Ended.Seconds};
  Ended.Message.erase(Ended.Message.find_last_not_of('\n') + 1);
  if (Failed) {
    Ended.Message += "\nrepeat with: " + repeatCommand(Given, Name);
    Failures.push_back(Name);
  }

  clearProgress();
  printf("%s()    %s\n", Name.c_str(), label(Ended.Kind));
  bool Explain = Given.Verbose || Ended.Kind == Outcome::Failed ||
                 Ended.Kind == Outcome::Skipped;
  if (Explain && !Ended.Message.empty())
    printf("    %s\n", replaceAll(Ended.Message, "\n", "\n    ").c_str());
  Results.push_back({Name, std::move(Ended)});
  showProgress();
}

size_t Report::count(Outcome Kind) const {
  size_t Count = 0;
  for (const NamedResult &R : Results)
    Count += R.Ended.Kind == Kind;
  return Count;
}

std::string Report::listFailures() const {
  std::string Text = "# " + DeviceName + ", driver " + Driver + ", via " +
                     nameOf(Given.Via) + "\n";
  for (const std::string &Name : std::set(Failures.begin(), Failures.end()))
    Text += Name + "\n";
  return Text;
}

ExitStatus Report::finish() const {
  clearProgress();
  size_t Failed = count(Outcome::Failed), Skipped = count(Outcome::Skipped);
  printf("\nsummary: %zu total, %zu %s, %zu failed, %zu skipped",
         Results.size(), count(Outcome::Passed),
         Given.CompileTo.empty() ? "passed" : "compiled", Failed, Skipped);
  if (!Excuses.empty())
    printf(", %zu failed as expected", count(Outcome::ExpectedFailure));
  printf("\n");
  for (const NamedResult &R : Results)
    if (R.Ended.Kind == Outcome::Failed)
      printf("failed: %s\n", R.Name.c_str());
  for (const Excuse &E : Excuses) {
    auto Matches = [&](const TestCase &Case) {
      return matchesGlob(Case.Name, E.Pattern);
    };
    if (E.SawPass && !E.SawFailure)
      printf("expected to fail, but passed: %s\n", E.Pattern.c_str());
    else if (!E.SawFailure && std::ranges::none_of(allTests(), Matches))
      printf("expected to fail, but matches no test: %s\n", E.Pattern.c_str());
  }

  if (!Given.JUnit.empty())
    writeFile(Given.JUnit,
              junitDocument(Results, {{"device", DeviceName},
                                      {"driver", Driver},
                                      {"via", nameOf(Given.Via)},
                                      {"seed", std::to_string(Given.Seed)}}));
  if (!Given.FailuresTo.empty())
    writeFile(Given.FailuresTo, listFailures());
  if (Failed || (Skipped && Given.FailOnSkip))
    return ExitFailed;
  return Skipped && Skipped == Results.size() ? ExitAllSkipped : ExitPassed;
}

} // namespace utest
