#include "Frontend/Sema/BuiltinOverloads.h"

#include "Frontend/Sema/LateBuiltins.h"
#include "clang/Basic/Builtins.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Overload.h"

using namespace clang;

namespace oclc {
namespace {

/// A name before an argument list, and what lookup has found for it.
struct CalledName {
  DeclarationNameInfo Name;
  NestedNameSpecifierLoc Qualifier;
  bool NeedsADL = false;
  bool FoundBuiltin = false;
  /// The program's functions.
  UnresolvedSet<4> Own;

  void add(NamedDecl *Found) {
    const NamedDecl *Target = Found->getUnderlyingDecl();
    if (isa<FunctionDecl>(Target) && Target->isImplicit())
      FoundBuiltin = true;
    else
      Own.addDecl(Found);
  }

  /// Whether the lookup has come as far as the global scope.
  bool isGlobal() const {
    auto IsGlobal = [](const NamedDecl *D) {
      return D->getDeclContext()->getRedeclContext()->isTranslationUnit();
    };
    return FoundBuiltin || llvm::any_of(Own, [&](const NamedDecl *D) {
             return IsGlobal(D) || IsGlobal(D->getUnderlyingDecl());
           });
  }
};

} // namespace

static std::optional<CalledName> calledName(Expr &Callee) {
  if (auto *Single = dyn_cast<DeclRefExpr>(&Callee);
      Single && isa<FunctionDecl>(Single->getDecl()) &&
      !Single->hasExplicitTemplateArgs()) {
    CalledName Called{Single->getNameInfo(), Single->getQualifierLoc()};
    Called.add(Single->getFoundDecl());
    return Called;
  }
  auto *Several = dyn_cast<UnresolvedLookupExpr>(&Callee);
  if (!Several || Several->hasExplicitTemplateArgs())
    return std::nullopt;
  CalledName Called{Several->getNameInfo(), Several->getQualifierLoc(),
                    Several->requiresADL()};
  for (NamedDecl *Found : Several->decls())
    Called.add(Found);
  return Called;
}

BuiltinOverloads::Overloads
BuiltinOverloads::overloadsOf(Sema &S, const DeclarationNameInfo &Name) {
  const IdentifierInfo *Word = Name.getName().getAsIdentifierInfo();
  if (!Word || Word->getName().starts_with("__"))
    return {};
  // read_pipe and its like are not in the table, and Clang declares them
  // itself.
  if (unsigned ID = Word->getBuiltinID();
      ID && !S.Context.BuiltinInfo.isPredefinedLibFunction(ID))
    return {};
  if (auto Known = Declared.find(Word); Known != Declared.end())
    return Known->second;
  if (mayBeLateBuiltin(Word->getName()))
    return Declared[Word] = declareLateBuiltins(S, Name);

  auto &Language = const_cast<LangOptions &>(S.getLangOpts());
  bool WasOn = Language.DeclareOpenCLBuiltins;
  unsigned Version = Language.OpenCLVersion;
  Language.DeclareOpenCLBuiltins = true;
  // Clang keeps this part of cl_khr_subgroups from older versions.
  if (Word->isStr("get_enqueued_num_sub_groups"))
    Language.OpenCLVersion = std::max(Version, 200U);
  LookupResult Found(S, Name, Sema::LookupOrdinaryName);
  S.LookupBuiltin(Found);
  Language.DeclareOpenCLBuiltins = WasOn;
  Language.OpenCLVersion = Version;

  std::vector<FunctionDecl *> &All = Declared[Word];
  for (NamedDecl *D : Found)
    if (auto *F = dyn_cast<FunctionDecl>(D))
      All.push_back(F);
  return All;
}

bool BuiltinOverloads::lookUp(Sema &S, LookupResult &Result) {
  if (Result.getLookupKind() != Sema::LookupOrdinaryName ||
      Result.isForRedeclaration())
    return false;
  // In C++ only Clang's own lookup can find a builtin by a qualified name.
  bool IsCXX = S.getLangOpts().CPlusPlus;
  const IdentifierInfo *Word = Result.getLookupName().getAsIdentifierInfo();
  if (IsCXX && !(Word && mayBeLateBuiltin(Word->getName())))
    return false;
  Overloads All = overloadsOf(S, Result.getLookupNameInfo());
  for (FunctionDecl *Overload : IsCXX ? All : All.take_front())
    Result.addDecl(Overload);
  Result.resolveKind();
  return !All.empty();
}

/// No other overload can be as good, so Clang need not rank them.
static FunctionDecl *exactMatch(ArrayRef<FunctionDecl *> Overloads,
                                ArrayRef<Expr *> Arguments) {
  for (FunctionDecl *F : Overloads)
    if (llvm::equal(F->parameters(), Arguments,
                    [](const ParmVarDecl *Parameter, const Expr *Argument) {
                      return ASTContext::hasSameUnqualifiedType(
                          Parameter->getType(), Argument->getType());
                    }))
      return F;
  return nullptr;
}

static bool dropsFraction(const FunctionDecl &F, ArrayRef<Expr *> Arguments) {
  return any_of(zip(F.parameters(), Arguments), [](auto Pair) {
    return std::get<0>(Pair)->getType()->hasIntegerRepresentation() &&
           std::get<1>(Pair)->getType()->hasFloatingRepresentation();
  });
}

/// Whether the builtins only make a call ambiguous that a function of the
/// program can serve, as with `clamp(x, 0, 1)` and one for floats.
static bool prefersOwn(Sema &S, UnresolvedLookupExpr &Callee,
                       ArrayRef<Expr *> Arguments) {
  if (any_of(Arguments, [](const Expr *Argument) {
        return Argument->isTypeDependent() || Argument->hasPlaceholderType();
      }))
    return false;
  OverloadCandidateSet Candidates(Callee.getNameLoc(),
                                  OverloadCandidateSet::CSK_Normal);
  S.AddOverloadedCallCandidates(&Callee, Arguments, Candidates);
  OverloadCandidateSet::iterator Best;
  return Candidates.BestViableFunction(S, Callee.getNameLoc(), Best) ==
             OR_Ambiguous &&
         llvm::any_of(Candidates, [&](const OverloadCandidate &Tied) {
           return Tied.Best && !Tied.Function->isImplicit() &&
                  !dropsFraction(*Tied.Function, Arguments);
         });
}

Expr *BuiltinOverloads::completeCallee(Sema &S, Expr *Callee,
                                       ArrayRef<Expr *> Arguments) {
  std::optional<CalledName> Called = calledName(*Callee->IgnoreParens());
  if (!Called || !Called->isGlobal())
    return Callee;
  // In C++ Clang has found all builtins, unless the language hides them.
  if (S.getLangOpts().CPlusPlus &&
      (Called->Own.empty() || !S.getLangOpts().DeclareOpenCLBuiltins))
    return Callee;
  Overloads Builtins = overloadsOf(S, Called->Name);
  if (Builtins.empty())
    return Callee;
  if (Called->Own.empty())
    if (FunctionDecl *Only = Builtins.size() == 1
                                 ? Builtins.front()
                                 : exactMatch(Builtins, Arguments))
      return S.BuildDeclRefExpr(Only, Only->getType(), VK_PRValue,
                                Called->Name);

  UnresolvedSet<64> All;
  All.append(Called->Own.begin(), Called->Own.end());
  for (FunctionDecl *Builtin : Builtins) {
    auto Twin = llvm::find_if(Called->Own, [&](NamedDecl *D) {
      auto *F = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
      return F && !S.IsOverload(F, Builtin, /*UseMemberUsingDeclRules=*/false);
    });
    // The notes on candidates point there.
    Builtin->setLocation(Called->Name.getLoc());
    if (Twin == Called->Own.end())
      All.addDecl(Builtin);
    else
      Replaced[(*Twin)->getUnderlyingDecl()->getAsFunction()->getFirstDecl()] =
          Builtin;
  }
  auto NameOf = [&](const UnresolvedSetImpl &Set) {
    return UnresolvedLookupExpr::Create(
        S.Context, /*NamingClass=*/nullptr, Called->Qualifier, Called->Name,
        Called->NeedsADL, Set.begin(), Set.end(), /*KnownDependent=*/false,
        /*KnownInstantiationDependent=*/false);
  };
  UnresolvedLookupExpr *Merged = NameOf(All);
  return !Called->Own.empty() && prefersOwn(S, *Merged, Arguments)
             ? NameOf(Called->Own)
             : Merged;
}

} // namespace oclc
