// oclc-bench: times oclc beside its peers, and checks every result.

#include "Host/Error.h"
#include "Sections/Sections.h"
#include "Workloads/Workloads.h"

#include <algorithm>
#include <cstdio>

using namespace bench;

namespace {

struct Section {
  const char *Name;
  void (*Run)(Session &);
  bool IsDefault;
  const char *Summary;
};

// clang-format off
constexpr Section Sections[] = {
  {"kernels", kernelSection, true, "kernel time of the workloads"},
  {"build", buildSection, true, "from source to the end of the first launch"},
  {"runtime", runtimeSection, true, "start-up, launch cost and memory"},
  {"features", featureSection, true, "pipes, child kernels, command buffers, float atomics"},
  {"threads", threadSection, true, "all cores against one"},
  {"builtins", builtinSection, true, "one call of each builtin"},
  {"compile", compileSection, true, "from source to SPIR-V, against clang-22"},
  {"spirv", spirvSection, true, "our SPIR-V against source, on Intel's runtime"},
  {"cxx", cxxSection, true, "C++ kernels against their twins in OpenCL C"},
  {"ispc", ispcSection, true, "standalone kernels against ISPC, and the cost of a call"},
  {"libraries", librarySection, false, "CLBlast and clFFT"},
  {"programs", applicationSection, false, "clpeak and a darktable export"},
  {"large", largeBuildSection, false, "building large programs"},
  {"growth", growthSection, false, "generated sources in two sizes, to all targets"},
  {"bounds", boundsCheckSection, false, "oclc-check with only bounds, against no checks"},
  {"checks", allChecksSection, false, "oclc-check with all checks, against none"},
  {"shadows", checkMemorySection, false, "its memory, against the buffers' size"},
  {"oclgrind", oclgrindSection, false, "oclc-check against Oclgrind"},
  {"ptx", ptxSection, false, "our PTX against source, on NVIDIA's driver"},
  {"ptx-math", ptxMathSection, false, "the same and libclc, for each math function"},
  {"libclc", libclcSection, false, "our builtins against libclc's"},
};
// clang-format on

void printHelp() {
  printf("%s\nSections; those with a star run only if named:\n", Usage);
  for (const Section &Part : Sections)
    printf("  %-10s%c %s\n", Part.Name, Part.IsDefault ? ' ' : '*',
           Part.Summary);
}

std::vector<const Section *> chooseSections(const Options &Given) {
  std::vector<const Section *> Chosen;
  for (const std::string &Name : Given.Sections) {
    const Section *Found = std::ranges::find(Sections, Name, &Section::Name);
    if (Found == std::end(Sections))
      utest::fail("unknown section '%s'; see --help", Name.c_str());
    Chosen.push_back(Found);
  }
  for (const Section &Part : Sections)
    if (Part.IsDefault && Given.Sections.empty())
      Chosen.push_back(&Part);
  return Chosen;
}

void runSections(const Options &Given) {
  Session Run = {Given};
  for (const Section *Part : chooseSections(Given))
    Part->Run(Run);
  if (Run.Failures)
    utest::fail("%u of our measurements failed", Run.Failures);
  if (!Run.Rows)
    utest::fail("nothing was measured; see --list");
}

} // namespace

int main(int Count, char **Arguments) try {
  Options Given = parseOptions(Count, Arguments);
  if (Given.Help) {
    printHelp();
  } else if (Given.List) {
    for (const Workload &Work : allWorkloads())
      if (Given.selects(Work.Name))
        puts(Work.Name.c_str());
  } else if (!Given.CompileTo.empty()) {
    precompileWorkloads(Given);
    precompileMath(Given);
  } else {
    runSections(Given);
  }
  return 0;
} catch (const utest::Failure &Fault) {
  fprintf(stderr, "oclc-bench: error: %s\n", Fault.Message.c_str());
  return 1;
}
