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
  // The two forms share their variables.
  std::string OfCode = Options.SymbolSuffix;
  if (Options.Order.Facts != LaunchFacts())
    OfCode += ".near";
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

Expected<CPUCode> compileLinkable(Module &M, StringRef Bitcode, CPUCode Code,
                                  const BackendOptions &Common,
                                  const CPUOptions &Options,
                                  const Processor &CPU) {
  if (M.getNamedGlobal(Constructors))
    Code.Constructor = nameOfList(Constructors) + Options.SymbolSuffix;
  if (M.getNamedGlobal(Destructors))
    Code.Destructor = nameOfList(Destructors) + Options.SymbolSuffix;

  CPUOptions General = Options, Near = Options;
  General.Order = {CodeOrder::Extent::OneForm};
  Near.Order = {CodeOrder::Extent::OneForm, "", {.MaxReach = ByteIndexReach}};
  // A debugger is to find each function and variable once.
  std::vector<Part> Parts = describesVariables(M)
                                ? std::vector<Part>{Code.Kernels}
                                : divideProgram(M, Code.Kernels);
  size_t FirstNear = Parts.size();
  Shortcuts Allowed(Options.SwitchedOff);
  if (Common.OptLevel > 0 && Allowed.allows(Shortcut::Lanes) &&
      Allowed.allows(Shortcut::NarrowIndices))
    append_range(Parts, std::vector(Parts));
  std::vector<CompiledModule> Compiled(Parts.size());
  if (Error E = forEachPart(M, Bitcode, Parts, [&](Module &Own, size_t Index) {
        BackendOptions Wanted = Common;
        // The report is of the forms that long calls run.
        Wanted.Report &= Index + FirstNear >= Parts.size();
        return compileModule(Own, Parts[Index], Wanted,
                             Index < FirstNear ? General : Near, CPU)
            .moveInto(Compiled[Index]);
      }))
    return E;

  size_t Next = 0;
  for (CompiledModule &Each : Compiled) {
    bool IsUsed = false;
    for (KernelCode &Form : Each.Forms) {
      auto &Forms = Code.Kernels[Next++ % Code.Kernels.size()].Forms;
      if (!Forms.empty() && Form.Assumes == LaunchFacts())
        continue;
      Forms.insert(Forms.begin(), std::move(Form));
      IsUsed = true;
    }
    append_range(Code.Reports, Each.Reports);
    if (IsUsed)
      Code.Objects.push_back(std::move(Each.Bytes));
  }
  return Code;
}

} // namespace oclc
