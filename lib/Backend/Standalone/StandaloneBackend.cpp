#include "Backend/Standalone/StandaloneBackend.h"

#include "Backend/CPU/Analysis/Outline.h"
#include "Backend/CPU/Processor.h"
#include "Backend/Native/CodeGen.h"
#include "Backend/Native/Link.h"
#include "Backend/Passes/CheckProgram.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Standalone/Embedded.h"
#include "Backend/Standalone/Glue.h"
#include "Frontend/HostCompiler.h"
#include "Program/Device.h"
#include "Program/Serialization.h"

using namespace llvm;

namespace oclc {

static Error checkLimit(const Function &Kernel, uint64_t Needed, uint64_t Limit,
                        StringRef Unit) {
  if (Needed <= Limit)
    return Error::success();
  return errorAt(Kernel, "kernel '" + Kernel.getName() + "' needs " +
                             Twine(Needed) + " " + Unit + ", but may have " +
                             Twine(Limit));
}

Error checkStandsAlone(Module &M) {
  if (Error E = checkNoPipesOrQueues(M, "in a standalone object"))
    return E;
  if (none_of(M, isKernel))
    return createStringError("a standalone object needs at least one kernel");
  Outlines Known;
  for (Function *Kernel : kernelsOf(M)) {
    if (Kernel->getName().starts_with(BlockKernelPrefix))
      return createStringError(
          "device-side enqueue is not supported in a standalone object");
    KernelInfo Info = describeKernel(*Kernel);
    if (Error E =
            checkLimit(*Kernel, Info.LocalMemorySize,
                       device::MaxLocalMemorySize, "bytes of local memory"))
      return E;
    if (Error E =
            checkLimit(*Kernel, Known(*Kernel).PrivateSize,
                       device::MaxPrivateMemorySize, "bytes of private memory"))
      return E;
    if (Error E = checkLimit(*Kernel, Info.requiredItems(),
                             device::MaxWorkGroupSize, "work-items in a group"))
      return E;
  }
  return Error::success();
}

std::string symbolSuffix(const CInterface &Interface, size_t Version) {
  return "." + utohexstr(checksum(Interface.Functions.front().Name) + Version,
                         /*LowerCase=*/true);
}

/// For the baseline processor.
static Expected<std::string> compileGlue(StringRef Source,
                                         const std::string &Architecture) {
  Expected<Processor> CPU = findProcessor({Architecture});
  if (!CPU)
    return CPU.takeError();
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M =
      compileHostC(Source, CPU->System, Context);
  if (!M)
    return M.takeError();
  return emitMachineCode(**M, *CPU->createMachine(/*OptLevel=*/2),
                         OutputForm::Binary);
}

Expected<std::string> linkStandalone(const CInterface &Interface,
                                     ArrayRef<CPUCode> Versions,
                                     const StandaloneLink &Options) {
  SupportCode Support = supportFor(Options.Architecture);
  if (Support.Object.empty())
    return createStringError("this oclc cannot make standalone objects for " +
                             Options.Architecture +
                             ", as it was built without that C++ library's "
                             "headers");
  std::vector<std::string> Objects = {std::string(Support.Object)};
  if (Error E =
          compileGlue(writeGlue(Interface, Versions, Options.FlushesDenormals),
                      Options.Architecture)
              .moveInto(Objects.emplace_back()))
    return E;
  for (const CPUCode &Code : Versions)
    append_range(Objects, Code.Objects);
  if (!Options.IsShared)
    return linkRelocatable(Objects);
  Objects.emplace_back(Support.CLibrary);
  return linkSharedObject(
      Objects, {"-zundefs", "-znodelete", "-znow", "--eh-frame-hdr"});
}

} // namespace oclc
