// What a platform costs apart from compiling and computing.

#include "Harness/Cases.h"
#include "Host/Kernel.h"
#include "Host/System.h"
#include "Sections/Sections.h"

#include <deque>
#include <memory>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

using namespace utest;

namespace bench {

/// The mean time of an empty kernel's launch, waiting after each \p Batch.
static Case launchCost(const char *Name, int Batch) {
  auto Prepare = [Batch](const Device &Target, const Contender &) -> Trial {
    OwnedProgram Program = Target.buildSource("kernel void empty() {}", "");
    auto Empty = std::make_shared<Kernel>(Target, Program.get(), "empty");
    return {[Empty, Batch, &Target] {
      constexpr int Launches = 500;
      utest::Range Items = {{64}};
      double Start = now();
      for (int I = 1; I <= Launches; ++I) {
        Empty->enqueue(Items);
        if (I % Batch == 0)
          OCL_CALL(clFinish, Target.queue());
      }
      return (now() - Start) / Launches;
    }};
  };
  return {Name, Prepare};
}

/// From source to the end of a first launch, while \p Count programs that have
/// run are alive.
static Case buildAmongMany(const Options &Given, const char *Name, int Count) {
  auto Prepare = [&Given, Count](const Device &Target, const Contender &Self) {
    std::string Binary =
        runCommand({compilerPath(), "--target=native", "-", "-o", "-"},
                   "kernel void empty() {}");
    auto Live = std::make_shared<std::deque<OwnedProgram>>();
    for (int I = 0; I != Count; ++I) {
      Live->push_back(Target.buildBinary(Binary));
      Kernel(Target, Live->back().get(), "empty").enqueue({{1}});
      OCL_CALL(clFinish, Target.queue());
    }
    Trial Build =
        buildTime(Given, findWorkload("stream/saxpy")).Prepare(Target, Self);
    return Trial{[Live, Build] { return Build.Measure(); }, Build.Check};
  };
  return {Name, Prepare};
}

static double startUp(const Contender &Self) {
  double Start = now();
  Device Target(Self.Platform, 0);
  return now() - Start;
}

/// Builds and runs a small kernel. Returns the peak in KiB of this process and
/// of the children that have ended.
static long buildAndRun(const Options &Given, const Contender &Self) {
  Device Target(Self.Platform, 0);
  buildTime(Given, findWorkload("stream/saxpy"))
      .Prepare(Target, Self)
      .Measure();
  rusage Own, Children;
  getrusage(RUSAGE_SELF, &Own);
  getrusage(RUSAGE_CHILDREN, &Children);
  return Own.ru_maxrss + Children.ru_maxrss;
}

/// A compiler in another process counts too, as if all peaks came at once. One
/// that outlives the host program falls to this process to wait for.
static double peakMemory(const Options &Given, const Contender &Self) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  auto Host = [&](const std::string &) {
    return std::to_string(buildAndRun(Given, Self));
  };
  long Total = std::stol(Server({}, Host, /*Seconds=*/60).ask(""));
  for (rusage Orphan; wait4(-1, nullptr, 0, &Orphan) > 0;)
    Total += Orphan.ru_maxrss;
  return 1024.0 * Total;
}

void runtimeSection(Session &Run) {
  const Options &Given = Run.Given;
  Contenders Field = cpuContenders(Given);
  if (const char *Row = "runtime/start_up"; Given.selects(Row))
    Table(Run, "From the first call to a ready queue", Milliseconds,
          columnsOf(Field))
        .add(Row, measureAfresh(Given, Field, startUp));
  compare(Run, "An empty kernel", Microseconds, Field,
          {launchCost("runtime/round_trip", 1),
           launchCost("runtime/queued_launch", 500)});
  compare(Run, "Build and first launch among live programs", Milliseconds,
          {ourPlatform()},
          {buildAmongMany(Given, "programs/1", 1),
           buildAmongMany(Given, "programs/6000", 6000)});
  if (const char *Row = "runtime/peak_memory"; Given.selects(Row))
    Table(Run, "Peak resident memory", Mebibytes, columnsOf(Field))
        .add(Row, measureAfresh(Given, Field, [&](const Contender &Self) {
               return peakMemory(Given, Self);
             }));
}

} // namespace bench
