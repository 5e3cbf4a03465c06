#include "Driver/ProgramLinker.h"

#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Frontend/SourceCompiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace oclc {

ProgramLinker::~ProgramLinker() = default;

/// Whether the program itself has to define \p Symbol. Builtins are mangled or
/// reserved names, and back ends say so if they lack one.
static bool isImport(const GlobalValue &Symbol) {
  const auto *F = dyn_cast<Function>(&Symbol);
  StringRef Name = Symbol.getName();
  if (!Symbol.isDeclaration() || (F && F->isIntrinsic()))
    return false;
  if (F && F->hasFnAttribute(ImportAttribute))
    return true;
  if (Name.starts_with("_Z"))
    return !F;
  return Name.starts_with(KernelBodyPrefix) ||
         (!Name.starts_with("__") && Name != "printf");
}

Error ProgramLinker::record(const GlobalValue &Symbol, StringRef File) {
  if (isImport(Symbol))
    UsedIn[Symbol.getName()].push_back(File);
  if (Symbol.isDeclaration() || !Symbol.hasExternalLinkage())
    return Error::success();
  auto [Entry, IsNew] = DefinedIn.try_emplace(Symbol.getName(), File);
  if (IsNew || Symbol.getName().starts_with(KernelBodyPrefix))
    return Error::success();
  return errorAt(Symbol, "duplicate symbol '" + sourceNameOf(Symbol) +
                             "', defined in " + Entry->second + " and in " +
                             File);
}

Error ProgramLinker::add(std::unique_ptr<Module> M, StringRef File) {
  Error Errors = Error::success();
  for (const GlobalValue &Symbol : M->global_values())
    Errors = joinErrors(std::move(Errors), record(Symbol, File));
  if (Errors)
    return Errors;
  if (!Program)
    Program = std::move(M);
  else if (Linker::linkModules(*Program, std::move(M)))
    return createStringError("cannot link '" + File + "'");
  return Error::success();
}

std::unique_ptr<Module> ProgramLinker::take() { return std::move(Program); }

Error ProgramLinker::checkUndefined(const Module &Linked) const {
  Error Errors = Error::success();
  for (const GlobalValue &Symbol : Linked.global_values())
    if (isImport(Symbol) && !Symbol.use_empty())
      Errors = joinErrors(
          std::move(Errors),
          errorAt(Symbol, "undefined symbol '" + sourceNameOf(Symbol) +
                              "', used in " +
                              join(UsedIn.lookup(Symbol.getName()), " and ")));
  return Errors;
}

void bindInlineFunctions(Module &Linked) {
  SmallVector<Function *> Inline;
  for (Function &F : Linked)
    if (F.hasFnAttribute(InlineAttribute))
      Inline.push_back(&F);
  if (Inline.empty())
    return;
  removeFromUsedLists(Linked, [](Constant *Used) {
    auto *F = dyn_cast<Function>(Used);
    return F && F->hasFnAttribute(InlineAttribute);
  });
  for (Function *F : Inline) {
    Function *Wanted = Linked.getFunction(
        F->getFnAttribute(InlineAttribute).getValueAsString());
    F->removeFnAttr(InlineAttribute);
    if (Wanted && isImport(*Wanted)) {
      Wanted->replaceAllUsesWith(F);
      F->takeName(Wanted);
      Wanted->eraseFromParent();
    }
  }
  ModuleAnalysisManager NoAnalyses;
  GlobalDCEPass().run(Linked, NoAnalyses);
}

} // namespace oclc
