#include "Runtime/Check/Reporter.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::check {

static Size3 idsOf(uint64_t Linear, const uint64_t *Sizes) {
  return {Linear % Sizes[0], Linear / Sizes[0] % Sizes[1],
          Linear / Sizes[0] / Sizes[1]};
}

Size3 groupSize(const Launch &Shape, uint64_t Group) {
  Size3 Size = idsOf(Group, Shape.NumGroups);
  for (int D = 0; D < 3; ++D)
    Size[D] = std::min(Shape.LocalSize[D],
                       Shape.GlobalSize[D] - Size[D] * Shape.LocalSize[D]);
  return Size;
}

std::string Reporter::nameOf(uint64_t Item, uint64_t InGroup) const {
  auto Shown = [&](Size3 Ids) {
    std::string Text = utostr(Ids[0]);
    for (unsigned D = 1; D < All.Range.Dimensions; ++D)
      Text += ", " + utostr(Ids[D]);
    return All.Range.Dimensions > 1 ? "(" + Text + ")" : Text;
  };
  Size3 Global = idsOf(Item, All.Range.Global.data());
  std::string Rest;
  if (followsGroups(All.Checker.Instrumented)) {
    Size3 Groups = idsOf(InGroup, All.Shape.NumGroups);
    Size3 Local = idsOf(Item, groupSize(All.Shape, InGroup).data());
    for (int D = 0; D < 3; ++D)
      Global[D] = Groups[D] * All.Shape.LocalSize[D] + Local[D];
    Rest = ", local id " + Shown(Local) + " in group " + Shown(Groups);
  }
  for (int D = 0; D < 3; ++D)
    Global[D] += All.Range.Offset[D];
  return "work-item " + Shown(Global) + Rest;
}

/// The outer calls of a long path have fallen off its top.
std::vector<Frame> Reporter::stackOf(Actor By) const {
  std::vector<Frame> Stack;
  int Left = 64 - SiteBits;
  for (const Site *At = &All.Table.Sites[By.Site];;) {
    for (uint32_t Index : At->Stack)
      Stack.push_back(All.Table.Frames[Index]);
    const std::vector<uint32_t> &Callers = All.Table.Callers[At->Within];
    int Bits = Log2_64_Ceil(Callers.size());
    if (Callers.empty() || (Left -= Bits) < 0)
      return Stack;
    At = &All.Table.Sites[Callers[By.Path & maskTrailingOnes<uint64_t>(Bits)]];
    By.Path >>= Bits;
  }
}

void Reporter::report(Kind Which, Actor By,
                      function_ref<void(Finding &)> Describe) {
  if (!All.Checker.Given.wants(Which))
    return;
  // A suppression may name some of the callers.
  uint64_t Path = All.Checker.Given.Suppressions.empty() ? 0 : By.Path;
  auto [Known, IsNew] =
      Repeats.try_emplace({Path << SiteBits | By.Site, unsigned(Which)});
  if (!IsNew) {
    ++Known->second.second;
    return;
  }
  Finding Found = {.Which = Which, .Subject = All.Table.Name};
  Found.Stack = stackOf(By);
  // Programs that come as strings all have one name.
  raw_string_ostream Key(Found.Key);
  Key << unsigned(Which) << ' ';
  if (Found.Stack.empty())
    Key << Found.Subject << ' ' << By.Site;
  else
    for (const Frame &At = Found.Stack.front();
         const std::string &Part :
         {At.Function, At.File, utostr(At.Line), utostr(At.Column), At.Text})
      Key << Part << '\n';
  Known->second.first = Found.Key;
  Found.Notes.push_back(
      {"in kernel '" + Found.Subject + "', " + nameOf(By.Item, Group)});
  Describe(Found);
  if (Found.Stack.empty())
    Found.Notes.push_back({"build the program with -g to see source lines"});
  if (All.Checker.Given.suppresses(Found))
    Known->second.first.clear();
  Traps |= All.Checker.report(std::move(Found));
}

void Reporter::noteOther(Finding &Found, const Twine &What, Actor By,
                         uint64_t OtherGroup) const {
  const std::vector<uint32_t> &Stack = All.Table.Sites[By.Site].Stack;
  Found.Notes.push_back({(What + " " + nameOf(By.Item, OtherGroup)).str(),
                         Stack.empty() ? Frame() : All.Table.Frames[Stack[0]]});
  for (size_t Next = 1; Next < Stack.size(); ++Next)
    Found.Notes.push_back({"in '" + All.Table.Frames[Stack[Next - 1]].Function +
                               "', called from here",
                           All.Table.Frames[Stack[Next]]});
}

Reporter::~Reporter() {
  for (auto &[Key, Count] : make_second_range(Repeats))
    All.Checker.count(Key, Count);
}

} // namespace oclc::check
