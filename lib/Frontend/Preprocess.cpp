// Clang's -E, with two repairs. Its output is compiled with the predefined
// macros in force once more, and without the program's own.

#include "Frontend/Preprocess.h"

#include "Frontend/SourceFiles.h"
#include "clang/Frontend/PreprocessorOutputOptions.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace oclc {
namespace {

/// Finds the predefined macros that the program removes or replaces, as their
/// names may then appear in the output.
class RemovedMacros : public PPCallbacks {
public:
  RemovedMacros(const SourceManager &Sources, std::string &Directives)
      : Sources(Sources), Directives(Directives) {}

  void MacroUndefined(const Token &Name, const MacroDefinition &Definition,
                      const MacroDirective *) override {
    note(Name, Definition.getMacroInfo());
  }

  void MacroDefined(const Token &Name, const MacroDirective *New) override {
    if (const MacroDirective *Old = New->getPrevious())
      note(Name, Old->getMacroInfo());
  }

private:
  bool isInProgram(SourceLocation At) const {
    FileID File = Sources.getFileID(At);
    while (Sources.getIncludeLoc(File).isValid())
      File = Sources.getFileID(Sources.getIncludeLoc(File));
    return File == Sources.getMainFileID();
  }

  void note(const Token &Name, const MacroInfo *Old) {
    if (Old && !Old->isBuiltinMacro() && isInProgram(Name.getLocation()) &&
        !isInProgram(Old->getDefinitionLoc()))
      Directives +=
          "#undef " + Name.getIdentifierInfo()->getName().str() + "\n";
  }

  const SourceManager &Sources;
  std::string &Directives;
};

/// Turns `#pragma unroll N` into `_Pragma("unroll 4")`: the parser expands the
/// macros in a loop pragma, but -E does not.
class LoopPragma : public PragmaHandler {
public:
  LoopPragma(StringRef Name, StringRef Spelling)
      : PragmaHandler(Name), Spelling(Spelling) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Introducer,
                    Token &) override {
    std::string Text = "_Pragma(\"" + Spelling.str();
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eod); PP.Lex(Next))
      Text += " " + Lexer::Stringify(PP.getSpelling(Next));
    Text += "\")";

    // The printer copies the spelling of a literal without looking at it.
    auto Replacement = std::make_unique<Token[]>(1);
    Replacement[0].startToken();
    Replacement[0].setKind(tok::string_literal);
    Replacement[0].setFlag(Token::StartOfLine);
    PP.CreateString(Text, Replacement[0], Introducer.Loc, Introducer.Loc);
    PP.EnterTokenStream(std::move(Replacement), 1,
                        /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
  }

private:
  StringRef Spelling;
};

} // namespace

/// Compiler caches look for the files that line markers name, unless a name is
/// in angle brackets.
static std::string hideEmbeddedHeaders(StringRef Text) {
  std::string Result, Folder = std::string(" \"") + EmbeddedHeaderFolder + "/";
  llvm::ListSeparator Break("\n");
  for (StringRef Line : llvm::split(Text, '\n')) {
    Result += StringRef(Break);
    size_t Start = Line.starts_with("# ") ? Line.find(Folder) : StringRef::npos;
    if (Start == StringRef::npos) {
      Result += Line;
      continue;
    }
    auto [Name, Flags] = Line.substr(Start + Folder.size()).split('"');
    Result += (Line.take_front(Start) + " \"<" + Name + ">\"" + Flags).str();
  }
  return Result;
}

std::string preprocess(Preprocessor &PP,
                       const PreprocessorOutputOptions &Options) {
  std::string Directives, Text;
  PP.addPPCallbacks(
      std::make_unique<RemovedMacros>(PP.getSourceManager(), Directives));
  PP.AddPragmaHandler(new LoopPragma("unroll", "unroll"));
  PP.AddPragmaHandler("clang", new LoopPragma("loop", "clang loop"));
  llvm::raw_string_ostream OS(Text);
  DoPrintPreprocessedInput(PP, &OS, Options);
  return Options.ShowCPP ? Directives + hideEmbeddedHeaders(Text) : Text;
}

} // namespace oclc
