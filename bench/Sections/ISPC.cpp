// Standalone kernels against the same algorithms in ISPC. Each side is a shared
// library that is built here, and uses all cores.

#include "Host/System.h"
#include "Sections/Sections.h"
#include "Workloads/Calls.h"

#include <cstdio>
#include <memory>

using namespace utest;

namespace bench {

/// Ours, and ISPC at each target that this processor can run. A row counts
/// against the best of them.
static Contenders ispcContenders(const Options &Given) {
  Contenders Field;
  if (Given.selectsPlatform("oclc"))
    Field.push_back(ourPlatform());
  if (!Given.selectsPlatform("ispc"))
    return Field;
  if (!getenv("PEER_ISPC")) {
    printf("\nispc is left out, as PEER_ISPC is not set\n");
    return Field;
  }
  auto Add = [&](const char *Name, const std::string &Target) {
    Field.push_back({{Name}});
    Field.back().BuildOptions = "--target=" + Target;
  };
  if (__builtin_cpu_supports("avx512vl")) {
    Add("avx512 x16", "avx512skx-i32x16");
    Add("avx512 x32", "avx512skx-i16x32");
    Add("avx512 x64", "avx512skx-i8x64");
  }
  if (__builtin_cpu_supports("avx2")) {
    Add("avx2 x8", "avx2-i32x8");
    Add("avx2 x16", "avx2-i32x16");
  } else {
    Add("host", "host");
  }
  return Field;
}

static void buildLibrary(const Options &Given, const Contender &Self,
                         const std::string &Name, const std::string &Library) {
  std::string Folder = Given.KernelFolder + "/ispc/", Object = Library + ".o";
  if (Self.IsOurs) {
    std::vector<std::string> Command = splitWords(Given.BuildOptions);
    Command.insert(Command.begin(),
                   {compilerPath(), "--target=native", "--standalone",
                    "-shared", Folder + Name + ".cl", "-o", Library});
    runCommand(Command, "");
    return;
  }
  runCommand({getenv("PEER_ISPC"), Self.BuildOptions, "-O2", "--pic", "--woff",
              Folder + Name + ".ispc", "-o", Object},
             "");
  runCommand({"cc", "-O2", "-fopenmp", "-fPIC", "-shared", Folder + "tasks.c",
              Object, "-o", Library},
             "");
}

/// Seconds for all of the calls, once.
static Case callTime(const Options &Given, const char *Row, const char *Source,
                     void (*Describe)(Calls &)) {
  auto Prepare = [=, &Given](const Contender &Self) -> Trial {
    TemporaryFolder Folder;
    std::string Library = Folder.Path + "/library.so";
    buildLibrary(Given, Self, Source, Library);
    auto State = std::make_shared<Calls>(Given.Scale, Library, Self.IsOurs);
    Describe(*State);
    auto Measure = [State] {
      State->restore();
      double Start = now();
      State->run();
      return (now() - Start) / State->Repeats;
    };
    return {Measure, [State, &Given] { State->check(Given.Thorough); }};
  };
  return {Row, nullptr, false, Prepare};
}

template <size_t Items> static void emptyCalls(Calls &J) {
  J.call("empty", {Items});
  J.Repeats = 10000;
}

void ispcSection(Session &Run) {
  const Options &Given = Run.Given;
  compare(Run, "Standalone kernels against ISPC", Milliseconds,
          ispcContenders(Given),
          {callTime(Given, "ispc/mandelbrot", "mandelbrot", mandelbrotCalls),
           callTime(Given, "ispc/options", "options", optionCalls),
           callTime(Given, "ispc/noise", "noise", noiseCalls),
           callTime(Given, "ispc/occlusion", "occlusion", occlusionCalls),
           callTime(Given, "ispc/stencil", "stencil", stencilCalls),
           callTime(Given, "ispc/product", "product", productCalls),
           callTime(Given, "ispc/volume", "volume", volumeCalls),
           callTime(Given, "ispc/sort", "sort", sortCalls)});
  if (Given.selectsPlatform("oclc"))
    compare(Run, "A call of an empty standalone kernel", Nanoseconds,
            {ourPlatform()},
            {callTime(Given, "call/one_item", "empty", emptyCalls<1>),
             callTime(Given, "call/1024_items", "empty", emptyCalls<1024>)});
}

} // namespace bench
