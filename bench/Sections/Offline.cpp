// Our offline output on another vendor's driver, against that driver's own
// build from source.

#include "Harness/Cases.h"
#include "Host/System.h"
#include "Sections/Sections.h"

namespace bench {

static Contenders bothRoutes(Contender Driver, Route Via, const char *Name) {
  Contender Offline = Driver;
  Offline.Name = Name;
  Offline.IsOurs = true;
  Offline.Via = Via;
  Driver.Name = "source";
  return {Offline, Driver};
}

void spirvSection(Session &Run) {
  std::optional<Contender> Intel = findPeer("intel");
  if (!Intel)
    return;
  std::vector<Case> Cases;
  for (const Workload &Work : allWorkloads())
    Cases.push_back(kernelTime(Run.Given, Work));
  compare(Run, "Kernel time on Intel's runtime", Milliseconds,
          bothRoutes(*Intel, Route::SPIRV, "our SPIR-V"), Cases);
}

/// Our work_group_reduce_add against the tree that OpenCL C 1.2 needs.
static Case collectiveAgainstTree(const Options &Given) {
  auto Prepare = [&Given](const utest::Device &Target, const Contender &Self) {
    Workload Work = findWorkload(Self.IsOurs ? "group/reduce" : "reduce/tree");
    return kernelTime(Given, Work).Prepare(Target, Self);
  };
  return {"group/reduce_against_tree", Prepare};
}

Contenders nvidiaContenders() {
  Contender NVIDIA = {{}, "NVIDIA", {{"CUDA_CACHE_DISABLE", "1"}}};
  if (const char *Vendors = getenv("PEER_NVIDIA"))
    NVIDIA.Variables.emplace_back("OCL_ICD_VENDORS", Vendors);
  return bothRoutes(NVIDIA, Route::PTX, "our PTX");
}

void ptxSection(Session &Run) {
  Contenders Field = nvidiaContenders();
  std::vector<Case> Running, Loading;
  for (const Workload &Work : allWorkloads()) {
    Running.push_back(kernelTime(Run.Given, Work));
    Loading.push_back(buildTime(Run.Given, Work));
  }
  compare(Run, "Kernel time on NVIDIA's driver", Milliseconds, Field, Running);
  compare(Run, "A collective against a local-memory tree", Milliseconds, Field,
          {collectiveAgainstTree(Run.Given)});
  compare(Run, "Build and first launch on NVIDIA's driver", Milliseconds, Field,
          Loading);
}

void precompileWorkloads(const Options &Given) {
  utest::runCommand({"mkdir", "-p", "--", Given.CompileTo}, "");
  for (const Workload &Work : allWorkloads()) {
    if (!Given.selects(Work.Name))
      continue;
    std::string Stem = Given.CompileTo + "/" + Work.Kernel;
    utest::writeFile(Stem + Work.Extension,
                     programBytes(Given, Work, Route::Source));
    utest::writeFile(Stem + ".ptx", programBytes(Given, Work, Route::PTX));
  }
}

} // namespace bench
