#include "Backend/CPU/Linkable.h"

#include "Backend/CPU/Debug/Debug.h"
#include "Backend/CPU/ModulePipeline.h"
#include "Backend/CPU/Parts.h"
#include "Backend/Native/Structors.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static constexpr StringLiteral Constructors = "llvm.global_ctors",
                               Destructors = "llvm.global_dtors";

static constexpr LaunchFacts Near = {.MaxReach = ByteIndexReach},
                             Few = {.HasFewItems = true},
                             Single = {.LocalSize = {1, 1, 1}};

static std::string nameOfList(StringRef List) {
  return List == Constructors ? "oclc.construct" : "oclc.destroy";
}

void hideSymbols(Module &M, MutableArrayRef<KernelCode> Forms,
                 const CPUOptions &Options) {
  for (StringRef List : {Constructors, Destructors})
    if (Function *Calls = takeStructors(M, List)) {
      Calls->setName(nameOfList(List));
      Calls->setLinkage(GlobalValue::ExternalLinkage);
    }
  // The forms share their variables.
  const LaunchFacts &Facts = Options.Order.Facts;
  std::string OfCode = Options.SymbolSuffix + (Facts == Near     ? ".near"
                                               : Facts == Few    ? ".few"
                                               : Facts == Single ? ".single"
                                                                 : "");
  for (KernelCode &Form : Forms)
    Form.Symbol += OfCode;
  for (GlobalObject &Object : M.global_objects()) {
    if (Object.isDeclaration() || Object.hasLocalLinkage() ||
        Object.hasAppendingLinkage())
      continue;
    Object.setName(Object.getName().str() +
                   (isa<Function>(Object) ? OfCode : Options.SymbolSuffix));
    Object.setVisibility(GlobalValue::HiddenVisibility);
    if (Object.hasComdat())
      Object.setComdat(M.getOrInsertComdat(Object.getName()));
  }
}

namespace {
/// Parts that are compiled side by side, each for its own facts.
struct Batch {
  void add(ArrayRef<Part> More, const LaunchFacts &Assumed) {
    append_range(Parts, More);
    Facts.resize(Parts.size(), Assumed);
  }

  std::vector<Part> Parts;
  std::vector<LaunchFacts> Facts;
};
} // namespace

/// Puts each new form before those that its kernel has, unless it serves no
/// call better.
static void addForms(Part Kernels, CompiledModule Made,
                     const StringMap<KernelInfo *> &ByName, CPUCode &Code) {
  bool IsUsed = false;
  for (auto [Kernel, Form] : zip_equal(Kernels, Made.Forms)) {
    std::vector<KernelCode> &Forms = ByName.at(Kernel.Name)->Forms;
    if (!Forms.empty() && Form.Assumes == LaunchFacts())
      continue;
    Forms.insert(Forms.begin(), std::move(Form));
    IsUsed = true;
  }
  append_range(Code.Reports, Made.Reports);
  if (IsUsed)
    Code.Objects.push_back(std::move(Made.Bytes));
}

static bool gainsBy(const KernelInfo &Kernel, const LaunchFacts &Facts) {
  const KernelCode &General = Kernel.Forms.back();
  if (General.IsPlain)
    return false;
  if (Facts == Few)
    return General.IgnoresGroups && General.MaxSteps == UINT64_MAX;
  return !General.IgnoresGroups && !Kernel.MayMeet &&
         Kernel.requiredItems() == 0;
}

Expected<CPUCode> compileLinkable(Module &M, StringRef Bitcode, CPUCode Code,
                                  const BackendOptions &Common,
                                  const CPUOptions &Options,
                                  const Processor &CPU) {
  if (M.getNamedGlobal(Constructors))
    Code.Constructor = nameOfList(Constructors) + Options.SymbolSuffix;
  if (M.getNamedGlobal(Destructors))
    Code.Destructor = nameOfList(Destructors) + Options.SymbolSuffix;

  Shortcuts Allowed(Options.SwitchedOff);
  bool HasOneForm = Common.OptLevel == 0 || !Allowed.allows(Shortcut::Lanes);
  StringMap<KernelInfo *> ByName;
  for (KernelInfo &Kernel : Code.Kernels)
    ByName[Kernel.Name] = &Kernel;
  auto Compile = [&](const Batch &Work, bool AreExtra) -> Error {
    std::vector<CompiledModule> Made(Work.Parts.size());
    auto CompilePart = [&](Module &Own, size_t Index) {
      CPUOptions OneForm = Options;
      OneForm.Order = {CodeOrder::Extent::OneForm, "", Work.Facts[Index]};
      BackendOptions Wanted = Common;
      // The report is of the form that long calls run.
      Wanted.Report &= HasOneForm || Work.Facts[Index] == Near;
      return compileModule(Own, Work.Parts[Index], Wanted, OneForm, CPU)
          .moveInto(Made[Index]);
    };
    if (Error E = forEachPart(M, Bitcode, Work.Parts, CompilePart, AreExtra))
      return E;
    for (auto [Kernels, Each] : zip(Work.Parts, Made))
      addForms(Kernels, std::move(Each), ByName, Code);
    return Error::success();
  };

  // A debugger is to find each function and variable once.
  std::vector<Part> Parts = describesVariables(M)
                                ? std::vector<Part>{Code.Kernels}
                                : divideProgram(M, Code.Kernels);
  Batch First, Extra;
  First.add(Parts, {});
  if (!HasOneForm)
    First.add(Parts, Near);
  if (Error E = Compile(First, /*AreExtra=*/false))
    return E;
  if (HasOneForm)
    return Code;

  std::vector<KernelInfo> Chosen[2];
  for (auto [Facts, Kernels] : zip(std::array{Few, Single}, Chosen)) {
    for (const KernelInfo &Kernel : Code.Kernels)
      if (gainsBy(Kernel, Facts))
        Kernels.push_back(Kernel);
    if (!Kernels.empty())
      Extra.add(divideProgram(M, Kernels), Facts);
  }
  if (Error E = Compile(Extra, /*AreExtra=*/true))
    return E;
  return Code;
}

} // namespace oclc
