// Clang's code generator without Clang's back end, and with `inline` as OpenCL
// drivers understand it: the definition is there for callers in the same file,
// where C99 would need another one elsewhere.

#include "Frontend/ModuleEmitter.h"

#include "Frontend/Budget.h"
#include "Frontend/SourceCompiler.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace oclc {
namespace {

/// Sees each declaration before the code generator does.
class Preparer : public ASTConsumer, ASTMutationListener {
public:
  explicit Preparer(Budget &Limits) : Limits(Limits) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (auto *F = dyn_cast<FunctionDecl>(D); F && F->isInlineSpecified()) {
        // In either case Clang would emit no body.
        if (F->hasAttr<DeviceKernelAttr>())
          F->setInlineSpecified(false);
        else if (!F->getLangOpts().CPlusPlus &&
                 F->getStorageClass() != SC_Static)
          F->dropAttr<NoInlineAttr>();
      }
    return true;
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

private:
  void AddedCXXTemplateSpecialization(
      const ClassTemplateDecl *Template,
      const ClassTemplateSpecializationDecl *) override {
    Limits.countSpecialization(Template->getLocation());
  }
  void AddedCXXTemplateSpecialization(
      const VarTemplateDecl *Template,
      const VarTemplateSpecializationDecl *) override {
    Limits.countSpecialization(Template->getLocation());
  }
  void AddedCXXTemplateSpecialization(const FunctionTemplateDecl *Template,
                                      const FunctionDecl *) override {
    Limits.countSpecialization(Template->getLocation());
  }

  Budget &Limits;
};

/// Takes the module when the code generator is done.
class Finisher : public ASTConsumer {
public:
  Finisher(CodeGenerator &Generator, std::unique_ptr<llvm::Module> &Result)
      : Generator(Generator), Result(Result) {}

  void HandleTranslationUnit(ASTContext &) override {
    if (!Generator.GetModule())
      return;
    for (llvm::Function &F : *Generator.GetModule()) {
      if (F.hasAvailableExternallyLinkage())
        F.setLinkage(llvm::GlobalValue::InternalLinkage);
      if (F.isDeclaration() && isDeclaredByProgram(F))
        F.addFnAttr(ImportAttribute);
      // The host sets every argument.
      if (F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL)
        for (llvm::Argument &A : F.args())
          A.addAttr(llvm::Attribute::NoUndef);
    }
    Result = Generator.ReleaseModule();
  }

private:
  /// Builtins are declared implicitly or in an embedded header, and a program
  /// may repeat that.
  bool isDeclaredByProgram(const llvm::Function &F) {
    const Decl *D = Generator.GetDeclForMangledName(F.getName());
    if (!D)
      return false;
    D = D->getCanonicalDecl();
    return !D->isImplicit() &&
           !D->getASTContext().getSourceManager().isInSystemHeader(
               D->getLocation());
  }

  CodeGenerator &Generator;
  std::unique_ptr<llvm::Module> &Result;
};

} // namespace

std::unique_ptr<ASTConsumer>
createModuleEmitter(std::unique_ptr<CodeGenerator> Generator, Budget &Limits,
                    std::unique_ptr<llvm::Module> &Result) {
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(std::make_unique<Preparer>(Limits));
  if (Generator) {
    auto Last = std::make_unique<Finisher>(*Generator, Result);
    Consumers.push_back(std::move(Generator));
    Consumers.push_back(std::move(Last));
  }
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace oclc
