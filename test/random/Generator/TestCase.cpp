#include "Generator/TestCase.h"

#include "Framework/Random.h"
#include "Host/Error.h"
#include "Host/Kernel.h"
#include "Host/System.h"

#include <algorithm>

using namespace utest;

namespace fuzz {

size_t TestCase::groupCount() const {
  size_t Count = 1;
  for (size_t D = 0; D != Global.size(); ++D)
    Count *= (Global[D] + Local[D] - 1) / Local[D];
  return Count;
}

size_t TestCase::localBytes() const { return 4 * product(Local); }

std::vector<std::string> TestCase::buffers() const {
  constexpr uint32_t Extremes[] = {0, ~0U, 1U << 31, ~0U >> 1};
  Random Dice(hashText(Name));
  std::vector<uint32_t> Input(InputWords + ZeroWords);
  for (unsigned I = 0; I != InputWords; ++I) {
    uint64_t Kind = Dice.below(100);
    Input[I] = Kind < 25   ? Dice.below(8)
               : Kind < 33 ? Extremes[Dice.below(4)]
                           : Dice.bits();
  }
  size_t Items = product(Global);
  // `out` has the work-items' slots, a word for each group, and then as much
  // for each group as `lent`. `narrow` has twenty longs for each work-item.
  return {std::string(reinterpret_cast<char *>(Input.data()), 4 * Input.size()),
          std::string(
              4 * Items * OutputSlots + groupCount() * (4 + localBytes()), 1),
          std::string(Items * 160, 2), std::string(4UL * CounterWords, 0)};
}

constexpr std::string_view LaunchMark = "// launch ";

constexpr std::pair<std::string_view, std::vector<size_t> TestCase::*> Lists[] =
    {{"global=", &TestCase::Global},
     {"local=", &TestCase::Local},
     {"offset=", &TestCase::Offset},
     {"values=", &TestCase::Values},
     {"twin=", &TestCase::Twin}};

std::string describe(const TestCase &Case) {
  std::string Line = std::string(LaunchMark) + Case.Name + " ";
  for (auto [Label, Numbers] : Lists) {
    if ((Case.*Numbers).empty())
      continue;
    Line += Label;
    for (size_t Number : Case.*Numbers)
      Line += std::to_string(Number) + ",";
    Line.back() = ' ';
  }
  Line += Case.AnyLocalSize ? "any " : "";
  Line += Case.IsUniform ? "uniform " : "";
  Line.back() = '\n';
  return Line + plain(Case.Source);
}

static TestCase parseLaunch(const std::string &Line) {
  TestCase Case;
  for (std::string Word : splitWords(Line)) {
    Case.AnyLocalSize |= Word == "any";
    Case.IsUniform |= Word == "uniform";
    if (Case.Name.empty())
      Case.Name = Word;
    std::ranges::replace(Word, ',', ' ');
    for (auto [Label, Numbers] : Lists)
      if (Word.starts_with(Label))
        for (const std::string &Number : splitWords(Word.substr(Label.size())))
          (Case.*Numbers).push_back(strtoull(Number.c_str(), nullptr, 10));
  }
  size_t Dimensions = Case.Global.size();
  if (Case.Offset.empty())
    Case.Offset.resize(Dimensions);
  Case.Values.resize(2);
  if (!Dimensions || Case.Local.size() != Dimensions ||
      Case.Offset.size() != Dimensions || !product(Case.Local))
    fail("the launch '%s' lacks some sizes", Line.c_str());
  if (!Case.Twin.empty() && Case.Twin[0] > 3)
    fail("the twin of the launch '%s' is no buffer", Line.c_str());
  return Case;
}

std::vector<TestCase> parseCases(const std::string &Described) {
  std::vector<TestCase> Cases;
  for (size_t At = Described.find(LaunchMark); At != std::string::npos;) {
    At += LaunchMark.size();
    size_t LineEnd = std::min(Described.find('\n', At), Described.size() - 1);
    Cases.push_back(parseLaunch(Described.substr(At, LineEnd - At)));
    At = Described.find(LaunchMark, LineEnd);
    Cases.back().Source = Described.substr(LineEnd + 1, At - LineEnd - 1);
  }
  return Cases;
}

} // namespace fuzz
