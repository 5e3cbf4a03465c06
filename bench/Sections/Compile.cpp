// Whole runs of oclc and of Clang, from source to SPIR-V.

#include "Harness/Contest.h"
#include "Host/Error.h"
#include "Host/System.h"
#include "Sections/Sections.h"
#include "Workloads/Workloads.h"

#include <filesystem>
#include <set>
#include <sys/resource.h>

using namespace utest;
namespace fs = std::filesystem;

namespace bench {

static void compile(const Contender &Self, const fs::path &File,
                    const std::string &Options) {
  std::vector<std::string> Command =
      splitWords("--target=spirv64 -O2 -w -o - " + Options);
  Command.insert(Command.begin(),
                 {Self.IsOurs ? compilerPath() : Self.Name, File});
  if (!Self.IsOurs)
    Command.emplace_back("-c");
  runCommand(Command, "");
}

static std::string rowOf(const std::string &Corpus, const fs::path &File) {
  return Corpus + "/" + File.stem().string();
}

static bool clangCompiles(const fs::path &File) try {
  compile({{"clang-22"}}, File, "");
  return true;
} catch (const Failure &) {
  return false;
}

/// The files in \p Folder that have a kernel, and that Clang can compile as
/// they are. Others are parts, or need definitions from their program.
static std::set<fs::path> filesIn(const Session &Run, const std::string &Corpus,
                                  const char *Folder) {
  std::set<fs::path> Files;
  std::error_code Missing;
  for (const fs::path &File :
       fs::recursive_directory_iterator(Run.Given.Root + Folder, Missing))
    if (File.extension() == ".cl" && Run.Given.selects(rowOf(Corpus, File)) &&
        readFile(File).find("kernel ") != std::string::npos &&
        clangCompiles(File))
      Files.insert(File);
  if (Missing)
    printf("\n%s is left out: %s\n", Folder, Missing.message().c_str());
  return Files;
}

static void compareOn(Session &Run, const std::string &Corpus,
                      const std::set<fs::path> &Files,
                      const std::string &Options) {
  Contenders Field = {ourPlatform(), {{"clang-22"}}};
  auto Tabulate = [&](const std::string &Title, Unit Shown, unsigned Rounds,
                      auto Cost) {
    Table Results(Run, Title, Shown, columnsOf(Field));
    for (const fs::path &File : Files) {
      std::string Row = rowOf(Corpus, File);
      if (!Run.Given.selects(Row))
        continue;
      Results.add(Row, measureAfresh({.Rounds = Rounds}, Field,
                                     [&](const Contender &Self) {
                                       compile(Self, File, Options);
                                       return Cost();
                                     }));
    }
  };
  Tabulate("Processor time to SPIR-V", Milliseconds, Run.Given.Rounds,
           secondsOfChildren);
  Tabulate("Peak memory of that", Mebibytes, 1, [] {
    rusage Usage;
    getrusage(RUSAGE_CHILDREN, &Usage);
    return 1024.0 * Usage.ru_maxrss;
  });
}

void compileSection(Session &Run) {
  std::set<fs::path> Small;
  for (const Workload &Work : allWorkloads())
    Small.insert(fs::path(OCLC_BENCH_KERNELS) / (Work.Kernel + Work.Extension));
  compareOn(Run, "small", Small, "-cl-std=CL2.0");
  for (auto [Corpus, Folder] :
       {std::pair<const char *, const char *>("darktable", DarktableKernels),
        {"ufo", "/usr/share/ufo"},
        {"pyfai", "/usr/lib/python3/dist-packages/pyFAI/resources/openCL"},
        {"silx", "/usr/lib/python3/dist-packages/silx/resources/opencl"},
        {"piglit",
         "/usr/lib/x86_64-linux-gnu/piglit/tests/cl/program/execute"}})
    compareOn(Run, Corpus, filesIn(Run, Corpus, Folder), "");
  std::string Hashcat = Run.Given.Root + HashcatKernels;
  if (fs::path File = Hashcat + "/m00000_a3-optimized.cl"; fs::exists(File))
    compareOn(Run, "hashcat", {File},
              "-DXM2S(x)=#x -DM2S(x)=XM2S(x) " + hashcatOptions(0, 3) +
                  " -UINCLUDE_PATH -DINCLUDE_PATH=" + Hashcat);
}

} // namespace bench
