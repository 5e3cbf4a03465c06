// The whole file is preprocessed first. Then the library is parsed, wherever it
// was included, and last the program. Only the library sees the builtins of
// OpenCL C, whose names and results differ from those in namespace cl.

#include "Frontend/OpenCLCXX/OpenCLCXX.h"

#include "Frontend/OpenCLCXX/Tokens.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"

using namespace clang;

namespace oclc::openclcxx {

static Tokens preprocess(Preprocessor &PP) {
  // This keeps the main file's lexer, to give the parser its end of file.
  PP.enableIncrementalProcessing(true);
  Tokens File;
  PP.LexTokensUntilEOF(&File);
  PP.enableIncrementalProcessing(false);
  return File;
}

static void hideOpenCLC(Sema &Actions) {
  const_cast<LangOptions &>(Actions.getLangOpts()).DeclareOpenCLBuiltins =
      false;
  // These would be ambiguous with cl::atomic_int and its relatives.
  TranslationUnitDecl &Unit = *Actions.Context.getTranslationUnitDecl();
  for (Decl *D : llvm::to_vector(Unit.decls()))
    if (auto *Name = dyn_cast<TypedefDecl>(D);
        Name && Name->isImplicit() && Name->getName().starts_with("atomic_")) {
      Actions.TUScope->RemoveDecl(Name);
      Actions.IdResolver.RemoveDecl(Name);
      Unit.removeDecl(Name);
    }
}

void parse(Sema &Actions) {
  Preprocessor &PP = Actions.getPreprocessor();
  // The parser comes first, since it brings the handlers of most pragmas.
  Parser Syntax(PP, Actions, /*SkipFunctionBodies=*/false);
  PP.EnterMainSourceFile();
  auto [Text, Program] = splitOffLibrary(preprocess(PP));
  SourceLocation ProgramStart =
      Program.empty() ? SourceLocation() : Program.front().getLocation();
  llvm::append_range(Text, translateSyntax(std::move(Program),
                                           PP.getIdentifierTable(),
                                           PP.getDiagnostics()));
  releaseKeywords(Text, PP.getIdentifierTable());
  PP.EnterTokenStream(Text, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/true);

  Syntax.Initialize();
  EnterExpressionEvaluationContext Evaluated(
      Actions, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  Parser::DeclGroupPtrTy Group;
  Sema::ModuleImportState Imports;
  for (bool AtEnd = Syntax.ParseFirstTopLevelDecl(Group, Imports); !AtEnd;
       AtEnd = Syntax.ParseTopLevelDecl(Group, Imports)) {
    if (Group)
      Actions.Consumer.HandleTopLevelDecl(Group.get());
    if (Syntax.getCurToken().getLocation() == ProgramStart)
      hideOpenCLC(Actions);
  }
  Actions.Consumer.HandleTranslationUnit(Actions.Context);
}

} // namespace oclc::openclcxx
