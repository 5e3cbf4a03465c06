#include "LoaderJob.h"

#include "Launch/Geometry.h"
#include "Loader.h"
#include "Program/Device.h"
#include "Program/ProgramBinary.h"

#include <algorithm>
#include <cstring>

using namespace oclc;

namespace fuzz {

static LoaderLaunch describeLaunch(const KernelInfo &Info,
                                   const TestCase &Case) {
  LoaderLaunch Job = {};
  const KernelCode &Code =
      Info.Forms.front().NeedsOneRow && Case.Local.size() > 1
          ? Info.Forms.back()
          : Info.Forms.front();
  Code.Symbol.copy(Job.Symbol, sizeof Job.Symbol - 1);
  Job.VectorWidth = Code.VectorWidth;
  Launch &Shared = Job.Shared;
  // The loader has one thread, and gives each argument a buffer of its own.
  Shared.OwnsCounters = Shared.BuffersAreDisjoint = 1;
  NDRange Range = {unsigned(Case.Global.size())};
  Range.Local = {1, 1, 1};
  for (size_t D = 0; D != Range.Dimensions; ++D) {
    Range.Offset[D] = Case.Offset[D];
    Range.Global[D] = Case.Global[D];
    (*Range.Local)[D] = Case.Local[D];
  }
  addLocalMemory(Shared, Info.LocalMemorySize);
  uint64_t LocalOffset = addLocalMemory(Shared, Case.localBytes());
  setRange(Shared, Info, Code, Range, /*Threads=*/1,
           device::MaxPrivateMemorySize);

  const KernelArgument *Argument = Info.Arguments.data();
  for (const std::string &Bytes : Case.buffers())
    Job.Buffers[Job.BufferCount++] = {Argument++->Offset, Bytes.size()};
  memcpy(Job.Arguments + Argument++->Offset, &LocalOffset, sizeof LocalOffset);
  for (uint32_t Value : Case.Values)
    memcpy(Job.Arguments + Argument++->Offset, &Value, sizeof Value);
  return Job;
}

template <typename T> static void append(std::string &Job, const T &Value) {
  Job.append(reinterpret_cast<const char *>(&Value), sizeof Value);
}

bool makeLoaderJob(const std::string &Binary,
                   const std::vector<TestCase> &Cases, std::string &Job) {
  llvm::Expected<ProgramBinary> Program = readProgramBinary(Binary);
  if (!Program || !Program->Code) {
    Job = Program ? "the binary has no code" : toString(Program.takeError());
    return false;
  }
  const NativeCode &Code = *Program->Code;
  append(Job, uint64_t(Code.SharedObject.size()));
  Job += Code.SharedObject;
  for (const TestCase &Case : Cases) {
    auto Info = std::ranges::find(Code.Kernels, Case.Name, &KernelInfo::Name);
    if (Info == Code.Kernels.end()) {
      Job = "the binary lacks " + Case.Name;
      return false;
    }
    append(Job, describeLaunch(*Info, Case));
    for (const std::string &Bytes : Case.buffers())
      Job += Bytes;
  }
  return true;
}

} // namespace fuzz
