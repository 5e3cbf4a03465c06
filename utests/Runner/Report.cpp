#include "Runner/Report.h"

#include "Framework/UTest.h"
#include "Host/System.h"

#include <algorithm>
#include <cstdio>
#include <fnmatch.h>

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

Report::Report(const Options &Given) : Given(Given) {
  if (!Given.ExpectedFailures.empty())
    for (const std::string &Pattern : readPatterns(Given.ExpectedFailures))
      Excuses.push_back({Pattern});
  // A bad path shows before the run, and an old report does not outlive it.
  if (!Given.JUnit.empty())
    writeFile(Given.JUnit, "");
}

void Report::begin(const std::string &DeviceName) const {
  printf("%s %s\n", Given.CompileTo.empty() ? "running on" : "compiling with",
         DeviceName.c_str());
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
  bool Failed = Ended.Kind == Outcome::Failed;
  for (Excuse &E : Excuses)
    if (matchesGlob(Name, E.Pattern)) {
      E.SawPass |= Ended.Kind == Outcome::Passed;
      E.SawFailure |= Failed;
      if (Failed)
        Ended.Kind = Outcome::ExpectedFailure;
    }
  Ended.Message.erase(Ended.Message.find_last_not_of('\n') + 1);
  if (Failed)
    Ended.Message += "\nrepeat with: " + repeatCommand(Given, Name);

  printf("%s()    %s\n", Name.c_str(), label(Ended.Kind));
  bool Explain = Given.Verbose || Ended.Kind == Outcome::Failed ||
                 Ended.Kind == Outcome::Skipped;
  if (Explain && !Ended.Message.empty())
    printf("    %s\n", replaceAll(Ended.Message, "\n", "\n    ").c_str());
  fflush(stdout);
  Results.push_back({Name, std::move(Ended)});
}

size_t Report::count(Outcome Kind) const {
  size_t Count = 0;
  for (const NamedResult &R : Results)
    Count += R.Ended.Kind == Kind;
  return Count;
}

ExitStatus Report::finish() const {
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
    writeFile(Given.JUnit, junitDocument(Results));
  if (Failed || (Skipped && Given.FailOnSkip))
    return ExitFailed;
  return Skipped == Results.size() ? ExitAllSkipped : ExitPassed;
}

} // namespace utest
