#include "Harness/Cases.h"

#include "Harness/Execution.h"
#include "Host/Error.h"
#include "Host/System.h"

#include <memory>

using namespace utest;

namespace bench {

static OwnedProgram load(const Device &Target, const Contender &Self,
                         const std::string &Bytes,
                         const std::string &SourceOptions) {
  if (Self.Via == Route::Source)
    return Target.buildSource(Bytes, SourceOptions);
  return Self.Via == Route::SPIRV ? Target.buildSPIRV(Bytes, "")
                                  : Target.buildBinary(Bytes);
}

static std::string optionsFor(const Options &Given, const Workload &Work,
                              bool IsOurs) {
  return Work.BuildOptions + " " + (IsOurs ? Given.BuildOptions : "");
}

std::string programBytes(const Options &Given, const Workload &Work,
                         Route Via) {
  std::string Stem = Given.KernelFolder + "/" + Work.Kernel;
  if (Via == Route::Source)
    return readFile(Stem + Work.Extension);
  if (Via == Route::PTX && !Given.Precompiled.empty())
    return readFile(Stem + ".ptx");
  std::vector<std::string> Command = splitWords(optionsFor(Given, Work, true));
  Command.insert(Command.begin(),
                 {compilerPath(), Stem + Work.Extension, "-o", "-",
                  Via == Route::PTX ? "--target=nvptx64" : "--target=spirv64"});
  return runCommand(Command, "");
}

Case kernelTime(const Options &Given, const Workload &Work) {
  auto Prepare = [&Given, Work](const Device &Target,
                                const Contender &Self) -> Trial {
    OwnedProgram Program =
        load(Target, Self, programBytes(Given, Work, Self.Via),
             optionsFor(Given, Work, Self.IsOurs));
    auto State = std::make_shared<Execution>(Target, Work, Given.Scale);
    State->bind(Program.get(), Work.Kernel);
    auto Measure = [State] {
      State->restore();
      double Start = now();
      State->run(State->plan().Repeats);
      return now() - Start;
    };
    return {Measure, [State, &Given] { State->check(Given.Thorough); }};
  };
  return {Work.Name, Prepare};
}

Case buildTime(const Options &Given, const Workload &Work, bool MayHitCache) {
  auto Prepare = [&Given, Work, MayHitCache](const Device &Target,
                                             const Contender &Self) -> Trial {
    auto State = std::make_shared<Execution>(Target, Work, 0.001);
    auto Measure = [=, &Given, &Target, &Self, Builds = 0,
                    Bytes = programBytes(Given, Work, Self.Via)]() mutable {
      // Drivers also keep what they have built in memory.
      std::string BuildOptions =
          optionsFor(Given, Work, Self.IsOurs) +
          format(" -DBUILD_NUMBER=%d", MayHitCache ? 0 : ++Builds);
      State->restore();
      double Start = now();
      OwnedProgram Program = load(Target, Self, Bytes, BuildOptions);
      State->bind(Program.get(), Work.Kernel);
      State->run(1);
      double Seconds = now() - Start;
      State->unbind();
      return Seconds;
    };
    if (MayHitCache)
      Measure();
    return {Measure, [State, &Given] { State->check(Given.Thorough); }};
  };
  return {Work.Name, Prepare};
}

} // namespace bench
