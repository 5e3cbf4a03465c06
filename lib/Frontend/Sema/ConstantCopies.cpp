#include "Frontend/Sema/ConstantCopies.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace oclc {

/// Whether the class itself declares a public and trivial member of this kind.
template <class Predicate>
static bool declaresTrivial(const CXXRecordDecl &Class, Predicate IsOfKind) {
  return llvm::any_of(Class.methods(), [&](const CXXMethodDecl *Member) {
    return IsOfKind(*Member) && Member->isTrivial() && !Member->isDeleted() &&
           Member->getAccess() == AS_public;
  });
}

static bool isCopyConstructor(const CXXMethodDecl &Member) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Member);
  return Constructor && Constructor->isCopyConstructor();
}

/// Only lookup sees \p Member, so the properties of its class stay the same.
static void publish(CXXMethodDecl &Member, QualType Source) {
  ASTContext &Context = Member.getASTContext();
  SourceLocation At = Member.getLocation();
  ParmVarDecl *Parameter = ParmVarDecl::Create(
      Context, &Member, At, At, /*Id=*/nullptr, Source,
      Context.getTrivialTypeSourceInfo(Source, At), SC_None, nullptr);
  Member.setParams(Parameter);
  Member.setImplicit();
  Member.setAccess(AS_public);
  Member.setDefaulted();
  Member.setTrivial(true);
  // Clang copies the bytes and never looks at it, but would want to make one.
  Member.setBody(CompoundStmt::Create(Context, {}, {}, At, At));
  Member.getParent()->makeDeclVisibleInContext(&Member);
}

void declareConstantCopies(CXXRecordDecl &Class) {
  if (Class.isDependentContext() || Class.isInvalidDecl() || Class.isLambda() ||
      Class.isEmpty() || !Class.isTriviallyCopyable())
    return;
  ASTContext &Context = Class.getASTContext();
  SourceLocation At = Class.getLocation();
  CanQualType Type = Context.getCanonicalTagType(&Class);
  QualType Source = Context.getLValueReferenceType(
      Context.getAddrSpaceQualType(Type, LangAS::opencl_constant)
          .withConst()
          .withVolatile());
  LangAS Own = Context.getDefaultOpenCLPointeeAddrSpace();
  FunctionProtoType::ExtProtoInfo Details(Context.getDefaultCallingConvention(
      /*IsVariadic=*/false, /*IsCXXMethod=*/true));
  Details.TypeQuals.addAddressSpace(Own);
  Details.ExceptionSpec.Type = EST_BasicNoexcept;

  if (Class.hasSimpleCopyConstructor() ||
      declaresTrivial(Class, isCopyConstructor))
    publish(*CXXConstructorDecl::Create(
                Context, &Class, At,
                {Context.DeclarationNames.getCXXConstructorName(Type), At},
                Context.getFunctionType(Context.VoidTy, Source, Details),
                /*TInfo=*/nullptr, ExplicitSpecifier(), /*UsesFPIntrin=*/false,
                /*isInline=*/true, /*isImplicitlyDeclared=*/true,
                ConstexprSpecKind::Unspecified),
            Source);
  QualType Self =
      Context.getLValueReferenceType(Context.getAddrSpaceQualType(Type, Own));
  if (Class.hasSimpleCopyAssignment() ||
      declaresTrivial(Class,
                      std::mem_fn(&CXXMethodDecl::isCopyAssignmentOperator)))
    publish(*CXXMethodDecl::Create(
                Context, &Class, At,
                {Context.DeclarationNames.getCXXOperatorName(OO_Equal), At},
                Context.getFunctionType(Self, Source, Details),
                /*TInfo=*/nullptr, SC_None, /*UsesFPIntrin=*/false,
                /*isInline=*/true, ConstexprSpecKind::Unspecified, At),
            Source);
}

} // namespace oclc
