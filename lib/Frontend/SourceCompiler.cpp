// Runs Clang's front end directly. Its driver would search the machine for tool
// chains, and its own actions would bring in the static analyser.

#include "Frontend/SourceCompiler.h"

#include "Frontend/Budget.h"
#include "Frontend/ClangArguments.h"
#include "Frontend/ModuleEmitter.h"
#include "Frontend/OpenCLCXX/OpenCLCXX.h"
#include "Frontend/PastedSpace.h"
#include "Frontend/Preprocess.h"
#include "Frontend/Sema/Hooks.h"
#include "Frontend/SourceFiles.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/Version.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace oclc {
namespace {

/// Notes what the result depends on, besides the source and the options.
class DependencyWatcher : public PPCallbacks {
public:
  DependencyWatcher(Preprocessor &PP, SourceResult &Result) : Result(Result) {
    for (StringRef Name : {"__DATE__", "__TIME__", "__TIMESTAMP__"})
      TimeMacros.push_back(PP.getIdentifierInfo(Name));
  }

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    add(File);
  }
  void HasInclude(SourceLocation, StringRef, bool, OptionalFileEntryRef File,
                  SrcMgr::CharacteristicKind) override {
    add(File);
  }
  void EmbedDirective(SourceLocation, StringRef, bool,
                      OptionalFileEntryRef File,
                      const LexEmbedParametersResult &) override {
    add(File);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    Result.UsesTime |= llvm::is_contained(TimeMacros, Name.getIdentifierInfo());
  }

private:
  void add(OptionalFileEntryRef File) {
    if (File && !File->getName().starts_with(EmbeddedHeaderFolder) &&
        Seen.insert(&File->getFileEntry()).second)
      Result.IncludedFiles.emplace_back(
          llvm::sys::path::remove_leading_dotslash(File->getName()));
  }

  SourceResult &Result;
  SmallVector<const IdentifierInfo *, 3> TimeMacros;
  llvm::DenseSet<const FileEntry *> Seen;
};

/// Lets through what Clang is too strict about.
class Leniency : public PPCallbacks {
public:
  Leniency(Preprocessor &PP, const ExtensionSet &Extensions)
      : PP(PP), Extensions(Extensions) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File || !Seen.insert(&File->getFileEntry()).second)
      return;
    SourceManager &Sources = PP.getSourceManager();
    if (auto Text = Sources.getMemoryBufferForFileOrNone(*File))
      if (auto Blanked = blankPastedSpace(*Text, PP.getLangOpts()))
        Sources.overrideFileContents(*File, std::move(Blanked));
  }

  /// Clang warns of an extension that it does not know in this version, or that
  /// needs no pragma.
  void PragmaOpenCLExtension(SourceLocation At, const IdentifierInfo *Name,
                             SourceLocation After, unsigned) override {
    if (!Extensions.has(Name->getName()))
      return;
    DiagnosticsEngine &Diagnostics = PP.getDiagnostics();
    Diagnostics.pushMappings(At);
    for (unsigned Warning : {diag::warn_pragma_unknown_extension,
                             diag::warn_pragma_unsupported_extension})
      Diagnostics.setSeverity(Warning, diag::Severity::Ignored, At);
    Diagnostics.popMappings(After);
  }

private:
  Preprocessor &PP;
  const ExtensionSet &Extensions;
  llvm::DenseSet<const FileEntry *> Seen;
};

class Action : public ASTFrontendAction {
public:
  Action(const SourceOptions &Options, llvm::LLVMContext &Context,
         Budget &Limits, SourceResult &Result)
      : Options(Options), Context(Context), Limits(Limits), Result(Result) {}

  bool usesPreprocessorOnly() const override {
    return Options.Action == SourceAction::Preprocess;
  }

private:
  bool BeginSourceFileAction(CompilerInstance &Clang) override {
    Preprocessor &PP = Clang.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<DependencyWatcher>(PP, Result));
    PP.addPPCallbacks(std::make_unique<Leniency>(PP, Options.Extensions));
    Limits.watch(PP);
    Clang.setExternalSemaSource(SemaHooks);
    // No option puts a folder last without silencing the warnings in it.
    if (Options.SearchesWorkingDirectory)
      if (auto Here = Clang.getFileManager().getOptionalDirectoryRef("."))
        PP.getHeaderSearchInfo().AddSystemSearchPath(
            {*Here, SrcMgr::C_User, /*isFramework=*/false});
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    std::unique_ptr<CodeGenerator> Generator;
    // The module has no name, to be the same whatever the file is called.
    if (Options.Action == SourceAction::EmitModule)
      Generator = CreateLLVMCodeGen(Clang, /*ModuleName=*/"", Context);
    return createModuleEmitter(std::move(Generator), Options, Limits,
                               SemaHooks->Builtins, Result.Module);
  }

  void ExecuteAction() override {
    CompilerInstance &Clang = getCompilerInstance();
    if (usesPreprocessorOnly()) {
      Result.PreprocessedText = preprocess(Clang.getPreprocessor(),
                                           Clang.getPreprocessorOutputOpts());
    } else if (Options.Lang->IsOpenCLCXX) {
      Clang.createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
      openclcxx::parse(Clang.getSema());
    } else {
      ASTFrontendAction::ExecuteAction();
    }
  }

  const SourceOptions &Options;
  llvm::LLVMContext &Context;
  Budget &Limits;
  SourceResult &Result;
  IntrusiveRefCntPtr<Hooks> SemaHooks = new Hooks(Limits);
};

} // namespace

static bool configure(CompilerInvocation &Invocation,
                      const SourceOptions &Options, llvm::raw_ostream &Log) {
  std::vector<std::string> Arguments =
      clangArguments(Options, EmbeddedHeaderFolder);
  if (Log.colors_enabled())
    Arguments.emplace_back("-fcolor-diagnostics");
  SmallVector<const char *, 96> Pointers;
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Argument.c_str());

  DiagnosticOptions Plain;
  TextDiagnosticPrinter Printer(Log, Plain);
  Printer.setPrefix("oclc");
  DiagnosticsEngine Diagnostics(DiagnosticIDs::create(), Plain, &Printer,
                                /*ShouldOwnClient=*/false);
  if (!CompilerInvocation::CreateFromArgs(Invocation, Pointers, Diagnostics))
    return false;
  Invocation.getFrontendOpts().ProgramAction =
      Options.Action == SourceAction::Preprocess
          ? frontend::PrintPreprocessedInput
          : frontend::ParseSyntaxOnly;
  Invocation.getPreprocessorOutputOpts().ShowCPP =
      Options.Action == SourceAction::Preprocess &&
      !llvm::is_contained(Options.ClangArguments, "-dM");
  // `#pragma clang __debug crash` and its like are for Clang's developers.
  Invocation.getPreprocessorOpts().DisablePragmaDebugCrash = true;
  return true;
}

static void setInput(CompilerInvocation &Invocation,
                     llvm::MemoryBufferRef Source) {
  StringRef Name = Source.getBufferIdentifier();
  FrontendInputFile &Input = Invocation.getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(Name, Input.getKind());
  auto Text = blankPastedSpace(Source, Invocation.getLangOpts());
  if (!Text)
    Text = llvm::MemoryBuffer::getMemBuffer(Source);
  Invocation.getPreprocessorOpts().addRemappedFile(Name, Text.release());
  Invocation.getCodeGenOpts().MainFileName = llvm::sys::path::filename(Name);
}

SourceResult compileSource(llvm::MemoryBufferRef Source,
                           const SourceOptions &Options,
                           llvm::vfs::FileSystem &Files,
                           llvm::LLVMContext &Context, llvm::raw_ostream &Log) {
  SourceResult Result;
  auto Invocation = std::make_shared<CompilerInvocation>();
  if (!configure(*Invocation, Options, Log))
    return Result;
  setInput(*Invocation, Source);
  Invocation->getFrontendOpts().DisableFree = Options.MayLeak;

  auto Clang = std::make_unique<CompilerInstance>(std::move(Invocation));
  Clang->setVirtualFileSystem(createSourceFileSystem(Files));
  Clang->createDiagnostics(
      new TextDiagnosticPrinter(Log, Clang->getDiagnosticOpts()));
  Clang->setVerboseOutputStream(Log);
  Context.setDiscardValueNames(true);

  Budget Limits;
  Action Work(Options, Context, Limits, Result);
  bool Finished =
      Limits.run([&] { Result.Succeeded = Clang->ExecuteAction(Work); });
  if (!Finished || Options.MayLeak)
    llvm::BuryPointer(std::move(Clang));
  return Result;
}

llvm::StringRef clangVersion() { return CLANG_VERSION_STRING; }

} // namespace oclc
