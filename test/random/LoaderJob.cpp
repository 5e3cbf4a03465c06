#include "LoaderJob.h"

#include "Loader.h"
#include "Program/ProgramBinary.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cstring>

using namespace oclc;

namespace fuzz {

static LoaderLaunch describeLaunch(const KernelInfo &Info,
                                   const TestCase &Case) {
  LoaderLaunch Job = {};
  Info.Code.Symbol.copy(Job.Symbol, sizeof Job.Symbol - 1);
  Job.VectorWidth = Info.Code.VectorWidth;
  Launch &Shared = Job.Shared;
  Shared.WorkDim = Case.Global.size();
  // The loader has one thread, and gives each argument a buffer of its own.
  Shared.OwnsCounters = Shared.BuffersAreDisjoint = 1;
  for (size_t D = 0; D != 3; ++D) {
    bool IsUsed = D < Shared.WorkDim;
    Shared.GlobalOffset[D] = IsUsed ? Case.Offset[D] : 0;
    Shared.GlobalSize[D] = IsUsed ? Case.Global[D] : 1;
    Shared.LocalSize[D] = IsUsed ? Case.Local[D] : 1;
    Shared.NumGroups[D] =
        llvm::divideCeil(Shared.GlobalSize[D], Shared.LocalSize[D]);
  }
  if (Info.Code.SwapsDimensions)
    for (uint64_t *Each : {Shared.GlobalOffset, Shared.GlobalSize,
                           Shared.LocalSize, Shared.NumGroups})
      std::swap(Each[0], Each[1]);
  uint64_t LocalOffset = llvm::alignTo(Info.LocalMemorySize, LaunchAlignment);
  Shared.PrivateOffset =
      llvm::alignTo(LocalOffset + Case.localBytes(), LaunchAlignment);
  Shared.ScratchSize =
      Shared.PrivateOffset + Info.Code.privateSize(Shared.LocalSize);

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
