#include "Implementation.h"

#include "Host/Error.h"
#include "Host/Kernel.h"
#include "Host/System.h"
#include "LoaderJob.h"

#include <algorithm>
#include <memory>
#include <unistd.h>

using namespace utest;

namespace fuzz {

constexpr unsigned TimeLimit = 40;

// clang-format off
constexpr Recipe Recipes[] = {
  {"oclgrind", "Oclgrind's interpreter, which also looks for races",
   Recipe::Source, "Oclgrind", "-DREFERENCE -cl-opt-disable"},
  {"oclc", "our platform", Recipe::Source, "oclc", ""},
  {"plain", "the same, with -cl-opt-disable",
   Recipe::Source, "oclc", "-cl-opt-disable"},
  {"checked", "the same with all checks, which must find nothing",
   Recipe::Source, "oclc", "", "1"},
  {"checked-lanes", "the same in lanes",
   Recipe::Source, "oclc", "", "--lanes-from=0"},
  {"bounds", "the same with only bounds checked",
   Recipe::Source, "oclc", "", "--checks=out-of-bounds"},
  {"one-lane", "our platform, without vectorising",
   Recipe::Binary, "oclc", "--target=native -fvector-width=1"},
  {"round-trip", "our SPIR-V on our platform", Recipe::SPIRV, "oclc", ""},
  {"round-trip-1", "the same, without vectorising",
   Recipe::SPIRV, "oclc", "-fvector-width=1"},
  {"intel", "source on the platform that PEER_INTEL names",
   Recipe::Source, "Intel", ""},
  {"intel-spirv", "our SPIR-V on that platform", Recipe::SPIRV, "Intel", ""},
  {"other", "source on the ICD loader's first platform", Recipe::Source, "", ""},
  {"other-spirv", "our SPIR-V on that platform", Recipe::SPIRV, "", ""},
  {"amdgcn", "our code objects on that platform; give -mcpu in --build-options",
   Recipe::Binary, "", "--target=amdgcn"},
  {"baseline", "our SSE2 code, on an emulator that has no more",
   Recipe::Loader, "qemu-x86_64 -cpu qemu64 " OCLC_LOADER,
   "--target=x86_64 -mcpu=x86-64"},
  {"avx2", "our AVX2 code",
   Recipe::Loader, OCLC_LOADER, "--target=x86_64 -mcpu=x86-64-v3"},
  {"avx512", "our AVX-512 code",
   Recipe::Loader, OCLC_LOADER, "--target=x86_64 -mcpu=x86-64-v4"},
  {"neon", "our AArch64 code, on an emulator",
   Recipe::Loader, "qemu-aarch64 -L /usr/aarch64-linux-gnu " OCLC_LOADER "-aarch64",
   "--target=aarch64 -mcpu=cortex-a72"},
};
// clang-format on

std::span<const Recipe> allRecipes() { return Recipes; }

static std::string compileOffline(const std::string &Source,
                                  const std::string &Options) {
  std::vector<std::string> Command = splitWords(Options + " - -o -");
  Command.insert(Command.begin(), compilerPath());
  return runCommand(Command, Source);
}

static std::string launch(const Device &Target, cl_program Program,
                          const TestCase &Case, bool IsReference) {
  Kernel Entry(Target, Program, Case.Name);
  std::vector<Buffer> Buffers;
  unsigned Index = 0;
  for (const std::string &Bytes : Case.buffers())
    Entry.set(Index++,
              Buffers.emplace_back(Target, Bytes.data(), Bytes.size()));
  Entry.set(Index++, LocalBytes{Case.localBytes()});
  for (uint32_t Value : Case.Values)
    Entry.set(Index++, Value);
  for (size_t Twin : Case.Twin)
    Entry.set(Index++, Buffers[Twin]);
  Range Items = {Case.Global, Case.Local, Case.Offset};
  if (Case.AnyLocalSize && !IsReference)
    Items.Local.clear();
  Entry.enqueue(Items);

  std::string Result;
  for (const Buffer &Data : Buffers) {
    std::vector<char> Bytes = Data.read<char>();
    Result.append(Bytes.begin(), Bytes.end());
  }
  return Result;
}

static std::vector<LoaderCall> loaderCalls(const std::vector<TestCase> &Cases) {
  std::vector<LoaderCall> Calls;
  for (const TestCase &Case : Cases) {
    Calls.push_back({Case.Name, Case.Global, Case.Local, Case.Offset, {}});
    std::vector<LoaderArgument> &Arguments = Calls.back().Arguments;
    for (const std::string &Bytes : Case.buffers())
      Arguments.push_back({LoaderArgument::Buffer, Bytes});
    Arguments.push_back({LoaderArgument::Local, "", Case.localBytes()});
    for (uint32_t Value : Case.Values)
      Arguments.push_back({LoaderArgument::Value,
                           {reinterpret_cast<char *>(&Value), sizeof Value}});
    for (size_t Twin : Case.Twin)
      Arguments.push_back({LoaderArgument::Twin, "", Twin});
  }
  return Calls;
}

namespace {
/// The child's side. A request holds the cases as describe() writes them; the
/// reply has the buffers of each kernel. The loader puts a byte with the vector
/// width before them.
class Executor {
public:
  Executor(const Recipe &How, const std::string &Extra)
      : How(How), OwnOptions(How.Options + (" " + Extra)) {}

  std::string operator()(const std::string &Request) {
    std::vector<TestCase> Cases = parseCases(Request);
    std::string Source = Prelude + Request;
    // Both versions allow ragged work-groups.
    std::string Language =
        isOclgrind() ? "-w -cl-std=CL2.0 " : "-w -cl-std=CL3.0 ";
    if (Cases[0].IsUniform)
      Language += "-cl-uniform-work-group-size ";
    if (How.Via == Recipe::SPIRV)
      Source = compileOffline(Source, Language);
    std::string Options = Language + OwnOptions;
    if (How.Via != Recipe::Loader)
      return runOnPlatform(Source, Options, Cases);
    std::string Job;
    if (!makeLoaderJob(compileOffline(Source, Options), loaderCalls(Cases),
                       Job))
      fail("%s", Job.c_str());
    return runCommand(splitWords(How.Host), Job);
  }

private:
  bool isOclgrind() const { return &How == Recipes; }

  std::string runOnPlatform(const std::string &Source,
                            const std::string &Options,
                            const std::vector<TestCase> &Cases) {
    if (!Target)
      Target = std::make_shared<Device>(How.Host, 0);
    // Oclgrind reports races and invalid accesses on standard error, as
    // paragraphs. Its compiler only counts warnings there.
    MemoryFile Messages;
    dup2(Messages.descriptor(), STDERR_FILENO);

    OwnedProgram Program =
        How.Via == Recipe::Source ? Target->buildSource(Source, Options)
        : How.Via == Recipe::SPIRV
            ? Target->buildSPIRV(Source, Options)
            : Target->buildBinary(compileOffline(Source, Options));
    std::string Reply;
    for (const TestCase &Case : Cases)
      Reply += launch(*Target, Program.get(), Case, isOclgrind());
    if (std::string Log = readFile(Messages.path());
        isOclgrind() ? Log.find("\n\n") != std::string::npos
                     : How.Checks && !Log.empty())
      fail("%s", Log.c_str());
    return Reply;
  }

  const Recipe &How;
  std::string OwnOptions;
  std::shared_ptr<Device> Target;
};
} // namespace

static const Recipe &findRecipe(const std::string &Name) {
  const Recipe *Found = std::ranges::find(Recipes, Name, &Recipe::Name);
  if (Found == std::end(Recipes))
    fail("unknown implementation '%s'; see --help", Name.c_str());
  return *Found;
}

static Environment environmentFor(const Recipe &How) {
  std::string_view Host = How.Host;
  if (How.Checks)
    return {{"OCLC_CACHE", "0"}, {"OCLC_CHECK", How.Checks}};
  if (Host == "Oclgrind")
    return {{"OCL_ICD_VENDORS", OCLC_OCLGRIND},
            {"OCLGRIND_DATA_RACES", "1"},
            {"OCLGRIND_NUM_THREADS", "1"}};
  if (Host != "Intel")
    return {{"OCLC_CACHE", "0"}};
  const char *Vendors = getenv("PEER_INTEL");
  if (!Vendors)
    fail("PEER_INTEL must name the ICD vendor folder of Intel's runtime");
  return {{"OCL_ICD_VENDORS", Vendors}};
}

Implementation::Implementation(const std::string &Name,
                               const std::string &ExtraOptions)
    : How(findRecipe(Name)),
      Process(environmentFor(How), Executor(How, ExtraOptions), TimeLimit) {}

std::vector<Outcome> Implementation::run(std::span<const TestCase> Cases) {
  std::string Request;
  for (const TestCase &Case : Cases)
    Request += describe(Case);
  std::vector<Outcome> Outcomes;
  try {
    std::string Reply = Process.ask(Request);
    size_t Start = 0;
    for (const TestCase &Case : Cases) {
      size_t Size = 0;
      for (const std::string &Bytes : Case.buffers())
        Size += Bytes.size();
      uint8_t Width = knowsWidths() ? Reply[Start++] : 0;
      Outcomes.push_back({Reply.substr(Start, Size), "", Width});
      Start += Size;
    }
  } catch (const Failure &Fault) {
    if (Cases.size() == 1)
      return {{"", Fault.Message}};
    for (size_t I = 0; I != Cases.size(); ++I)
      Outcomes.push_back(run(Cases.subspan(I, 1))[0]);
  }
  return Outcomes;
}

} // namespace fuzz
