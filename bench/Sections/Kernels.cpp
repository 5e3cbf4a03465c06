// The workloads from source on the CPU platforms: running, building, scaling.

#include "Harness/Cases.h"
#include "Sections/Sections.h"

namespace bench {

void kernelSection(Session &Run) {
  Contenders Field = cpuContenders(Run.Given);
  if (Run.Given.KeepCaches)
    enableCaches(Field);
  std::vector<Case> Cases;
  for (const Workload &Work : allWorkloads())
    Cases.push_back(kernelTime(Run.Given, Work));
  compare(Run, "Kernel time", Milliseconds, Field, Cases);
}

/// Without a pattern, the first workload of each kind stands for the rest.
static Workloads sampleWorkloads(const Options &Given) {
  Workloads Sample;
  std::string Kind;
  for (const Workload &Work : allWorkloads())
    if (Kind.empty() || !Work.Name.starts_with(Kind) ||
        !Given.Patterns.empty()) {
      Kind = Work.Name.substr(0, Work.Name.find('/') + 1);
      Sample.push_back(Work);
    }
  return Sample;
}

void buildSection(Session &Run) {
  std::vector<Case> Cold, Cached;
  for (const Workload &Work : sampleWorkloads(Run.Given)) {
    Cold.push_back(buildTime(Run.Given, Work));
    Cached.push_back(buildTime(Run.Given, Work, /*MayHitCache=*/true));
  }
  Contenders Field = cpuContenders(Run.Given);
  compare(Run, "Build and first launch, caches off", Milliseconds, Field, Cold);
  TemporaryFolder Cache;
  enableCaches(Field, Cache.Path);
  compare(Run, "Build and first launch, caches warm", Milliseconds, Field,
          Cached);
}

void threadSection(Session &Run) {
  Contender All = ourPlatform(), One = ourPlatform();
  All.Name = "all cores";
  One.Name = "one thread";
  One.IsOurs = false;
  One.Variables.emplace_back("OCLC_THREADS", "1");
  std::vector<Case> Cases;
  for (const Workload &Work : sampleWorkloads(Run.Given))
    Cases.push_back(kernelTime(Run.Given, Work));
  compare(Run, "Kernel time by number of threads", Milliseconds, {All, One},
          Cases);
}

} // namespace bench
