// Clang's code generator without Clang's back end, and with `inline` as OpenCL
// drivers understand it: the definition is there for callers in the same file,
// where C99 would need another one elsewhere.

#include "Frontend/ModuleEmitter.h"

#include "Frontend/Budget.h"
#include "Frontend/Limits.h"
#include "Frontend/OpenCLCXX/OpenCLCXX.h"
#include "Frontend/SPIRMangling.h"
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
      if (auto *F = dyn_cast<FunctionDecl>(D))
        prepare(*F);
    return true;
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Record = dyn_cast<RecordDecl>(Tag);
    if (!Record)
      return;
    uint64_t Count = 0;
    auto Add = [&](QualType T) {
      Count +=
          1 + Members.lookup(T->getBaseElementTypeUnsafe()->getAsRecordDecl());
    };
    for (const FieldDecl *Field : Record->fields())
      Add(Field->getType());
    if (auto *Class = dyn_cast<CXXRecordDecl>(Record);
        Class && Class->hasDefinition())
      for (const CXXBaseSpecifier &Base : Class->bases())
        Add(Base.getType());
    Members[Record] = Count;
    Limits.check(Count, limits::Members, "members in a struct and those in it",
                 Record->getLocation());
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

private:
  static void prepare(FunctionDecl &F) {
    bool IsKernel = F.hasAttr<DeviceKernelAttr>();
    // Clang would give the label to both the kernel's stub and its body.
    if (IsKernel && F.hasAttr<AsmLabelAttr>()) {
      DiagnosticsEngine &Diagnostics = F.getASTContext().getDiagnostics();
      Diagnostics.Report(
          F.getLocation(),
          Diagnostics.getCustomDiagID(DiagnosticsEngine::Error,
                                      "a kernel cannot have an asm label"));
    }
    if (!F.isInlineSpecified())
      return;
    // In either case Clang would emit no body.
    if (IsKernel)
      F.setInlineSpecified(false);
    else if (!F.getLangOpts().CPlusPlus && F.getStorageClass() != SC_Static)
      F.dropAttr<NoInlineAttr>();
  }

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
  llvm::DenseMap<const RecordDecl *, uint64_t> Members;
};

/// Has the code generator emit an external function only once it is called, as
/// it does with static ones. Programs often include far more than they use.
///
/// The generator postpones a function that it believes is defined elsewhere
/// too, so it is told that for as long as it takes to hand the function over.
class Postponer : public MultiplexConsumer {
public:
  explicit Postponer(std::unique_ptr<CodeGenerator> Generator)
      : MultiplexConsumer(std::move(Generator)) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    auto *F = Group.isSingleDecl()
                  ? dyn_cast<FunctionDecl>(Group.getSingleDecl())
                  : nullptr;
    if (F && F->doesThisDeclarationHaveABody()) {
      // Any earlier, Clang would expect its builtins from this source.
      F->getASTContext().setExternalSource(Claim);
      if (F->hasAttr<DeviceKernelAttr>())
        HasKernel = true;
      else
        Claim->Function = Postponed.emplace_back(F);
    }
    bool Continue = MultiplexConsumer::HandleTopLevelDecl(Group);
    Claim->Function = nullptr;
    return Continue;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    // A file without kernels is a library, of which anything may be wanted.
    if (!HasKernel)
      for (FunctionDecl *F : Postponed)
        MultiplexConsumer::HandleTopLevelDecl(DeclGroupRef(F));
    MultiplexConsumer::HandleTranslationUnit(Context);
  }

private:
  struct DefinedElsewhere : ExternalASTSource {
    ExtKind hasExternalDefinitions(const Decl *D) override {
      return D == Function ? EK_Always : EK_ReplyHazy;
    }
    const Decl *Function = nullptr;
  };

  IntrusiveRefCntPtr<DefinedElsewhere> Claim = new DefinedElsewhere;
  std::vector<FunctionDecl *> Postponed;
  bool HasKernel = false;
};

/// Takes the module when the code generator is done.
class Finisher : public ASTConsumer {
public:
  Finisher(CodeGenerator &Generator, const Language &Lang,
           std::unique_ptr<llvm::Module> &Result)
      : Generator(Generator), Lang(Lang), Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!Generator.GetModule())
      return;
    if (Lang.IsOpenCLCXX)
      openclcxx::unwrapKernelParameters(Generator);
    for (llvm::Function &F : *Generator.GetModule()) {
      if (F.hasAvailableExternallyLinkage())
        F.setLinkage(llvm::GlobalValue::InternalLinkage);
      if (F.isDeclaration() && isDeclaredByProgram(F))
        F.addFnAttr(ImportAttribute);
      if (F.getCallingConv() != llvm::CallingConv::SPIR_KERNEL)
        continue;
      // The host sets every argument.
      for (llvm::Argument &A : F.args())
        A.addAttr(llvm::Attribute::NoUndef);
      // Clang takes C++ for a version from before ragged work-groups.
      if (Lang.IsCXX && !Context.getLangOpts().OffloadUniformBlock)
        F.addFnAttr("uniform-work-group-size", "false");
    }
    if (Lang.IsCXX)
      restoreSPIRMangling(*Generator.GetModule());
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
  const Language &Lang;
  std::unique_ptr<llvm::Module> &Result;
};

} // namespace

std::unique_ptr<ASTConsumer>
createModuleEmitter(std::unique_ptr<CodeGenerator> Generator,
                    const SourceOptions &Options, Budget &Limits,
                    std::unique_ptr<llvm::Module> &Result) {
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(std::make_unique<Preparer>(Limits));
  if (Options.Lang->IsOpenCLCXX)
    Consumers.push_back(openclcxx::createSemanticsAdapter());
  if (Generator) {
    auto Last = std::make_unique<Finisher>(*Generator, *Options.Lang, Result);
    if (Options.IsWholeProgram)
      Consumers.push_back(std::make_unique<Postponer>(std::move(Generator)));
    else
      Consumers.push_back(std::move(Generator));
    Consumers.push_back(std::move(Last));
  }
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace oclc
