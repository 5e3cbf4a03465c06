#include "Frontend/Budget.h"

#include "Frontend/Limits.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/ScopeExit.h"

#include <sys/time.h>

using namespace clang;

namespace oclc {

class Budget::Watcher : public PPCallbacks {
public:
  explicit Watcher(Budget &Owner) : Owner(Owner) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile)
      Owner.charge(Owner.Inclusions, 1,
                   Owner.PP->getSourceManager().getIncludeLoc(File));
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *Arguments) override {
    const MacroInfo &Macro = *Definition.getMacroInfo();
    uint64_t Size = 1 + Macro.getNumTokens();
    Owner.charge(Owner.ExpandedTokens, Size, Name.getLocation());
    if (Arguments && Macro.getNumParams())
      chargeArguments(Macro, const_cast<MacroArgs &>(*Arguments),
                      Name.getLocation());
  }

private:
  /// Clang expands nested arguments from the inside out with no callback in
  /// between, and each level may multiply their size. So they are expanded
  /// here, where the size can be checked first. Clang keeps the result.
  void chargeArguments(const MacroInfo &Macro, MacroArgs &Arguments,
                       SourceLocation At) {
    ArrayRef<Token> Body = Macro.tokens();
    for (size_t I = 0; I < Body.size(); ++I) {
      const IdentifierInfo *Name = Body[I].getIdentifierInfo();
      int Index = Name ? Macro.getParameterNum(Name) : -1;
      if (Index < 0)
        continue;
      const Token *Written = Arguments.getUnexpArgument(Index);
      Owner.charge(Owner.ExpandedTokens, MacroArgs::getArgLength(Written), At);
      bool IsVerbatim =
          (I > 0 && Body[I - 1].isOneOf(tok::hash, tok::hashhash)) ||
          (I + 1 < Body.size() && Body[I + 1].is(tok::hashhash));
      if (IsVerbatim || !Arguments.ArgNeedsPreexpansion(Written, *Owner.PP))
        continue;
      ArrayRef<Token> Expanded = Arguments.getPreExpArgument(Index, *Owner.PP);
      Owner.check(Expanded.size(), limits::ArgumentTokens,
                  "tokens in a macro argument", At);
      Owner.charge(Owner.ExpandedTokens, Expanded.size(), At);
      for (const Token &T : Expanded)
        if (!T.isAnnotation())
          Owner.check(T.getLength(), limits::TokenLength,
                      "bytes in one token of a macro argument", At);
    }
  }

  Budget &Owner;
};

/// Sets when SIGPROF comes, and gives what was left until then. Zero is
/// never.
static timeval exchangeTimeLeft(timeval New) {
  itimerval Timer = {.it_value = New}, Old;
  setitimer(ITIMER_PROF, &Timer, &Old);
  return Old.it_value;
}

bool Budget::run(llvm::function_ref<void()> Work) {
  Tokens = {limits::Tokens, "tokens after preprocessing"};
  ExpandedTokens = {limits::ExpandedTokens, "tokens in macro expansions"};
  Inclusions = {limits::Inclusions, "included files"};
  Specializations = {limits::TemplateSpecializations,
                     "template specializations"};
  exchangeTimeLeft({.tv_sec = limits::BaseSeconds});
  llvm::scope_exit StopTimer([] { exchangeTimeLeft({}); });
  if (setjmp(Escape))
    return false;
  Work();
  return true;
}

void Budget::watch(Preprocessor &Source) {
  PP = &Source;
  PP->addPPCallbacks(std::make_unique<Watcher>(*this));
  PP->setTokenWatcher([this](const Token &T) {
    charge(Tokens, 1, T.getLocation());
    if (Tokens.Used % limits::TokensPerSecond == 0) {
      timeval Left = exchangeTimeLeft({});
      exchangeTimeLeft({Left.tv_sec + 1, Left.tv_usec});
    }
  });
}

void Budget::countSpecialization(SourceLocation At) {
  charge(Specializations, 1, At);
}

void Budget::charge(Counter &C, uint64_t Amount, SourceLocation At) {
  check(C.Used += Amount, C.Limit, C.Unit, At);
}

void Budget::check(uint64_t Used, uint64_t Limit, const char *Unit,
                   SourceLocation At) {
  if (Used <= Limit)
    return;
  DiagnosticsEngine &Diagnostics = PP->getDiagnostics();
  // The client hears of it directly, as the engine may be silenced for now.
  DiagnosticsEngine Direct(Diagnostics.getDiagnosticIDs(),
                           Diagnostics.getDiagnosticOptions(),
                           Diagnostics.getClient(), /*ShouldOwnClient=*/false);
  Direct.setSourceManager(&PP->getSourceManager());
  Direct.Report(
      PP->getSourceManager().getExpansionLoc(At),
      Direct.getCustomDiagID(DiagnosticsEngine::Fatal,
                             "the program exceeds the limit of %0 %1"))
      << Limit << Unit;
  std::longjmp(Escape, 1);
}

} // namespace oclc
