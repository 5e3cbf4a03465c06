#include "LoaderJob.h"

#include "Launch/Geometry.h"
#include "Loader.h"
#include "Program/Assert.h"
#include "Program/Device.h"
#include "Program/ProgramBinary.h"

#include <algorithm>
#include <cstring>

using namespace oclc;

namespace fuzz {

static void setArgument(LoaderLaunch &Job, uint64_t Offset,
                        const LoaderArgument &Given) {
  switch (Given.Kind) {
  case LoaderArgument::Value:
    std::ranges::copy(Given.Bytes, Job.Arguments + Offset);
    break;
  case LoaderArgument::Local: {
    uint64_t Place = addLocalMemory(Job.Shared, Given.Number);
    memcpy(Job.Arguments + Offset, &Place, sizeof Place);
    break;
  }
  case LoaderArgument::Buffer:
    Job.Buffers[Job.BufferCount++] = {Offset, Offset, Given.Bytes.size()};
    break;
  case LoaderArgument::Twin:
    Job.Buffers[Given.Number].TwinOffset = Offset;
    Job.Shared.OwnsCounters = Job.Shared.BuffersAreDisjoint = 0;
  }
}

static LoaderLaunch describeLaunch(const KernelInfo &Info,
                                   const LoaderCall &Call) {
  LoaderLaunch Job = {};
  const KernelCode &Code =
      Info.Forms.front().Assumes.HasOneRow && Call.Global.size() > 1
          ? Info.Forms.back()
          : Info.Forms.front();
  Code.Symbol.copy(Job.Symbol, sizeof Job.Symbol - 1);
  Job.VectorWidth = Code.VectorWidth;
  Launch &Shared = Job.Shared;
  // The loader has one thread.
  Shared.OwnsCounters = Shared.BuffersAreDisjoint = 1;
  addLocalMemory(Shared, Info.LocalMemorySize);
  OCLC_ASSERT(Call.Arguments.size() == Info.Arguments.size() &&
                  Info.Arguments.size() <= std::size(Job.Buffers) &&
                  Info.ArgumentBlockSize <= sizeof Job.Arguments,
              "the arguments fit the kernel and the job");
  for (size_t I = 0; I != Call.Arguments.size(); ++I)
    setArgument(Job, Info.Arguments[I].Offset, Call.Arguments[I]);

  NDRange Range = {unsigned(Call.Global.size())};
  std::ranges::copy(Call.Global, Range.Global.begin());
  std::ranges::copy(Call.Offset, Range.Offset.begin());
  if (!Call.Local.empty())
    std::ranges::copy(Call.Local, Range.Local.emplace(Size3{1, 1, 1}).begin());
  setRange(Shared, Info, Code, Range, /*Threads=*/1,
           device::MaxPrivateMemorySize);
  return Job;
}

template <typename T> static void append(std::string &Job, const T &Value) {
  Job.append(reinterpret_cast<const char *>(&Value), sizeof Value);
}

bool makeLoaderJob(const std::string &Binary,
                   const std::vector<LoaderCall> &Calls, std::string &Job) {
  llvm::Expected<ProgramBinary> Program = readProgramBinary(Binary);
  if (!Program || Program->Versions.empty()) {
    Job = Program ? "the binary has no code" : toString(Program.takeError());
    return false;
  }
  const NativeCode &Code = Program->Versions.front();
  append(Job, uint64_t(Code.SharedObject.size()));
  Job += Code.SharedObject;
  for (const LoaderCall &Call : Calls) {
    auto Info = std::ranges::find(Code.Kernels, Call.Kernel, &KernelInfo::Name);
    if (Info == Code.Kernels.end()) {
      Job = "the binary lacks " + Call.Kernel;
      return false;
    }
    append(Job, describeLaunch(*Info, Call));
    for (const LoaderArgument &Each : Call.Arguments)
      if (Each.Kind == LoaderArgument::Buffer)
        Job += Each.Bytes;
  }
  return true;
}

} // namespace fuzz
