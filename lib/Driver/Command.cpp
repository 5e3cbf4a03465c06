// The command line's side of the pipeline: which files are read and written.

#include "Driver/Command.h"

#include "Driver/DependencyFile.h"
#include "Driver/EmbeddedArray.h"
#include "Driver/ErrorPrinter.h"
#include "Driver/OptionTable.h"
#include "Driver/OutputFiles.h"
#include "Driver/Pipeline.h"
#include "Driver/Server.h"
#include "Frontend/ClangArguments.h"
#include "Program/BuildProtocol.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <unistd.h>

using namespace llvm;

namespace oclc {
namespace {

class Command {
public:
  explicit Command(const Options &Opts) : Opts(Opts) {}

  /// Gives false if the pipeline has printed why it failed.
  Expected<bool> run(ArrayRef<std::string> ResponseFiles);

private:
  std::string defaultOutputPath(StringRef FirstInput) const;
  Error addOutputs(ArrayRef<std::string> Paths, Product Made);
  Error addRule(ArrayRef<std::string> Paths, const Product &Made,
                StringRef OutputPath);

  const Options &Opts;
  std::vector<OutputFile> Outputs;
};

} // namespace

static StringRef outputExtension(const Options &Opts) {
  switch (Opts.Backend.Output) {
  case OutputForm::Assembly:
    return Opts.Machine->AssemblyExtension;
  case OutputForm::Bitcode:
    return "bc";
  case OutputForm::TextualIR:
    return "ll";
  case OutputForm::Binary:
    break;
  }
  if (Opts.Standalone.IsShared)
    return "so";
  if (Opts.Wanted == Goal::Object || Opts.Standalone.Wanted)
    return "o";
  return Opts.Wanted == Goal::Library ? "a"
                                      : StringRef(Opts.Machine->Extension);
}

std::string Command::defaultOutputPath(StringRef FirstInput) const {
  StringRef Stem = FirstInput == "-" ? "a" : sys::path::stem(FirstInput);
  // The plain name with .h may well be that of a header that the user wrote.
  return (Stem + "." + outputExtension(Opts) +
          (Opts.EmbeddedName.empty() ? "" : ".h"))
      .str();
}

Error Command::addRule(ArrayRef<std::string> Paths, const Product &Made,
                       StringRef OutputPath) {
  const DependencyOptions &Wish = Opts.Dependencies;
  bool OnlyRule = Opts.Wanted == Goal::Dependencies;
  std::string Named = OnlyRule || OutputPath == "-"
                          ? defaultOutputPath(Paths.front())
                          : OutputPath.str();
  std::vector<std::string> Targets = Wish.RuleTargets, Inputs = Paths;
  if (Targets.empty())
    Targets.push_back(quoteForMake(Named));
  std::erase(Inputs, "-");
  Expected<std::string> Rule =
      makeRule(Targets, Inputs, Made.IncludedFiles, Wish.EmptyHeaderRules);
  if (!Rule)
    return Rule.takeError();

  SmallString<128> Beside(Named);
  sys::path::replace_extension(Beside, "d");
  StringRef Path = !Wish.File.empty() ? StringRef(Wish.File)
                   : OnlyRule         ? OutputPath
                                      : Beside.str();
  Outputs.push_back({Path.str(), std::move(*Rule)});
  return Error::success();
}

Error Command::addOutputs(ArrayRef<std::string> Paths, Product Made) {
  std::string Path = Opts.OutputFile;
  if (Path.empty())
    Path = Opts.Wanted < Goal::Object ? "-" : defaultOutputPath(Paths.front());
  if (Opts.Dependencies.Wanted)
    if (Error E = addRule(Paths, Made, Path))
      return E;
  if (Opts.Wanted == Goal::Dependencies || Opts.Wanted == Goal::SyntaxCheck)
    return Error::success();

  if (!Opts.EmbeddedName.empty())
    Made.Bytes = embedInHeader(Opts.EmbeddedName, Made.Bytes);
  Outputs.push_back({Path, std::move(Made.Bytes)});
  if (!Opts.ReflectionFile.empty())
    Outputs.push_back({Opts.ReflectionFile, std::move(Made.Reflection)});
  const std::string &Header = Opts.Standalone.HeaderFile;
  if (!Header.empty() && Opts.Wanted == Goal::Program)
    Outputs.push_back({Header, std::move(Made.Header)});
  if (Path == "-" || Opts.ReflectionFile == "-" || Header == "-")
    errs() << Made.Report;
  else if (!Made.Report.empty())
    Outputs.push_back({"-", std::move(Made.Report)});
  return Error::success();
}

static Expected<std::vector<InputFile>>
readInputs(ArrayRef<std::string> Paths) {
  if (Paths.empty())
    return createStringError("no input files; see 'oclc --help'");
  std::vector<InputFile> Inputs;
  Error Errors = Error::success();
  for (const std::string &Path : Paths)
    Errors = joinErrors(std::move(Errors),
                        readInputFile(Path).moveInto(Inputs.emplace_back()));
  if (Errors)
    return Errors;
  return Inputs;
}

Expected<bool> Command::run(ArrayRef<std::string> ResponseFiles) {
  Expected<std::vector<InputFile>> Inputs = readInputs(Opts.Inputs);
  if (!Inputs)
    return Inputs.takeError();
  size_t InputsPerProduct = Opts.Wanted > Goal::Object ? Inputs->size() : 1;
  if (InputsPerProduct < Inputs->size() && !Opts.OutputFile.empty() &&
      Opts.Wanted != Goal::SyntaxCheck)
    return createStringError("-o cannot name the outputs of several inputs; "
                             "-create-library links them into one");

  IntrusiveRefCntPtr<vfs::FileSystem> Files = vfs::getRealFileSystem();
  std::vector<std::string> FilesRead = Opts.Inputs;
  append_range(FilesRead, ResponseFiles);
  bool Succeeded = true;
  for (size_t I = 0; I < Inputs->size(); I += InputsPerProduct) {
    std::optional<Product> Made = compile(
        Opts, ArrayRef(*Inputs).slice(I, InputsPerProduct), *Files, errs());
    Succeeded &= Made.has_value();
    if (!Made)
      continue;
    append_range(FilesRead, Made->IncludedFiles);
    if (Error E = addOutputs(ArrayRef(Opts.Inputs).slice(I, InputsPerProduct),
                             std::move(*Made)))
      return E;
  }
  if (Succeeded)
    if (Error E = writeOutputFiles(Outputs, FilesRead))
      return E;
  return Succeeded;
}

static void printVersion(raw_ostream &OS) {
  OS << "oclc " OCLC_VERSION " (Clang and LLVM " << clangVersion() << ")\n";
}

static void printEditorFlags(const Options &Opts, raw_ostream &OS) {
  SourceOptions Source = Opts.Source;
  if (!Source.Lang)
    Source.Lang = &defaultLanguageOf(Opts.Inputs.empty() ? "" : Opts.Inputs[0]);
  std::string Self = sys::fs::getMainExecutable(nullptr, nullptr);
  StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Self));
  for (const std::string &Flag :
       editorArguments(Source, (Prefix + "/share/oclc/include").str()))
    OS << Flag << "\n";
}

static Error printInformation(const Options &Opts) {
  OutputFile Output{"-"};
  raw_string_ostream OS(Output.Bytes);
  if (Opts.Wanted == Goal::Help)
    OptionTable().printUsage(OS);
  else if (Opts.Wanted == Goal::Completions)
    OptionTable().printCompletions(Opts.WordToComplete, OS);
  else if (Opts.Wanted == Goal::EditorFlags)
    printEditorFlags(Opts, OS);
  else
    printVersion(OS);
  return writeOutputFiles(Output, {});
}

static Expected<bool> parseAndRun(ArrayRef<const char *> Given) {
  std::vector<std::string> ResponseFiles;
  for (StringRef Argument : Given)
    if (Argument.consume_front("@"))
      ResponseFiles.emplace_back(Argument);
  BumpPtrAllocator Storage;
  SmallVector<const char *> Arguments(Given);
  if (Error E = cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Arguments))
    return E;

  Expected<Options> Opts = parseOptions(Arguments, OptionSource::CommandLine);
  if (!Opts)
    return Opts.takeError();
  if (Opts->Color)
    errs().enable_colors(*Opts->Color);
  if (Opts->Wanted < Goal::Dependencies) {
    if (Error E = printInformation(*Opts))
      return E;
    return true;
  }
  if (is_contained(Opts->Source.ClangArguments, "-v"))
    printVersion(errs());
  Opts->Source.MayLeak = Opts->Inputs.size() == 1;
  return Command(*Opts).run(ResponseFiles);
}

int runCommand(ArrayRef<const char *> Arguments) {
  if (Arguments.size() == 1 && StringRef(Arguments.front()) == ServeOption)
    return serveBuilds(STDIN_FILENO);
  errs().enable_colors(errs().has_colors() && !std::getenv("NO_COLOR"));
  Expected<bool> Succeeded = parseAndRun(Arguments);
  if (Succeeded)
    return *Succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
  printErrors(Succeeded.takeError(), errs());
  return EXIT_FAILURE;
}

} // namespace oclc
