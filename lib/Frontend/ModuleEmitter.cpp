// Clang's code generator without Clang's back end, and with `inline` as OpenCL
// drivers understand it: the definition is there for callers in the same file,
// where C99 would need another one elsewhere, and for other files that have
// none.

#include "Frontend/ModuleEmitter.h"

#include "Frontend/Budget.h"
#include "Frontend/Limits.h"
#include "Frontend/OpenCLCXX/OpenCLCXX.h"
#include "Frontend/RecordTypes.h"
#include "Frontend/SPIRMangling.h"
#include "Frontend/Sema/BuiltinOverloads.h"
#include "Frontend/Sema/ConstantCopies.h"
#include "Frontend/SourceCompiler.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/GlobalDecl.h"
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
  Preparer(Budget &Limits, bool IsWholeProgram)
      : Limits(Limits), IsWholeProgram(IsWholeProgram) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      prepare(*D);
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
        Class && Class->hasDefinition()) {
      for (const CXXBaseSpecifier &Base : Class->bases())
        Add(Base.getType());
      declareConstantCopies(*Class);
    }
    Members[Record] = Count;
    Limits.check(Count, limits::Members, "members in a struct and those in it",
                 Record->getLocation());
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

private:
  template <unsigned N>
  static void refuse(const Decl &At, const char (&Message)[N]) {
    DiagnosticsEngine &Diagnostics = At.getASTContext().getDiagnostics();
    Diagnostics.Report(
        At.getLocation(),
        Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, Message));
  }

  static void prepareKernel(FunctionDecl &Kernel) {
    // Clang would give the label to both the kernel's stub and its body.
    if (Kernel.hasAttr<AsmLabelAttr>())
      refuse(Kernel, "a kernel cannot have an asm label");
    // Clang's own check is off. It refuses a class with a constructor, and a
    // pointer to a template that is not instantiated yet.
    for (const ParmVarDecl *Parameter : Kernel.parameters())
      if (const auto *Class = Parameter->getType()->getAsCXXRecordDecl();
          Class && Class->hasDefinition() && !Class->canPassInRegisters())
        refuse(*Parameter, "a kernel's parameter must be trivially copyable");
    // Clang would emit no body.
    if (Kernel.isInlineSpecified())
      Kernel.setInlineSpecified(false);
  }

  void prepareInline(FunctionDecl &F) const {
    // Clang would emit no body.
    if (!F.getLangOpts().CPlusPlus)
      F.dropAttr<NoInlineAttr>();
    if (!IsWholeProgram && F.doesThisDeclarationHaveABody() &&
        !F.isTemplated() && !F.isTemplateInstantiation() &&
        !F.getASTContext().getSourceManager().isInSystemHeader(F.getLocation()))
      F.addAttr(UsedAttr::CreateImplicit(F.getASTContext()));
  }

  void prepare(Decl &D) const {
    if (isa<NamespaceDecl, LinkageSpecDecl>(D))
      for (Decl *Inner : cast<DeclContext>(D).decls())
        prepare(*Inner);
    auto *F = dyn_cast<FunctionDecl>(&D);
    if (F && F->hasAttr<DeviceKernelAttr>())
      prepareKernel(*F);
    else if (F && F->isInlined() && F->isExternallyVisible())
      prepareInline(*F);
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
  bool IsWholeProgram;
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
  Finisher(CodeGenerator &Generator, const SourceOptions &Options,
           const BuiltinOverloads &Builtins,
           std::unique_ptr<llvm::Module> &Result)
      : Generator(Generator), Lang(*Options.Lang),
        IsWholeProgram(Options.IsWholeProgram), Builtins(Builtins),
        Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!Generator.GetModule())
      return;
    if (Lang.IsOpenCLCXX)
      openclcxx::unwrapKernelParameters(Generator);
    recordArgumentTypes(Generator);
    for (llvm::Function &F : *Generator.GetModule()) {
      if (F.isDeclaration()) {
        if (isImport(F))
          F.addFnAttr(ImportAttribute);
        continue;
      }
      if (!IsWholeProgram &&
          (F.hasAvailableExternallyLinkage() || F.hasLinkOnceLinkage()))
        F.addFnAttr(InlineAttribute, F.getName());
      if (F.hasAvailableExternallyLinkage())
        F.setLinkage(llvm::GlobalValue::InternalLinkage);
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
  /// Builtins are declared implicitly or in an embedded header. A program may
  /// repeat that, and its calls then go to the builtin.
  bool isImport(llvm::Function &F) {
    const auto *Declared = dyn_cast_or_null<FunctionDecl>(
        Generator.GetDeclForMangledName(F.getName()));
    if (!Declared)
      return false;
    const FunctionDecl &D = *Declared->getCanonicalDecl();
    if (D.isImplicit() ||
        D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation()))
      return false;
    const FunctionDecl *Builtin = Builtins.replacedBy(D);
    if (!Builtin ||
        !ASTContext::hasSameType(Builtin->getReturnType(), D.getReturnType()))
      return true;
    // Without `overloadable` the symbol differs, and another file may have it.
    if (Generator.GetMangledName(Builtin) == F.getName())
      return false;
    if (IsWholeProgram)
      F.replaceAllUsesWith(
          Generator.GetAddrOfGlobal(Builtin, /*isForDefinition=*/false));
    return true;
  }

  CodeGenerator &Generator;
  const Language &Lang;
  bool IsWholeProgram;
  const BuiltinOverloads &Builtins;
  std::unique_ptr<llvm::Module> &Result;
};

} // namespace

std::unique_ptr<ASTConsumer>
createModuleEmitter(std::unique_ptr<CodeGenerator> Generator,
                    const SourceOptions &Options, Budget &Limits,
                    const BuiltinOverloads &Builtins,
                    std::unique_ptr<llvm::Module> &Result) {
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(
      std::make_unique<Preparer>(Limits, Options.IsWholeProgram));
  if (Options.Lang->IsOpenCLCXX)
    Consumers.push_back(openclcxx::createSemanticsAdapter());
  if (Generator) {
    auto Last =
        std::make_unique<Finisher>(*Generator, Options, Builtins, Result);
    if (Options.IsWholeProgram)
      Consumers.push_back(std::make_unique<Postponer>(std::move(Generator)));
    else
      Consumers.push_back(std::move(Generator));
    Consumers.push_back(std::move(Last));
  }
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace oclc
