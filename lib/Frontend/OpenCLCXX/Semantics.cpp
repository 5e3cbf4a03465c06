// Code that Clang accepts, but to which OpenCL C++ gives another meaning, is
// changed or refused. Mainly, true is 1 in a vector too, where OpenCL C has -1:
//
//   a < b   =>   (a < b) & 1
//
// Templates share subexpressions, so this may happen twice, and does no harm.

#include "Frontend/OpenCLCXX/OpenCLCXX.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace oclc::openclcxx {

static bool isVectorOfTruth(const Stmt &S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return (Binary->isComparisonOp() || Binary->isLogicalOp()) &&
           Binary->getType()->isExtVectorType();
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Unary && Unary->getOpcode() == UO_LNot &&
         Unary->getType()->isExtVectorType();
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
  Expr *lowestBit(Expr *Vector);
  void checkParameters(const FunctionDecl &Kernel);
  void adaptVariable(VarDecl &Variable);
  void adaptNode(Stmt &S);
  void adaptTree(Stmt *&Root);
  void adapt(Decl &D);

  ASTContext *Context = nullptr;
};

} // namespace

Expr *SemanticsAdapter::lowestBit(Expr *Vector) {
  QualType Type = Vector->getType();
  SourceLocation At = Vector->getExprLoc();
  auto Convert = [&](Expr *Value, QualType To, CastKind Kind) {
    return ImplicitCastExpr::Create(*Context, To, Kind, Value, nullptr,
                                    VK_PRValue, FPOptionsOverride());
  };
  Expr *One = new (*Context)
      CharacterLiteral(1, CharacterLiteralKind::Ascii, Context->CharTy, At);
  One = Convert(One, Type->castAs<VectorType>()->getElementType(),
                CK_IntegralCast);
  return BinaryOperator::Create(
      *Context, Vector, Convert(One, Type, CK_VectorSplat), BO_And, Type,
      VK_PRValue, OK_Ordinary, At, FPOptionsOverride());
}

/// Clang's own check is off, as it would refuse the pointer classes.
void SemanticsAdapter::checkParameters(const FunctionDecl &Kernel) {
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    const CXXRecordDecl *Class = Parameter->getType()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !Class->canPassInRegisters())
      refuse(Parameter->getLocation(),
             "a kernel's parameter must be trivially copyable");
    QualType Argument = argumentTypeOf(*Parameter);
    if (!Argument.isNull() && Argument->isPointerType() &&
        Argument->getPointeeType().getAddressSpace() == LangAS::opencl_private)
      refuse(Parameter->getLocation(),
             "a kernel's parameter cannot point to private memory");
  }
}

void SemanticsAdapter::adaptVariable(VarDecl &Variable) {
  // Clang has evaluated a constant initialiser as it stood.
  if (EvaluatedStmt *Cached = Variable.getEvaluatedStmt())
    Cached->WasEvaluated = false;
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
  if (auto *Cast = dyn_cast<CastExpr>(&S)) {
    if (Cast->getCastKind() == CK_BooleanToSignedIntegral)
      Cast->setCastKind(CK_IntegralCast);
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&S)) {
    if (Choice->getCond()->getType()->isExtVectorType())
      refuse(Choice->getQuestionLoc(), "the condition of '?:' cannot be a "
                                       "vector in OpenCL C++; use cl::select");
  } else if (auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (Decl *D : Declarations->decls())
      if (auto *Variable = dyn_cast<VarDecl>(D))
        adaptVariable(*Variable);
  }
}

void SemanticsAdapter::adaptTree(Stmt *&Root) {
  SmallVector<Stmt *> Pending;
  auto Enter = [&](Stmt *&S) {
    if (!S)
      return;
    Pending.push_back(S);
    if (isVectorOfTruth(*S))
      S = lowestBit(cast<Expr>(S));
  };
  for (Enter(Root); !Pending.empty();) {
    Stmt *S = Pending.pop_back_val();
    adaptNode(*S);
    if (auto *Argument = dyn_cast<CXXDefaultArgExpr>(S))
      Pending.push_back(Argument->getExpr());
    else if (auto *Member = dyn_cast<CXXDefaultInitExpr>(S))
      Pending.push_back(Member->getExpr());
    for (Stmt *&Child : S->children())
      Enter(Child);
  }
}

void SemanticsAdapter::adapt(Decl &D) {
  if (D.isTemplated() || D.isInvalidDecl())
    return;
  // Only a variable can take the type of a comparison at the root of its tree.
  auto Below = [&](Stmt *Root) { adaptTree(Root); };
  if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
    for (Decl *Inner : cast<DeclContext>(D).decls())
      adapt(*Inner);
  } else if (auto *Variable = dyn_cast<VarDecl>(&D)) {
    adaptVariable(*Variable);
    if (Variable->hasInit())
      adaptTree(*Variable->getInitAddress());
  } else if (auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
    for (FieldDecl *Field : Class->fields())
      Below(Field->getInClassInitializer());
  } else if (auto *F = dyn_cast<FunctionDecl>(&D);
             F && F->doesThisDeclarationHaveABody()) {
    if (F->hasAttr<DeviceKernelAttr>())
      checkParameters(*F);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        Below(Initializer->getInit());
    Below(F->getBody());
  }
}

std::unique_ptr<ASTConsumer> createSemanticsAdapter() {
  return std::make_unique<SemanticsAdapter>();
}

} // namespace oclc::openclcxx
