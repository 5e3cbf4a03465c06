// C++ kernels against their twins in OpenCL C, both with oclc.

#include "Harness/Cases.h"
#include "Host/System.h"
#include "Sections/Sections.h"

namespace bench {

static constexpr struct {
  const char *Workload, *Standard;
} Twins[] = {{"stream/saxpy", "c++"},
             {"matrix/gemm_tiled", "c++"},
             {"reduce/tree", "c++"},
             {"group/scan", "c++"},
             {"atomic/histogram_local", "c++"},
             {"image/blur", "c++"},
             {"divergent/mandelbrot", "CLC++2021"},
             {"nbody/gravity", "CLC++2021"}};

static void timeKernels(Session &Run) {
  Contender CXX = ourPlatform(), C = ourPlatform();
  CXX.Name = "C++";
  C.Name = "OpenCL C";
  C.IsOurs = false;
  std::vector<Case> Cases;
  for (const auto &Twin : Twins) {
    auto Prepare = [&](const utest::Device &Target, const Contender &Self) {
      Workload Work = findWorkload(Twin.Workload);
      if (Self.IsOurs) {
        Work.Extension = ".clcpp";
        Work.BuildOptions = std::string("-cl-std=") + Twin.Standard;
      }
      return kernelTime(Run.Given, Work).Prepare(Target, Self);
    };
    Cases.push_back({Twin.Workload, Prepare});
  }
  compare(Run, "Kernel time by language", Milliseconds, {CXX, C}, Cases);
}

/// Whole runs of oclc to SPIR-V, in turns.
static void timeHeaders(Session &Run) {
  Table Results(Run, "Compile time with and without three headers",
                Milliseconds, {{"with", true}, {"without"}});
  auto Add = [&](const char *Row, const std::string &With,
                 const std::string &Without, const char *StandardWithout) {
    if (!Run.Given.selects(Row))
      return;
    std::vector<Cell> Cells(2);
    for (unsigned Turn = 0; Turn != 20 * Run.Given.Rounds; ++Turn) {
      double Start = now();
      utest::runCommand({utest::compilerPath(), "-", "-o", "-",
                         Turn % 2 ? StandardWithout : "-cl-std=c++"},
                        Turn % 2 ? Without : With);
      double Seconds = now() - Start;
      std::optional<double> &Least = Cells[Turn % 2].Value;
      Least = std::min(Seconds, Least.value_or(Seconds));
    }
    Results.add(Row, Cells);
  };

  std::string Stem = Run.Given.KernelFolder + "/group_scan";
  std::string Library = utest::readFile(Stem + ".clcpp");
  std::string Plain = "kernel void k(__global int *p) { p[0] = 2 * p[1]; }";
  Add("headers/included", Library.substr(0, Library.find("kernel")) + Plain,
      Plain, "-cl-std=c++");
  Add("headers/used", Library, utest::readFile(Stem + ".cl"), "-cl-std=CL2.0");
}

void cxxSection(Session &Run) {
  timeKernels(Run);
  timeHeaders(Run);
}

} // namespace bench
