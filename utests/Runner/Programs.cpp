#include "Runner/Programs.h"

#include "Host/Standalone.h"
#include "Host/System.h"

#include <cinttypes>

namespace utest {

static std::string sourceOf(const Program &Kernels) {
  std::string Source;
  for (const std::string &File : splitWords("prelude.h " + Kernels.File))
    Source +=
        "#line 1 \"" + File + "\"\n" + readFile(kernelFolder() + "/" + File);
  return Source + "#line 1 \"generated\"\n" + Kernels.Text;
}

static std::string optionsOf(const Program &Kernels) {
  if (Kernels.Standard.empty())
    return Kernels.Options;
  return "-cl-std=" + Kernels.Standard + " " + Kernels.Options;
}

namespace {
struct OfflineRoute {
  const char *Target, *Extension;
};
} // namespace

static OfflineRoute offlineRoute(Route Via) {
  if (Via == Route::SPIRV)
    return {"--target=spirv64", "spv"};
  if (Via == Route::PTX)
    return {"--target=nvptx64", "ptx"};
  if (Via == Route::AMDGCN)
    return {"--target=amdgcn", "hsaco"};
  return {"--target=native", "bin"};
}

/// ROCm names a device for its processor, as in "gfx90a:xnack-".
static std::string processorOption(const Device &Target, Route Via) {
  std::string Name = Target.text(CL_DEVICE_NAME);
  return Via == Route::AMDGCN && Name.starts_with("gfx")
             ? "-mcpu=" + Name.substr(0, Name.find(':'))
             : "";
}

static bool isForGPUs(Route Via) {
  return Via == Route::PTX || Via == Route::AMDGCN;
}

static void checkGPUSupport(const Program &Kernels, Route Via) {
  if (isForGPUs(Via) && !Kernels.RunsOnGPUs)
    Test::skip("oclc lacks this for GPUs");
}

static std::string compile(const Program &Kernels, const Options &Given,
                           const std::string &Processor = "",
                           const std::vector<std::string> &More = {}) {
  checkGPUSupport(Kernels, Given.Via);
  std::vector<std::string> Command =
      splitWords(optionsOf(Kernels) + " " + Given.BuildOptions + " - -o -");
  Command.insert(Command.begin(), compilerPath());
  // The user's own target and processor replace those of the route.
  auto Lacks = [&](const char *Option) {
    return Given.BuildOptions.find(Option) == std::string::npos;
  };
  if (Lacks("-target"))
    Command.emplace_back(offlineRoute(Given.Via).Target);
  if (!Processor.empty() && Lacks("-mcpu=") && Lacks("-march="))
    Command.push_back(Processor);
  // For SPIR-V, rare extensions are off by default.
  if (Given.Via == Route::SPIRV)
    for (const std::string &Need : splitWords(Kernels.Needs))
      Command.push_back("-cl-ext=+" + Need);
  Command.insert(Command.end(), More.begin(), More.end());
  return runCommand(Command, sourceOf(Kernels));
}

/// The name follows from the source, so that a stale file is never taken.
static std::string precompiledName(const Program &Kernels, Route Via) {
  std::string File = splitWords("generated " + Kernels.File).back();
  File = replaceAll(File, "/", "_");
  return format("%s-%016" PRIx64 ".%s", File.substr(0, File.find('.')).c_str(),
                hashText(optionsOf(Kernels) + '\n' + sourceOf(Kernels)),
                offlineRoute(Via).Extension);
}

std::string precompileProgram(const Program &Kernels, const Options &Given) {
  std::string Name = precompiledName(Kernels, Given.Via);
  writeFile(Given.CompileTo + "/" + Name, compile(Kernels, Given));
  return Name;
}

static void checkSupport(const Program &Kernels, const Device &Target,
                         Route Via) {
  // GPU code brings its own builtins, whatever the driver's compiler offers.
  if (isForGPUs(Via))
    return checkGPUSupport(Kernels, Via);
  for (const std::string &Need : splitWords(Kernels.Needs))
    if (!Target.supports(Need))
      Test::skip("the device lacks " + Need);
  if (Via != Route::Source || Kernels.Standard.empty())
    return;
  if (Target.majorVersion() < 3)
    Test::skip("the device is older than OpenCL 3.0");
  if (Kernels.Standard == OpenCLCXX &&
      !Target.description().starts_with(OwnPlatform))
    Test::skip("only oclc compiles OpenCL C++; try --via spirv");
  if (Kernels.Standard != OpenCLC3 && !Target.supports("cl_ext_cxx_for_opencl"))
    Test::skip("the device does not compile C++; try --via spirv");
}

static OwnedProgram loadStandalone(const Program &Kernels, const Device &Target,
                                   const Options &Given) {
  OwnedProgram Twin = Target.buildSource(
      sourceOf(Kernels), optionsOf(Kernels) + " -cl-kernel-arg-info");
  Standalone::load(Twin.get(), [&](const std::vector<std::string> &More) {
    try {
      return compile(Kernels, Given, "", More);
    } catch (const Failure &Refusal) {
      if (Refusal.Message.find("not supported in a standalone object") !=
          std::string::npos)
        Test::skip("a standalone object has no pipes or device-side enqueue");
      throw;
    }
  });
  return Twin;
}

OwnedProgram loadProgram(const Program &Kernels, const Device &Target,
                         const Options &Given) {
  checkSupport(Kernels, Target, Given.Via);
  if (Given.Via == Route::Source)
    return Target.buildSource(sourceOf(Kernels),
                              optionsOf(Kernels) + " " + Given.BuildOptions);
  if (Given.Via == Route::Standalone)
    return loadStandalone(Kernels, Target, Given);
  std::string Bytes =
      Given.Precompiled.empty()
          ? compile(Kernels, Given, processorOption(Target, Given.Via))
          : readFile(Given.Precompiled + "/" +
                     precompiledName(Kernels, Given.Via));
  // Intel's runtime reads SPIR-V as OpenCL C 1.2 unless it is told otherwise.
  if (Given.Via == Route::SPIRV)
    return Target.buildSPIRV(Bytes,
                             Kernels.Standard.empty() ? "" : "-cl-std=CL3.0");
  return Target.buildBinary(Bytes);
}

} // namespace utest
