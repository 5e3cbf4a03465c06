#include "Harness/Contest.h"

#include "Host/Error.h"
#include "Host/System.h"

#include <algorithm>
#include <cstdio>
#include <deque>

using namespace utest;

namespace bench {

constexpr unsigned TimeLimit = 600;
/// A turn repeats short work for this many seconds, so that the caches are warm
/// and the previous contender's threads have stopped spinning.
constexpr double TurnLength = 0.025;

Contender ourPlatform() {
  return {{"oclc", true}, std::string(OwnPlatform), {{"OCLC_CACHE", "0"}}};
}

std::optional<Contender> findPeer(const std::string &Name) {
  bool IsIntel = Name == "intel", IsPoCL = Name == "pocl";
  const char *Variable = IsIntel  ? "PEER_INTEL"
                         : IsPoCL ? "PEER_POCL"
                                  : "PEER_BEFORE";
  const char *Vendors = getenv(Variable);
  if (!Vendors) {
    printf("\n%s is left out, as %s is not set\n", Name.c_str(), Variable);
    return {};
  }
  // Intel's CPU runtime has no build cache. The name "oclc" would mean this
  // build.
  return Contender{{Name},
                   IsIntel  ? "Intel"
                   : IsPoCL ? "Portable"
                            : "OpenCL",
                   {{"OCL_ICD_VENDORS", Vendors},
                    {"POCL_KERNEL_CACHE", "0"},
                    {"OCLC_CACHE", "0"}}};
}

Contenders cpuContenders(const Options &Given) {
  Contenders Field;
  if (Given.selectsPlatform("oclc"))
    Field.push_back(ourPlatform());
  for (const char *Name : {"intel", "pocl", "before"})
    if (Given.selectsPlatform(Name))
      if (std::optional<Contender> Peer = findPeer(Name))
        Field.push_back(*Peer);
  return Field;
}

void enableCaches(Contenders &Field, const std::string &Folder) {
  for (Contender &Member : Field) {
    Member.Variables.emplace_back("OCLC_CACHE", "1");
    Member.Variables.emplace_back("POCL_KERNEL_CACHE", "1");
    if (!Folder.empty())
      Member.Variables.emplace_back("XDG_CACHE_HOME", Folder);
  }
}

TemporaryFolder::TemporaryFolder() : Path(runCommand({"mktemp", "-d"}, "")) {
  Path.pop_back();
}

TemporaryFolder::~TemporaryFolder() { runCommand({"rm", "-rf", Path}, ""); }

std::vector<Column> columnsOf(const Contenders &Field) {
  return {Field.begin(), Field.end()};
}

namespace {
/// A contender's side of the contest. A request is "measure", "check", or the
/// index of the case to prepare.
class Player {
public:
  Player(const Contender &Self, const std::vector<Case> &Cases)
      : Self(Self), Cases(Cases) {}

  std::string handle(const std::string &Request) {
    if (Request == "measure") {
      double End = now() + TurnLength, Least = Current.Measure();
      while (now() < End)
        Least = std::min(Least, Current.Measure());
      return format("%a", Least);
    }
    if (Request == "check") {
      if (Current.Check)
        Current.Check();
      Current = {};
      return "";
    }
    const Case &Next = Cases[std::stoul(Request)];
    if (Next.Prepare && !Target)
      Target.emplace(Self.Platform, 0);
    Current =
        Next.Prepare ? Next.Prepare(*Target, Self) : Next.PrepareAlone(Self);
    return "";
  }

private:
  const Contender &Self;
  const std::vector<Case> &Cases;
  std::optional<Device> Target;
  Trial Current;
};
} // namespace

/// Folds the answer into \p Result, unless that has failed already.
static void record(Cell &Result, Server &Process, const std::string &Request) {
  if (!Result.Fault.empty())
    return;
  try {
    std::string Reply = Process.ask(Request);
    if (!Reply.empty()) {
      double Value = std::stod(Reply);
      Result.Value = std::min(Value, Result.Value.value_or(Value));
    }
  } catch (const Failure &Fault) {
    Result = {{}, Fault.Message};
  }
}

void compare(Session &Run, const std::string &Title, Unit Shown,
             const Contenders &Field, const std::vector<Case> &Cases) {
  Table Results(Run, Title, Shown, columnsOf(Field));
  std::deque<Player> Players;
  std::deque<Server> Servers;
  for (const Contender &Member : Field) {
    Player &Side = Players.emplace_back(Member, Cases);
    Servers.emplace_back(
        Member.Variables,
        [&Side](const std::string &Request) { return Side.handle(Request); },
        TimeLimit);
  }

  for (size_t Index = 0; Index != Cases.size(); ++Index) {
    if (!Run.Given.selects(Cases[Index].Name))
      continue;
    std::vector<Cell> Cells(Field.size());
    auto AskAll = [&](const std::string &Request) {
      for (size_t I = 0; I != Cells.size(); ++I)
        record(Cells[I], Servers[I], Request);
    };
    AskAll(std::to_string(Index));
    for (unsigned Left = Cases[Index].IsSlow ? 1 : Run.Given.Rounds; Left;
         --Left)
      AskAll("measure");
    AskAll("check");
    Results.add(Cases[Index].Name, Cells);
  }
}

std::vector<Cell>
measureAfresh(const Options &Given, const Contenders &Field,
              const std::function<double(const Contender &)> &Measure) {
  std::vector<Cell> Cells(Field.size());
  for (unsigned Round = 0; Round != Given.Rounds; ++Round)
    for (size_t I = 0; I != Cells.size(); ++I) {
      Server Process(
          Field[I].Variables,
          [&](const std::string &) { return format("%a", Measure(Field[I])); },
          TimeLimit);
      record(Cells[I], Process, "");
    }
  return Cells;
}

} // namespace bench
