#include "Driver/CodeGeneration.h"

#include "Backend/CPU/CPUBackend.h"
#include "Backend/CPU/Debug/Debug.h"
#include "Backend/Check/Instrument.h"
#include "Backend/GPU/GPUBackend.h"
#include "Backend/Passes/CheckProgram.h"
#include "Backend/Standalone/StandaloneBackend.h"
#include "Program/ProgramBinary.h"
#include "Program/Serialization.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

static std::string bitcodeOf(const Module &M) {
  // WriteBitcodeToFile would add a symbol table, which only linkers of native
  // objects read.
  SmallVector<char, 0> Bytes;
  BitcodeWriter Writer(Bytes);
  Writer.writeModule(M);
  Writer.writeStrtab();
  return {Bytes.begin(), Bytes.end()};
}

std::string writeLinkable(const Module &M, const Options &Opts) {
  if (Opts.Backend.Output == OutputForm::TextualIR) {
    std::string Text;
    raw_string_ostream(Text) << M;
    return Text;
  }
  if (Opts.Backend.Output == OutputForm::Bitcode)
    return bitcodeOf(M);
  return writeProgramBinary(
      {Opts.Wanted == Goal::Object ? BinaryType::Object : BinaryType::Library,
       bitcodeOf(M)});
}

static Expected<GeneratedCode> generateSPIRV(Module &M, const Options &Opts) {
  Expected<std::string> Bytes = compileToSPIRV(M, Opts.Backend, Opts.SPIRV);
  if (!Bytes)
    return Bytes.takeError();
  return GeneratedCode{std::move(*Bytes)};
}

/// Instruments \p M unless its build has, and sets the options that this needs.
/// Returns NativeCode::Checks.
static Expected<std::string> addChecks(Module &M, Options &Opts) {
  uint32_t Wanted = Opts.Order.Checks;
  if (!Wanted)
    return "";
  Opts.Backend.DebugInfo = Wanted & check::Traps;
  if (check::followsGroups(Wanted)) {
    for (Shortcut Each : {Shortcut::Regroup, Shortcut::Restrict,
                          Shortcut::SwapDimensions, Shortcut::OwnCounters})
      Opts.SwitchedOff.set(size_t(Each));
    // Lanes that read one address together leave the stamp of only one.
    if (Opts.Order.Wanted != CodeOrder::Extent::OneForm ||
        Opts.Order.Facts.HasFewItems)
      Opts.SwitchedOff.set(size_t(Shortcut::Lanes));
  }
  if (Opts.Order.Wanted == CodeOrder::Extent::OneForm)
    return "";
  check::ProgramTable Table = {.Original = bitcodeOf(M)};
  if (Error E = check::instrument(M, Wanted).moveInto(Table.Kernels))
    return E;
  Encoder Out;
  Out(Table);
  return std::move(Out.Bytes);
}

/// The code for each processor, for a standalone object if there is an
/// \p Interface. Leaves \p M in an unspecified state.
static Expected<std::vector<CPUCode>>
compileVersions(Module &M, StringRef Bitcode, const Options &Opts,
                const CInterface *Interface = nullptr) {
  std::vector<CPUCode> Versions;
  for (const std::string &Name : Opts.Processors) {
    std::unique_ptr<Module> Copy;
    if (Name != Opts.Processors.back())
      Copy = CloneModule(M);
    CPUOptions CPU{Opts.Machine->Architecture.str(),
                   Name,
                   Opts.VectorWidth,
                   Opts.HiddenFeatures,
                   Opts.SwitchedOff,
                   Opts.Order};
    if (Interface)
      CPU.SymbolSuffix = symbolSuffix(*Interface, Versions.size());
    if (Error E = compileForCPU(Copy ? *Copy : M, Bitcode, Opts.Backend, CPU)
                      .moveInto(Versions.emplace_back()))
      return E;
  }
  return Versions;
}

static Expected<GeneratedCode> generateStandalone(Module &M,
                                                  const Options &Opts) {
  if (Error E = checkStandsAlone(M))
    return E;
  Expected<CInterface> Interface = describeInC(M, Opts.Standalone.Prefix);
  if (!Interface)
    return Interface.takeError();
  std::vector<CPUCode> Versions;
  if (Error E = compileVersions(M, bitcodeOf(M), Opts, &*Interface)
                    .moveInto(Versions))
    return E;
  Expected<std::string> Bytes =
      linkStandalone(*Interface, Versions,
                     {Opts.Machine->Architecture.str(),
                      Opts.Standalone.IsShared, Opts.DenormalsAreZero});
  if (!Bytes)
    return Bytes.takeError();
  return GeneratedCode{std::move(*Bytes), "",
                       std::move(Versions.front().Reports),
                       std::move(Interface->Header)};
}

static Expected<GeneratedCode> generateForCPU(Module &M, Options Opts) {
  if (Error E = checkNativeOperations(M, /*MaxAtomicBits=*/128))
    return E;
  if (Opts.Standalone.Wanted)
    return generateStandalone(M, Opts);
  Expected<std::string> Checks = addChecks(M, Opts);
  if (!Checks)
    return Checks.takeError();
  bool IsBinary = Opts.Backend.Output == OutputForm::Binary;
  ProgramBinary Binary{
      BinaryType::Executable,
      IsBinary && Opts.Order.Wanted != CodeOrder::Extent::OneForm ? bitcodeOf(M)
                                                                  : ""};
  std::vector<CPUCode> Versions;
  if (Error E = compileVersions(M, Binary.Bitcode, Opts).moveInto(Versions))
    return E;
  CPUCode &First = Versions.front();
  if (Opts.Order.Checks && Opts.Order.Facts.HasFewItems)
    First.Kernels.front().Forms.front().Assumes.HasFewItems = true;
  if (!IsBinary)
    return GeneratedCode{std::move(First.Bytes), "", std::move(First.Reports)};
  Binary.MayBeRemade = First.MayBeRemade;
  for (CPUCode &Code : Versions)
    Binary.Versions.push_back({Opts.Machine->Architecture.str(), Code.Features,
                               std::move(Code.Kernels), Code.GlobalVariableSize,
                               std::move(Code.Bytes), Opts.DenormalsAreZero,
                               Code.HasState, *Checks});
  return GeneratedCode{writeProgramBinary(Binary), "",
                       std::move(First.Reports)};
}

static Expected<GeneratedCode> generateForGPU(Module &M, const Options &Opts,
                                              Vendor Maker) {
  if (Error E = checkNoPipesOrQueues(M))
    return E;
  if (Error E = checkNativeOperations(M, /*MaxAtomicBits=*/64))
    return E;
  Expected<GPUCode> Code =
      compileForGPU(M, Opts.Backend, {Maker, Opts.Processors.front()});
  if (!Code)
    return Code.takeError();
  return GeneratedCode{std::move(Code->Bytes), std::move(Code->Report)};
}

Expected<GeneratedCode> generateCode(Module &M, const Options &Opts) {
  // An object may have been compiled for a debugger, and be linked otherwise.
  if (describesVariables(M) && !Opts.Order.Checks &&
      (Opts.Machine->Family != TargetFamily::CPU || Opts.Backend.OptLevel > 0 ||
       !Opts.Backend.DebugInfo))
    stripNonLineTableDebugInfo(M);
  switch (Opts.Machine->Family) {
  case TargetFamily::SPIRV:
    return generateSPIRV(M, Opts);
  case TargetFamily::CPU:
    return generateForCPU(M, Opts);
  case TargetFamily::NVIDIA:
    return generateForGPU(M, Opts, Vendor::NVIDIA);
  case TargetFamily::AMD:
    return generateForGPU(M, Opts, Vendor::AMD);
  }
}

} // namespace oclc
