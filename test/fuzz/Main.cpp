// oclc-fuzz [INPUTS [SEED]]: feeds that many inputs to each of our parsers.

#include "Fuzzer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace oclc::fuzz;

int main(int Count, char **Arguments) {
  ExitOnError Check("oclc-fuzz: ");
  uint64_t Inputs = 10'000, Seed = 1;
  if ((Count > 1 && !to_integer(Arguments[1], Inputs)) ||
      (Count > 2 && !to_integer(Arguments[2], Seed)) || Count > 3)
    Check(createStringError("usage: oclc-fuzz [INPUTS [SEED]]"));
  SmallString<64> Folder;
  Check(errorCodeToError(sys::fs::createUniqueDirectory("oclc-fuzz", Folder)));
  Check(errorCodeToError(sys::fs::set_current_path(Folder)));

  constexpr std::pair<StringLiteral, bool (*)(Fuzzer &)> Parsers[] = {
      {"program binary", tryProgramBinary},
      {"cache entry", tryCacheEntry},
      {"option string", tryOptionString},
      {"printf format", tryPrintfFormat}};
  for (auto [Name, Try] : Parsers) {
    Fuzzer Random(Seed);
    uint64_t Accepted = 0;
    for (uint64_t I = 0; I < Inputs; ++I)
      Accepted += Try(Random);
    errs() << Name << ": accepted " << Accepted << " of " << Inputs << "\n";
    expect(Accepted > 0 && Accepted < Inputs,
           "some inputs are accepted and some refused", Name);
  }
  Check(errorCodeToError(sys::fs::remove_directories(Folder)));
}
