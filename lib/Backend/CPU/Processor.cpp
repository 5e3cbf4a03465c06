#include "Backend/CPU/Processor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

#include <mutex>

using namespace llvm;

namespace oclc {

static void initialize(bool IsX86) {
  static std::once_flag X86;
  static std::once_flag AArch64;
  if (IsX86)
    std::call_once(X86, [] {
      LLVMInitializeX86TargetInfo();
      LLVMInitializeX86Target();
      LLVMInitializeX86TargetMC();
      LLVMInitializeX86AsmPrinter();
    });
  else
    std::call_once(AArch64, [] {
      LLVMInitializeAArch64TargetInfo();
      LLVMInitializeAArch64Target();
      LLVMInitializeAArch64TargetMC();
      LLVMInitializeAArch64AsmPrinter();
    });
}

static SIMDTarget describeX86(const MCSubtargetInfo &Subtarget) {
  bool HasAVX512 = Subtarget.checkFeatures("+avx512vl,+avx512bw,+avx512dq");
  bool HasAVX = Subtarget.checkFeatures("+avx");
  return {.RegisterBits = HasAVX512 ? 512U
                          : HasAVX  ? 256U
                                    : 128U,
          .RegisterCount = HasAVX512 ? 32U : 16U,
          .HasMaskRegisters = HasAVX512,
          .HasMaskedWords = HasAVX,
          .HasGather = Subtarget.checkFeatures("+avx2"),
          .HasScatter = HasAVX512,
          .ConvertsLongs = HasAVX512,
          .PermutesLines = HasAVX512,
          .HasFMA = Subtarget.checkFeatures("+fma"),
          .HasRounding = Subtarget.checkFeatures("+sse4.1"),
          .HasHalfConversion = Subtarget.checkFeatures("+f16c")};
}

static constexpr SIMDTarget Neon = {.RegisterBits = 128,
                                    .RegisterCount = 32,
                                    .HasMaskedWords = false,
                                    .HasGather = false};

static Error unknownProcessor(StringRef Name,
                              const MCSubtargetInfo &Subtarget) {
  SmallVector<StringRef> Known;
  for (const SubtargetSubTypeKV &Each : Subtarget.getAllProcessorDescriptions())
    Known.push_back(Each.Key);
  return createStringError("unknown processor '" + Name +
                           "'; the known ones are " + join(Known, ", "));
}

static StringRef baselineOf(const Triple &System) {
  return System.isX86() ? "x86-64" : "generic";
}

Expected<Processor> findProcessor(const CPUOptions &Options) {
  // Asking the processor is slow in a virtual machine.
  static const StringRef HostName = sys::getHostCPUName();
  Triple System(Options.Architecture + "-unknown-linux-gnu");
  bool IsX86 = System.isX86();
  initialize(IsX86);
  std::string Problem;
  const Target *Backend = TargetRegistry::lookupTarget(System, Problem);
  if (!Backend)
    return createStringError(Problem);

  StringRef Baseline = baselineOf(System);
  bool IsHost = Options.Processor == "native";
  StringRef Name = IsHost                      ? HostName
                   : Options.Processor.empty() ? Baseline
                                               : StringRef(Options.Processor);
  std::unique_ptr<MCSubtargetInfo> Named(
      Backend->createMCSubtargetInfo(System, Baseline, ""));
  if (!Named->isCPUStringValid(Name))
    return unknownProcessor(Name, *Named);
  if (!IsHost)
    Named->setDefaultFeatures(Name, Name, "");

  Processor Result = {
      .Backend = Backend, .System = System, .TuneFor = Name.str()};
  // LLVM avoids gathers on processors where they only match scalar loads, but
  // its scalar form of a masked gather is far slower than either. Only an
  // atomic operation on 128 bits uses cx16, and it has no other way.
  std::string &Enabled = Result.Enabled;
  Enabled = IsX86 ? "+fast-gather,+cx16" : "+neon";
  FeatureSet Possible = IsX86 ? X86Features : AArch64Features;
  if (IsHost)
    Possible &= hostFeatures() & ~Options.HiddenFeatures;
  for (StringRef Feature : FeatureNames)
    if ((Possible & feature(Feature)) &&
        (IsHost || Named->checkFeatures(("+" + Feature).str()))) {
      Result.Features |= feature(Feature);
      Enabled += (",+" + Feature).str();
    }

  Named->setDefaultFeatures(Baseline, Baseline, Enabled);
  Result.SIMD = IsX86 ? describeX86(*Named) : Neon;
  return Result;
}

std::unique_ptr<TargetMachine>
Processor::createMachine(unsigned OptLevel) const {
  TargetOptions Settings;
  Settings.UseInitArray = true;
  Settings.EnableMachineOutliner = false;
  std::unique_ptr<TargetMachine> Machine(Backend->createTargetMachine(
      System, baselineOf(System), Enabled, Settings, Reloc::PIC_,
      CodeModel::Small,
      OptLevel == 0 ? CodeGenOptLevel::None : CodeGenOptLevel::Default));
  // AArch64 would otherwise take another instruction selector at -O0.
  Machine->setGlobalISel(false);
  return Machine;
}

} // namespace oclc
