#include "Backend/CPU/CPUBackend.h"

#include "Backend/CPU/Analysis/Outline.h"
#include "Backend/CPU/Analysis/State.h"
#include "Backend/CPU/Debug/Debug.h"
#include "Backend/CPU/Linkable.h"
#include "Backend/CPU/Lower/Lower.h"
#include "Backend/CPU/ModulePipeline.h"
#include "Backend/CPU/Parts.h"
#include "Backend/CPU/Processor.h"
#include "Backend/Native/Link.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Builtins/Link.h"
#include "Program/Device.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static uint64_t globalVariableSize(const Module &M) {
  uint64_t Size = 0;
  for (const GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == GlobalSpace &&
        !Variable.getName().starts_with("llvm."))
      Size += M.getDataLayout().getTypeAllocSize(Variable.getValueType());
  return Size;
}

static Expected<KernelInfo> describeForCPU(const Function &Kernel,
                                           unsigned Lanes, Outline Own) {
  KernelInfo Info = describeKernel(Kernel);
  Info.PrivateMemorySize = Own.PrivateSize;
  Info.MayMeet = Own.MayMeet;
  if (Info.RequiredSubGroupSize &&
      !is_contained(device::SubGroupSizes, Info.RequiredSubGroupSize))
    return errorAt(
        Kernel, "kernel '" + Info.Name + "' requires sub-groups of " +
                    Twine(Info.RequiredSubGroupSize) +
                    " work-items, but a CPU has those of 4, 8, 16, 32 or 64");
  Info.SubGroupSize =
      Info.RequiredSubGroupSize ? Info.RequiredSubGroupSize : Lanes;
  return Info;
}

/// Whether each form of each kernel can be compiled and loaded by itself, and
/// cannot fail for a reason that the build should have given.
static bool canDefer(Module &M, Outlines &Known) {
  // Each form has its own copy of the constants that it uses.
  constexpr uint64_t MaxCopiedBytes = 1 << 20;
  // What a barrier forces inline must stay well below the limit on inlining.
  constexpr uint64_t MaxInlinedSize = 200'000;
  auto IsLarge = [&](const GlobalVariable &Variable) {
    return M.getDataLayout().getTypeAllocSize(Variable.getValueType()) >
           MaxCopiedBytes;
  };
  return none_of(M.globals(), IsLarge) &&
         none_of(kernelsOf(M), [&](const Function *Kernel) {
           Outline Own = Known(*Kernel);
           return Own.MayMeet && Own.InlinedSize > MaxInlinedSize;
         });
}

Expected<CPUCode> compileForCPU(Module &M, StringRef Bitcode,
                                const BackendOptions &Common,
                                const CPUOptions &Options) {
  Expected<Processor> CPU = findProcessor(Options);
  if (!CPU)
    return CPU.takeError();
  CPUCode Code;
  Code.Features = CPU->Features;
  Code.GlobalVariableSize = globalVariableSize(M);
  Code.HasState = hasState(M);
  unsigned Lanes = narrowWidth({}, {}, CPU->SIMD, Options.VectorWidth);
  Outlines Known;
  for (Function &F : make_filter_range(M, isKernel))
    if (Error E = describeForCPU(F, Lanes, Known(F))
                      .moveInto(Code.Kernels.emplace_back()))
      return E;
  for (GlobalObject &Object : M.global_objects())
    Object.setComdat(nullptr);
  if (!Options.SymbolSuffix.empty())
    return compileLinkable(M, Bitcode, std::move(Code), Common, Options, *CPU);

  Shortcuts Allowed(Options.SwitchedOff);
  // A debugger wants to see all functions as soon as the program is built.
  bool IsDivisible = !describesVariables(M) &&
                     Allowed.allows(Shortcut::OnDemand) && !Code.HasState &&
                     canDefer(M, Known);
  // The bitcode does not tell these options.
  Code.MayBeRemade = IsDivisible && Common.OptLevel > 0 && !Common.DebugInfo &&
                     Options.SwitchedOff.none() && !Options.VectorWidth;
  if (Options.Order.Wanted == CodeOrder::Extent::Deferred && IsDivisible) {
    if (Error E = linkBuiltins(M, BuiltinTarget::CPU))
      return E;
    return Code;
  }

  bool IsBinary = Common.Output == OutputForm::Binary;
  std::vector<Part> Parts = {Code.Kernels};
  // A debugger is to find each function and variable once.
  if (IsBinary && !describesVariables(M))
    Parts = divideProgram(M, Code.Kernels);
  // A fallback seldom runs, so it gets the code that is the quickest to make.
  constexpr size_t PartsPerFallback = 4;
  size_t FirstFallback = Parts.size();
  if (IsBinary && Options.Order.Wanted != CodeOrder::Extent::OneForm &&
      Common.OptLevel > 0 && Allowed.allows(Shortcut::Lanes))
    for (size_t Start = 0; Start < FirstFallback; Start += PartsPerFallback)
      Parts.emplace_back(
          Parts[Start].begin(),
          Parts[std::min(Start + PartsPerFallback, FirstFallback) - 1].end());
  std::vector<CompiledModule> Compiled(Parts.size());
  if (Error E = forEachPart(M, Bitcode, Parts, [&](Module &Own, size_t Index) {
        return compileModule(
                   Own, Parts[Index],
                   Index < FirstFallback
                       ? Common
                       : BackendOptions{.OptLevel = 0,
                                        .DebugInfo = Common.DebugInfo},
                   Options, *CPU)
            .moveInto(Compiled[Index]);
      }))
    return E;

  StringMap<KernelInfo *> ByName;
  for (KernelInfo &Kernel : Code.Kernels)
    ByName[Kernel.Name] = &Kernel;
  std::vector<std::string> Objects;
  for (auto [Kernels, Each] : zip(Parts, Compiled)) {
    for (auto [Kernel, Form] : zip_equal(Kernels, Each.Forms))
      ByName[Kernel.Name]->Forms.push_back(std::move(Form));
    append_range(Code.Reports, Each.Reports);
    Objects.push_back(std::move(Each.Bytes));
  }
  if (!IsBinary)
    Code.Bytes = std::move(Objects.front());
  else if (Error E = linkSharedObject(Objects, {"-Bsymbolic", "--eh-frame-hdr"})
                         .moveInto(Code.Bytes))
    return E;
  return Code;
}

} // namespace oclc
