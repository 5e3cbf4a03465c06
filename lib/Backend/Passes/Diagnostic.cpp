#include "Backend/Passes/Diagnostic.h"

#include "Backend/Passes/KernelDescription.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace oclc {

char Diagnostic::ID;

std::string SourceLocation::str() const {
  std::string Text = File + ":" + std::to_string(Line);
  return Column ? Text + ":" + std::to_string(Column) : Text;
}

static const Function *enclosingFunction(const Value &V) {
  if (const auto *I = dyn_cast<Instruction>(&V))
    return I->getParent() ? I->getFunction() : nullptr;
  if (const auto *A = dyn_cast<Argument>(&V))
    return A->getParent();
  return nullptr;
}

static SourceLocation locationOfUse(const Value &V) {
  for (const User *U : V.users()) {
    if (isa<GlobalValue>(U))
      continue;
    if (SourceLocation Location = locationOf(*U))
      return Location;
  }
  return {};
}

SourceLocation locationOf(const Value &V) {
  if (const auto *I = dyn_cast<Instruction>(&V))
    for (const DILocation *L = I->getDebugLoc(); L; L = L->getInlinedAt())
      if (L->getLine())
        return {L->getFilename().str(), L->getLine(), L->getColumn()};
  if (const Function *F = enclosingFunction(V))
    return locationOf(*F);
  if (const auto *F = dyn_cast<Function>(&V); F && !F->isDeclaration()) {
    const DISubprogram *S = F->getSubprogram();
    return S ? SourceLocation{S->getFilename().str(), S->getLine()}
             : SourceLocation();
  }
  if (const auto *G = dyn_cast<GlobalVariable>(&V)) {
    SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
    G->getDebugInfo(Descriptions);
    if (!Descriptions.empty()) {
      const DIGlobalVariable *D = Descriptions.front()->getVariable();
      return {D->getFilename().str(), D->getLine()};
    }
  }
  return V.hasUseList() ? locationOfUse(V) : SourceLocation();
}

std::string sourceNameOf(const Value &V) {
  std::string Name = demangle(V.getName());
  StringRef Prefix = KernelBodyPrefix;
  return StringRef(Name).starts_with(Prefix) ? Name.substr(Prefix.size())
                                             : Name;
}

Diagnostic::Diagnostic(const Value &At, const Twine &Message)
    : Location(locationOf(At)), Message(Message.str()) {
  if (const llvm::Function *F = enclosingFunction(At))
    Function = sourceNameOf(*F);
}

void Diagnostic::log(raw_ostream &OS) const {
  if (Location)
    OS << Location.str() << ": ";
  else if (!Function.empty())
    OS << "in function '" << Function << "': ";
  OS << Message;
}

} // namespace oclc
