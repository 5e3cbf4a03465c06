#include "Compare.h"

#include "Host/Error.h"

#include <cstring>
#include <utility>

using namespace utest;

namespace fuzz {

std::string findDifference(const TestCase &Case, const Outcome &Expected,
                           const Outcome &Actual) {
  if (!Actual.Fault.empty() || !Expected.Fault.empty())
    return Actual.Fault + Expected.Fault;
  size_t Start = 0;
  std::vector<std::string> Buffers = Case.buffers();
  for (size_t Argument = 0; Argument != Buffers.size(); ++Argument) {
    size_t Size = Buffers[Argument].size();
    for (size_t At = 0; At < Size; At += 4) {
      uint32_t Wanted, Got;
      memcpy(&Wanted, &Expected.Bytes[Start + At], 4);
      memcpy(&Got, &Actual.Bytes[Start + At], 4);
      if (Got != Wanted)
        return format("word %zu of argument %zu is %#x, not %#x", At / 4,
                      Argument, Got, Wanted);
    }
    Start += Size;
  }
  return "";
}

/// The start of a fault's message, without the numbers that reducing changes.
static std::string signature(std::string Fault) {
  std::erase_if(Fault, isdigit);
  return Fault.substr(0, 160);
}

std::string reduce(TestCase Case, Implementation &Reference,
                   Implementation &Subject) {
  std::string Fault = signature(Subject.run({&Case, 1})[0].Fault);
  // Cheap refusals come first: Oclgrind rejects invalid source quickly.
  auto Examine = [&](const TestCase &Trial) -> std::string {
    Outcome Expected = Reference.run({&Trial, 1})[0];
    if (!Expected.Fault.empty())
      return "";
    Outcome Actual = Subject.run({&Trial, 1})[0];
    if (signature(Actual.Fault) != Fault)
      return "";
    return findDifference(Trial, Expected, Actual);
  };
  std::string Difference = Examine(Case);
  if (Difference.empty())
    return format("/* %s shows no difference alone */", Case.Name.c_str());

  // Uses come after declarations, so go from the end: each part whole, and
  // then the parts within it.
  for (bool Shrank = true; std::exchange(Shrank, false);) {
    std::vector<size_t> Pending = partsWithin(Case.Source, Text::npos);
    while (!Pending.empty()) {
      size_t Start = Pending.back();
      Pending.pop_back();
      TestCase Trial = Case;
      Trial.Source = reduced(Case.Source, Start);
      if (std::string Found = Examine(Trial); !Found.empty()) {
        Case = Trial;
        Difference = Found;
        Shrank = true;
        continue;
      }
      for (size_t Inner : partsWithin(Case.Source, Start))
        Pending.push_back(Inner);
    }
  }
  Case.Source = indented(plain(Case.Source));
  return format("/* %s: %s */\n", Subject.name(), Difference.c_str()) +
         describe(Case);
}

} // namespace fuzz
