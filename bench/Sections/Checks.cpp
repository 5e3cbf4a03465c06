// What oclc-check costs: against unchecked code, against Oclgrind, and in
// memory.

#include "Harness/Cases.h"
#include "Harness/Execution.h"
#include "Host/System.h"
#include "Sections/Sections.h"

#include <cstring>

using namespace utest;

namespace bench {

/// Oclgrind would take hours over the usual sizes.
constexpr double OclgrindScale = 1.0 / 256;

static Contender checked(const char *Name, const char *Options, bool IsOurs) {
  Contender New = ourPlatform();
  New.Name = Name;
  New.IsOurs = IsOurs;
  New.Variables.emplace_back("OCLC_CHECK", Options);
  return New;
}

/// Without the pages of libraries, which all processes share.
static double residentBytes() {
  constexpr char Key[] = "RssAnon:";
  std::string Status = readFile("/proc/self/status");
  return 1024 * std::stod(Status.substr(Status.find(Key) + strlen(Key)));
}

/// The buffers' size, and that with what a run adds to it.
static std::vector<Cell> memoryOf(const Options &Given, const Workload &Work) {
  Options Once = Given;
  Once.Rounds = 1;
  auto Measure = [&](const Contender &Self) {
    Device Target(Self.Platform, 0);
    OwnedProgram Program = Target.buildSource(
        programBytes(Given, Work, Route::Source), Work.BuildOptions);
    Execution State(Target, Work, Given.Scale);
    double Buffers = 0;
    for (const Job::Memory &Each : State.plan().Memories)
      Buffers += Each.Initial.size();
    if (Self.IsOurs)
      return Buffers;
    double Before = residentBytes();
    State.bind(Program.get(), Work.Kernel);
    State.run(1);
    return Buffers + residentBytes() - Before;
  };
  Contender Buffers = ourPlatform();
  return measureAfresh(Once, {Buffers, checked("", "1", false)}, Measure);
}

static void compareKernels(Session &Run, const Options &Given,
                           const char *Title, const Contenders &Field) {
  std::vector<Case> Cases;
  for (const Workload &Work : allWorkloads())
    Cases.push_back(kernelTime(Given, Work));
  compare(Run, Title, Milliseconds, Field, Cases);
}

void boundsCheckSection(Session &Run) {
  compareKernels(
      Run, Run.Given, "Kernel time with bounds checked",
      {ourPlatform(), checked("bounds", "--checks=out-of-bounds", false)});
}

void allChecksSection(Session &Run) {
  compareKernels(Run, Run.Given, "Kernel time with all checks",
                 {ourPlatform(), checked("checked", "1", false)});
}

void oclgrindSection(Session &Run) {
  Options Small = Run.Given;
  Small.Scale *= OclgrindScale;
  Contender Oclgrind = {{"oclgrind"},
                        "Oclgrind",
                        {{"OCL_ICD_VENDORS", OCLC_OCLGRIND},
                         {"OCLGRIND_DATA_RACES", "1"},
                         {"OCLGRIND_UNINITIALIZED", "1"}}};
  compareKernels(Run, Small, "Kernel time with all checks, on small data",
                 {checked("checked", "1", true), Oclgrind});
}

void checkMemorySection(Session &Run) {
  Table Memory(Run, "Memory with all checks", Mebibytes,
               {{"buffers", true}, {"checked"}});
  for (const Workload &Work : allWorkloads())
    if (Run.Given.selects(Work.Name))
      Memory.add(Work.Name, memoryOf(Run.Given, Work));
}

} // namespace bench
