// The processors that the GPU back end compiles for.

#include "Backend/GPU/Stages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/TargetParser.h"

#include <mutex>

using namespace llvm;

namespace oclc {

static void initialize(Vendor Maker) {
  static std::once_flag NVIDIA;
  static std::once_flag AMD;
  if (Maker == Vendor::NVIDIA)
    std::call_once(NVIDIA, [] {
      LLVMInitializeNVPTXTargetInfo();
      LLVMInitializeNVPTXTarget();
      LLVMInitializeNVPTXTargetMC();
      LLVMInitializeNVPTXAsmPrinter();
    });
  else
    std::call_once(AMD, [] {
      LLVMInitializeAMDGPUTargetInfo();
      LLVMInitializeAMDGPUTarget();
      LLVMInitializeAMDGPUTargetMC();
      LLVMInitializeAMDGPUAsmPrinter();
    });
}

unsigned computeCapability(StringRef Processor) {
  unsigned Number = 0;
  if (Processor.consume_front("sm_"))
    Processor.consumeInteger(10, Number);
  return Number;
}

/// Older NVIDIA processors lack ordered atomics. Older AMD ones have other
/// image descriptors, and the generic names need a newer kind of code object.
static bool isSupported(StringRef Name) {
  return computeCapability(Name) >= 70 ||
         (AMDGPU::getIsaVersion(Name).Major >= 9 && !Name.contains("generic"));
}

Expected<std::unique_ptr<TargetMachine>>
createGPUMachine(const GPUOptions &Options, unsigned OptLevel) {
  initialize(Options.Maker);
  bool IsNVIDIA = Options.Maker == Vendor::NVIDIA;
  Triple System(IsNVIDIA ? "nvptx64-nvidia-nvcl" : "amdgcn-amd-amdhsa");
  std::string Problem;
  const Target *Backend = TargetRegistry::lookupTarget(System, Problem);
  if (!Backend)
    return createStringError(Problem);

  std::unique_ptr<MCSubtargetInfo> Subtarget(
      Backend->createMCSubtargetInfo(System, "", ""));
  SmallVector<StringRef> Known;
  for (const SubtargetSubTypeKV &Each :
       Subtarget->getAllProcessorDescriptions())
    if (isSupported(Each.Key))
      Known.push_back(Each.Key);
  sort(Known,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  const std::string &Name = Options.Processor;
  if (!is_contained(Known, Name))
    return createStringError((Name.empty()
                                  ? "-mcpu must name a processor"
                                  : "unknown processor '" + Name + "'") +
                             "; the known ones are " + join(Known, ", "));

  // By default LLVM writes the oldest PTX that knows the processor, which
  // before sm_75 lacks `activemask`.
  bool NeedsNewerPTX = IsNVIDIA && computeCapability(Name) < 75;
  TargetOptions Settings;
  Settings.MCOptions.AsmVerbose = !IsNVIDIA;
  // With a small code model, LLVM rewrites a table of pointers to one of
  // offsets, as if there were only one address space.
  return std::unique_ptr<TargetMachine>(Backend->createTargetMachine(
      System, Name, NeedsNewerPTX ? "+ptx63" : "", Settings, Reloc::PIC_,
      CodeModel::Large,
      OptLevel == 0 ? CodeGenOptLevel::Less : CodeGenOptLevel::Aggressive));
}

} // namespace oclc
