#include "Frontend/Sema/Hooks.h"

#include "Frontend/Budget.h"
#include "Frontend/Limits.h"
#include "Frontend/OpenCLCXX/OpenCLCXX.h"
#include "clang/Sema/Lookup.h"

using namespace clang;

/// Declares clangNAME, which is Clang's function, and begins the definition of
/// what Clang calls in its place.
#define HOOK(Result, Name, ...)                                                \
  Result clang##Name(__VA_ARGS__) asm("__real_" OCLC_SYMBOL_##Name);           \
  Result hook##Name(__VA_ARGS__) asm("__wrap_" OCLC_SYMBOL_##Name);            \
  Result hook##Name(__VA_ARGS__)

namespace oclc {

Hooks &Hooks::of(const Sema &S) {
  return static_cast<Hooks &>(*S.getExternalSource());
}

bool Hooks::LookupUnqualified(LookupResult &Result, Scope *) {
  return Builtins.lookUp(*Actions, Result);
}

/// No declaration is taken for that of a builtin.
HOOK(bool, LookupName, Sema &S, LookupResult &Result, Scope *From,
     bool MayCreateBuiltin, bool AsInC) {
  auto &Language = const_cast<LangOptions &>(S.getLangOpts());
  bool WasOn = Language.DeclareOpenCLBuiltins;
  Language.DeclareOpenCLBuiltins = WasOn && !Result.isForRedeclaration();
  bool Found = clangLookupName(S, Result, From, MayCreateBuiltin, AsInC);
  Language.DeclareOpenCLBuiltins = WasOn;
  return Found;
}

HOOK(ExprResult, Call, Sema &S, Scope *From, Expr *Callee, SourceLocation Open,
     MultiExprArg Arguments, SourceLocation Close, Expr *Configuration) {
  return clangCall(S, From,
                   Hooks::of(S).Builtins.completeCallee(S, Callee, Arguments),
                   Open, Arguments, Close, Configuration);
}

/// How many elements the ranges in \p Initializer set, at any depth.
static uint64_t elementsInRanges(const ASTContext &Context,
                                 const Expr &Initializer) {
  uint64_t Count = 0;
  if (const auto *List = dyn_cast<InitListExpr>(&Initializer))
    for (const Expr *Element : List->inits())
      Count = llvm::SaturatingAdd(Count, elementsInRanges(Context, *Element));
  const auto *Designated = dyn_cast<DesignatedInitExpr>(&Initializer);
  if (!Designated || Designated->isValueDependent())
    return Count;
  Count = elementsInRanges(Context, *Designated->getInit());
  auto ValueOf = [&](const Expr *Bound) {
    return Bound->EvaluateKnownConstInt(Context).getLimitedValue(INT64_MAX);
  };
  for (const DesignatedInitExpr::Designator &D : Designated->designators())
    if (D.isArrayRangeDesignator())
      Count = llvm::SaturatingMultiply<uint64_t>(
          std::max<uint64_t>(Count, 1),
          1 + ValueOf(Designated->getArrayRangeEnd(D)) -
              ValueOf(Designated->getArrayRangeStart(D)));
  return Count;
}

/// Clang is about to spell out each element of `[first ... last] = value`.
HOOK(ExprResult, Designator, Sema &S, Designation &Path, SourceLocation At,
     bool IsGNUSyntax, ExprResult Value) {
  ExprResult Result = clangDesignator(S, Path, At, IsGNUSyntax, Value);
  if (Result.isUsable())
    Hooks::of(S).Limits.check(elementsInRanges(S.Context, *Result.get()),
                              limits::RangeElements,
                              "elements in the range of an initialiser", At);
  return Result;
}

/// For OpenCL, Clang expects this of each variable, but gives none to those
/// behind a structured binding.
HOOK(VarDecl *, Variable, ASTContext &Context, DeclContext *Parent,
     SourceLocation Start, SourceLocation At, const IdentifierInfo *Name,
     QualType Type, TypeSourceInfo *Written, StorageClass Storage) {
  if (!Written && !Type.isNull())
    Written = Context.getTrivialTypeSourceInfo(Type, At);
  return clangVariable(Context, Parent, Start, At, Name, Type, Written,
                       Storage);
}

HOOK(ImplicitCastExpr *, Cast, const ASTContext &Context, QualType Type,
     CastKind Kind, Expr *Operand, const CXXCastPath *Bases,
     ExprValueKind Category, FPOptionsOverride Floats) {
  // Clang's code generator would take the 0 in `queue == 0` for a pointer.
  if (Kind == CK_NullToPointer && Type->isQueueT())
    Kind = CK_ZeroToOCLOpaqueType;
  if (Kind == CK_BooleanToSignedIntegral && openclcxx::isLanguageOf(Context))
    Kind = CK_IntegralCast;
  return clangCast(Context, Type, Kind, Operand, Bases, Category, Floats);
}

/// Null unless \p E is `&&` or `||`, whichever \p Opcode is, outside
/// parentheses.
static BinaryOperator *asChain(Expr *E, BinaryOperatorKind Opcode) {
  auto *Chain = dyn_cast<BinaryOperator>(E);
  return Chain && Chain->getOpcode() == Opcode ? Chain : nullptr;
}

/// Clang tries to fold each operand of `a && b && c ...`, and so visits a term
/// as often as it is deep. Beyond the first terms, a new one therefore goes
/// into the right operand of \p Chain while that is the shallower.
static bool hasRoomOnTheRight(BinaryOperator &Chain, bool IsWhole) {
  auto Depth = [&](Expr *E, Expr *(BinaryOperator::*Side)() const) {
    int Count = 0;
    for (; auto *Inner = asChain(E, Chain.getOpcode()); ++Count)
      E = (Inner->*Side)();
    return Count;
  };
  constexpr int FirstTerms = 32;
  return Depth(Chain.getRHS(), &BinaryOperator::getRHS) <
         Depth(Chain.getLHS(), &BinaryOperator::getLHS) -
             (IsWhole ? FirstTerms : 0);
}

HOOK(BinaryOperator *, Binary, const ASTContext &Context, Expr *Left,
     Expr *Right, BinaryOperatorKind Opcode, QualType Type,
     ExprValueKind Category, ExprObjectKind Object, SourceLocation At,
     FPOptionsOverride Floats) {
  auto Create = [&](Expr *First, Expr *Second, SourceLocation Between) {
    return clangBinary(Context, First, Second, Opcode, Type, Category, Object,
                       Between, Floats);
  };
  SmallVector<BinaryOperator *> Around;
  if (BinaryOperator::isLogicalOp(Opcode) && Type->isIntegerType())
    while (BinaryOperator *Chain = asChain(Left, Opcode)) {
      if (!hasRoomOnTheRight(*Chain, /*IsWhole=*/Around.empty()))
        break;
      Around.push_back(Chain);
      Left = Chain->getRHS();
    }
  BinaryOperator *Result = Create(Left, Right, At);
  for (BinaryOperator *Chain : llvm::reverse(Around))
    Result = Create(Chain->getLHS(), Result, Chain->getOperatorLoc());
  if (Result->isComparisonOp() || Result->isLogicalOp())
    if (BinaryOperator *Bit = openclcxx::truthAsOne(Context, Result))
      return Bit;
  return Result;
}

HOOK(UnaryOperator *, Unary, const ASTContext &Context, Expr *Operand,
     UnaryOperatorKind Opcode, QualType Type, ExprValueKind Category,
     ExprObjectKind Object, SourceLocation At, bool MayOverflow,
     FPOptionsOverride Floats) {
  auto Create = [&](UnaryOperatorKind Kind, Expr *Of) {
    return clangUnary(Context, Of, Kind, Type, Category, Object, At,
                      MayOverflow, Floats);
  };
  UnaryOperator *Result = Create(Opcode, Operand);
  if (Opcode == UO_LNot)
    if (BinaryOperator *Bit = openclcxx::truthAsOne(Context, Result))
      return Create(UO_Plus, Bit);
  return Result;
}

} // namespace oclc
