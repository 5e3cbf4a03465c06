#include "References.h"

#include "Framework/Random.h"
#include "Host/Error.h"

using namespace utest;

namespace fuzz {

References::References(Implementation &Reference, const std::string &Path)
    : Reference(Reference) {
  if (Path.empty())
    return;
  File.open(Path, std::ios::app);
  if (!File)
    fail("cannot write '%s'", Path.c_str());
  std::ifstream Earlier(Path);
  for (uint64_t Key, Result; Earlier >> Key >> Result;)
    Known[Key] = Result;
}

uint64_t References::keyOf(const TestCase &Case) const {
  std::string All = Reference.name() + (Prelude + describe(Case));
  for (const std::string &Bytes : Case.buffers())
    All += Bytes;
  return hashText(All);
}

std::vector<std::string> References::learn(std::span<const TestCase> Cases) {
  std::vector<TestCase> New;
  std::vector<size_t> Places;
  for (size_t I = 0; I != Cases.size(); ++I)
    if (!Known.contains(keyOf(Cases[I]))) {
      New.push_back(Cases[I]);
      Places.push_back(I);
    }
  std::vector<std::string> Faults(Cases.size());
  if (New.empty())
    return Faults;
  std::vector<Outcome> Results = Reference.run(New);
  for (size_t I = 0; I != New.size(); ++I) {
    Faults[Places[I]] = Results[I].Fault;
    if (!Results[I].Fault.empty())
      continue;
    uint64_t Key = keyOf(New[I]);
    Known[Key] = hashText(Results[I].Bytes);
    File << Key << ' ' << Known[Key] << '\n' << std::flush;
  }
  return Faults;
}

bool References::agrees(const TestCase &Case, const Outcome &Actual) const {
  return Actual.Fault.empty() &&
         Known.at(keyOf(Case)) == hashText(Actual.Bytes);
}

} // namespace fuzz
