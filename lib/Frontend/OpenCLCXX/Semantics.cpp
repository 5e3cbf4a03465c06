// Code that Clang accepts, but to which OpenCL C++ gives another meaning, is
// changed or refused. Mainly, true is 1 in a vector too, where OpenCL C has -1:
//
//   a < b   =>   (a < b) & 1
//
// In a template this happens again when it is instantiated, and does no harm.

#include "Frontend/OpenCLCXX/OpenCLCXX.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace oclc::openclcxx {

bool isLanguageOf(const ASTContext &Context) {
  auto Macro = Context.Idents.find("__OCLC_OPENCL_CXX__");
  return Macro != Context.Idents.end() && Macro->second->hasMacroDefinition();
}

BinaryOperator *truthAsOne(const ASTContext &Context, Expr *Truth) {
  QualType Type = Truth->getType();
  if (!Type->isExtVectorType() || Type->isExtVectorBoolType() ||
      !isLanguageOf(Context))
    return nullptr;
  SourceLocation At = Truth->getExprLoc();
  auto Convert = [&](Expr *Value, QualType To, CastKind Kind) {
    return ImplicitCastExpr::Create(Context, To, Kind, Value, nullptr,
                                    VK_PRValue, FPOptionsOverride());
  };
  Expr *One = new (Context)
      CharacterLiteral(1, CharacterLiteralKind::Ascii, Context.CharTy, At);
  One = Convert(One, Type->castAs<VectorType>()->getElementType(),
                CK_IntegralCast);
  // Without them, Clang would warn of the precedence in a template.
  Truth = new (Context) ParenExpr(At, At, Truth);
  return BinaryOperator::Create(
      Context, Truth, Convert(One, Type, CK_VectorSplat), BO_And, Type,
      VK_PRValue, OK_Ordinary, At, FPOptionsOverride());
}

namespace {

class SemanticsAdapter : public ASTConsumer {
public:
  void Initialize(ASTContext &Given) override { Context = &Given; }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      adapt(*D);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *F) override { adapt(*F); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *V) override { adapt(*V); }

private:
  template <unsigned N>
  void refuse(SourceLocation At, const char (&Message)[N]) {
    DiagnosticsEngine &Diagnostics = Context->getDiagnostics();
    Diagnostics.Report(
        At, Diagnostics.getCustomDiagID(DiagnosticsEngine::Error, Message));
  }
  void checkParameters(const FunctionDecl &Kernel);
  void adaptVariable(VarDecl &Variable);
  void adaptNode(Stmt &S);
  void adaptTree(Stmt *Root);
  void adapt(Decl &D);

  ASTContext *Context = nullptr;
};

} // namespace

void SemanticsAdapter::checkParameters(const FunctionDecl &Kernel) {
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    QualType Argument = argumentTypeOf(*Parameter);
    if (!Argument.isNull() && Argument->isPointerType() &&
        Argument->getPointeeType().getAddressSpace() == LangAS::opencl_private)
      refuse(Parameter->getLocation(),
             "a kernel's parameter cannot point to private memory");
  }
}

void SemanticsAdapter::adaptVariable(VarDecl &Variable) {
  QualType Type = Context->getBaseElementType(Variable.getType());
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return;
  // Clang never constructs or destroys an object in local memory.
  if (Type.getAddressSpace() == LangAS::opencl_local &&
      !(Class->hasTrivialDefaultConstructor() && Class->hasTrivialDestructor()))
    refuse(Variable.getLocation(),
           "constructors and destructors of local variables are left out of "
           "oclc's OpenCL C++");
  // A sampler cannot be assigned. Only as a constant are its modes folded.
  if (Variable.hasGlobalStorage() &&
      Class->getQualifiedNameAsString() == "cl::sampler")
    Variable.setType(Variable.getType().withConst());
}

void SemanticsAdapter::adaptNode(Stmt &S) {
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&S)) {
    if (Choice->getCond()->getType()->isExtVectorType())
      refuse(Choice->getQuestionLoc(), "the condition of '?:' cannot be a "
                                       "vector in OpenCL C++; use cl::select");
  } else if (auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (Decl *D : Declarations->decls())
      if (auto *Variable = dyn_cast<VarDecl>(D))
        adaptVariable(*Variable);
  }
}

void SemanticsAdapter::adaptTree(Stmt *Root) {
  for (SmallVector<Stmt *> Pending = {Root}; !Pending.empty();) {
    Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    adaptNode(*S);
    if (auto *Argument = dyn_cast<CXXDefaultArgExpr>(S))
      Pending.push_back(Argument->getExpr());
    else if (auto *Member = dyn_cast<CXXDefaultInitExpr>(S))
      Pending.push_back(Member->getExpr());
    llvm::append_range(Pending, S->children());
  }
}

void SemanticsAdapter::adapt(Decl &D) {
  if (D.isTemplated() || D.isInvalidDecl())
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
    for (Decl *Inner : cast<DeclContext>(D).decls())
      adapt(*Inner);
  } else if (auto *Variable = dyn_cast<VarDecl>(&D)) {
    adaptVariable(*Variable);
    adaptTree(Variable->getInit());
  } else if (auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
    for (FieldDecl *Field : Class->fields())
      adaptTree(Field->getInClassInitializer());
  } else if (auto *F = dyn_cast<FunctionDecl>(&D);
             F && F->doesThisDeclarationHaveABody()) {
    if (F->hasAttr<DeviceKernelAttr>())
      checkParameters(*F);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        adaptTree(Initializer->getInit());
    adaptTree(F->getBody());
  }
}

std::unique_ptr<ASTConsumer> createSemanticsAdapter() {
  return std::make_unique<SemanticsAdapter>();
}

} // namespace oclc::openclcxx
