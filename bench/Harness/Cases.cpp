#include "Harness/Cases.h"

#include "Host/Error.h"
#include "Host/System.h"

#include <memory>

using namespace utest;

namespace bench {
namespace {

/// A job's memory and kernels on a device.
class Execution {
public:
  Execution(const Device &Target, const Workload &Work, double Scale)
      : Target(Target), Plan(Scale) {
    Work.Describe(Plan);
    for (Job::Memory &Data : Plan.Memories)
      Memories.emplace_back(create(Data));
  }

  /// Makes a kernel object for each launch, and sets its arguments.
  void bind(cl_program Program, const std::string &Name) {
    for (const Job::Launch &Step : Plan.Launches) {
      Kernel &Bound = Kernels.emplace_back(Target, Program, Name);
      unsigned Index = 0;
      for (auto [Kind, Size, Bits] : Step.Arguments)
        if (Kind == Job::Argument::Memory)
          Bound.set(Index++, Memories[Bits].get());
        else
          Bound.setBytes(Index++,
                         Kind == Job::Argument::Local ? nullptr : &Bits, Size);
      Ranges.push_back({Step.Global, Step.Local});
    }
  }

  void unbind() {
    Kernels.clear();
    Ranges.clear();
  }

  void restore() {
    for (size_t I = 0; I != Memories.size(); ++I)
      if (const Job::Memory &Data = Plan.Memories[I]; Data.IsRestored)
        OCL_CALL(clEnqueueWriteBuffer, Target.queue(), Memories[I].get(),
                 CL_TRUE, 0, Data.Initial.size(), Data.Initial.data(), 0,
                 nullptr, nullptr);
    OCL_CALL(clFinish, Target.queue());
  }

  void run(bool Repeat) {
    for (unsigned Left = Repeat ? Plan.Repeats : 1; Left; --Left)
      for (size_t I = 0; I != Kernels.size(); ++I)
        Kernels[I].enqueue(Ranges[I]);
    OCL_CALL(clFinish, Target.queue());
  }

  void check(bool Thorough) const {
    for (const Job::Check &Expectation : Plan.Checks) {
      std::vector<char> Result = read(Expectation.Memory);
      std::string Fault = Expectation.findFault(Result.data(), Thorough);
      if (!Fault.empty())
        fail("%s", Fault.c_str());
    }
  }

private:
  cl_mem create(Job::Memory &Data) const {
    if (!Data.Image)
      return OCL_CREATE(clCreateBuffer, Target.context(), CL_MEM_COPY_HOST_PTR,
                        Data.Initial.size(), Data.Initial.data());
    cl_image_format Format = {
        CL_RGBA,
        cl_channel_type(Data.Image->IsFloat ? CL_FLOAT : CL_UNORM_INT8)};
    cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, Data.Image->Width,
                           Data.Image->Height};
    return OCL_CREATE(clCreateImage, Target.context(), CL_MEM_COPY_HOST_PTR,
                      &Format, &Shape, Data.Initial.data());
  }

  std::vector<char> read(size_t Index) const {
    const Job::Memory &Data = Plan.Memories[Index];
    std::vector<char> Bytes(Data.Initial.size());
    if (Data.Image) {
      size_t Origin[3] = {},
             Region[] = {Data.Image->Width, Data.Image->Height, 1};
      OCL_CALL(clEnqueueReadImage, Target.queue(), Memories[Index].get(),
               CL_TRUE, Origin, Region, 0, 0, Bytes.data(), 0, nullptr,
               nullptr);
    } else {
      OCL_CALL(clEnqueueReadBuffer, Target.queue(), Memories[Index].get(),
               CL_TRUE, 0, Bytes.size(), Bytes.data(), 0, nullptr, nullptr);
    }
    return Bytes;
  }

  const Device &Target;
  Job Plan;
  std::vector<OwnedMemory> Memories;
  std::vector<Kernel> Kernels;
  std::vector<utest::Range> Ranges;
};

OwnedProgram load(const Device &Target, const Contender &Self,
                  const std::string &Bytes, const std::string &SourceOptions) {
  if (Self.Via == Route::Source)
    return Target.buildSource(Bytes, SourceOptions);
  return Self.Via == Route::SPIRV ? Target.buildSPIRV(Bytes, "")
                                  : Target.buildBinary(Bytes);
}

std::string optionsFor(const Options &Given, const Workload &Work,
                       bool IsOurs) {
  return Work.BuildOptions + " " + (IsOurs ? Given.BuildOptions : "");
}

} // namespace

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
      State->run(/*Repeat=*/true);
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
      State->run(/*Repeat=*/false);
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
