#include "Driver/Pipeline.h"

#include "Backend/CPU/Debug/Debug.h"
#include "Backend/CPU/Parts.h"
#include "Backend/Passes/Blocks.h"
#include "Backend/Passes/CheckProgram.h"
#include "Backend/Passes/CheckRecursion.h"
#include "Backend/Passes/CloseProgram.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/GuardConversions.h"
#include "Backend/Passes/GuardDivision.h"
#include "Backend/Passes/IdleAssembly.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Backend/Passes/RepairInstructions.h"
#include "Backend/Routines/Routines.h"
#include "Driver/CodeGeneration.h"
#include "Driver/DeviceFile.h"
#include "Driver/ErrorPrinter.h"
#include "Driver/ProgramLinker.h"
#include "Driver/Reflection.h"
#include "Driver/ReportPrinter.h"
#include "Driver/StoredOptions.h"
#include "Frontend/SourceFiles.h"
#include "Program/ProgramBinary.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace oclc {
namespace {

/// Keeps LLVM's own errors, which it would otherwise print before it exits. Its
/// warnings and remarks are about IR that the user never sees.
struct ErrorCollector : DiagnosticHandler {
  explicit ErrorCollector(std::string &Messages) : Messages(Messages) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error && Messages.empty()) {
      raw_string_ostream OS(Messages);
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
      if (StringRef Text = Messages; Text.consume_front("<unknown>:0:0: "))
        Messages = Text.str();
    }
    return true;
  }

  std::string &Messages;
};

class Pipeline {
public:
  Pipeline(const Options &Opts, vfs::FileSystem &Files, raw_ostream &Log)
      : Opts(Opts), Files(Files), Log(Log) {
    Context->setDiagnosticHandler(std::make_unique<ErrorCollector>(LLVMError));
  }
  ~Pipeline();

  /// Clang prints its errors itself, and then the result is just empty.
  Expected<std::optional<Product>> run(ArrayRef<InputFile> Inputs);

private:
  std::unique_ptr<Module> compileSourceFile(const InputFile &Input);
  Expected<std::unique_ptr<Module>> readModule(const InputFile &Input,
                                               bool &IsLibrary);
  Error add(const InputFile &Input);
  Error checkCallees(bool MayImport) const;
  Error settleCalls(bool MayImport);
  Error finishProgram(ArrayRef<InputFile> Inputs);

  const Options &Opts;
  vfs::FileSystem &Files;
  raw_ostream &Log;
  bool HasOneInput = false;
  bool SourceFailed = false;
  std::string LLVMError;
  Product Result;
  StringSet<> Included;
  std::unique_ptr<LLVMContext> Context = std::make_unique<LLVMContext>();
  ProgramLinker Linker;
  std::unique_ptr<Module> Program;
};

} // namespace

Pipeline::~Pipeline() {
  if (!Opts.Source.MayLeak)
    return;
  BuryPointer(Linker.take());
  BuryPointer(std::move(Program));
  BuryPointer(std::move(Context));
}

std::unique_ptr<Module> Pipeline::compileSourceFile(const InputFile &Input) {
  SourceOptions Source = Opts.Source;
  if (!Source.Lang)
    Source.Lang = &defaultLanguageOf(Input.Name);
  Source.Action = Opts.Wanted >= Goal::Object        ? SourceAction::EmitModule
                  : Opts.Wanted == Goal::SyntaxCheck ? SourceAction::CheckSyntax
                                                     : SourceAction::Preprocess;
  Source.IsWholeProgram =
      HasOneInput && Opts.Wanted == Goal::Program && !Opts.KeepLinkage;
  bool IsDebugged =
      Opts.Backend.DebugInfo && Opts.Machine->Family == TargetFamily::CPU;
  Source.DescribesVariables = IsDebugged && Opts.Backend.OptLevel == 0;
  SourceResult Compiled =
      compileSource(Input.buffer(), Source, Files, *Context, Log);
  if ((IsDebugged || Opts.Order.Checks) && Compiled.Module)
    keepSources(*Compiled.Module, Input.buffer(),
                *createSourceFileSystem(Files));
  SourceFailed |= !Compiled.Succeeded;
  Result.Bytes += Compiled.PreprocessedText;
  Result.UsesTime |= Compiled.UsesTime;
  for (std::string &File : Compiled.IncludedFiles)
    if (Included.insert(File).second)
      Result.IncludedFiles.push_back(std::move(File));
  return std::move(Compiled.Module);
}

static Expected<std::unique_ptr<Module>> readBitcode(MemoryBufferRef Bitcode,
                                                     LLVMContext &Context) {
  Expected<std::unique_ptr<Module>> M = parseBitcodeFile(Bitcode, Context);
  if (M && (!(*M)->getTargetTriple().isSPIR() || verifyModule(**M)))
    return createStringError("not a valid LLVM module for spir or spir64");
  return M;
}

Expected<std::unique_ptr<Module>> Pipeline::readModule(const InputFile &Input,
                                                       bool &IsLibrary) {
  if (Opts.Wanted < Goal::Object)
    return createStringError("not a source file");
  if (Input.Kind == FileKind::SPIRV)
    return readSPIRV(Input.buffer(), Opts.SpecConstants, *Context,
                     /*KeepsLines=*/Opts.Order.Checks != 0);
  if (Input.Kind == FileKind::Bitcode)
    return readBitcode(Input.buffer(), *Context);
  Expected<ProgramBinary> Binary = readProgramBinary(Input.Bytes);
  if (!Binary)
    return Binary.takeError();
  IsLibrary = Binary->Type == BinaryType::Library;
  if (Opts.Order.Wanted == CodeOrder::Extent::OneForm)
    return readKernels(Binary->Bitcode, StringRef(Opts.Order.Kernel), *Context);
  return readBitcode({Binary->Bitcode, Input.Name}, *Context);
}

Error Pipeline::add(const InputFile &Input) {
  std::unique_ptr<Module> M;
  bool IsLibrary = false;
  if (Input.Kind == FileKind::Source)
    M = compileSourceFile(Input);
  else if (Error E = readModule(Input, IsLibrary).moveInto(M))
    return createStringError(Input.Name + ": " + toString(std::move(E)));
  if (!M)
    return Error::success();

  unsigned Bits = M->getDataLayout().getPointerSizeInBits();
  if (Bits != Opts.Machine->PointerBits)
    return createStringError(Input.Name + " has " + Twine(Bits) +
                             "-bit pointers, but the target " +
                             Opts.Machine->Name + " has " +
                             Twine(Opts.Machine->PointerBits) + "-bit ones");
  // A program binary has been through this.
  if (Input.Kind != FileKind::ProgramBinary) {
    repairInstructions(*M);
    guardDivision(*M);
    guardConversions(*M);
  }
  // The options of a link need not hold for a library.
  if (!IsLibrary)
    storeOptions(Opts, *M);
  return Linker.add(std::move(M), Input.Name);
}

Error Pipeline::checkCallees(bool MayImport) const {
  if (Error E = MayImport ? Error::success() : Linker.checkUndefined(*Program))
    return E;
  if (Error E = checkCalls(*Program))
    return E;
  return checkRecursion(*Program);
}

/// Drivers for CPUs optimise before they look at calls, and programs rely on
/// it: a call in dead code needs no definition, and tail recursion is a loop.
Error Pipeline::settleCalls(bool MayImport) {
  // The build has settled them, and its checks call the runtime by pointer.
  if (Opts.Order.Wanted == CodeOrder::Extent::OneForm ||
      !errorToBool(checkCallees(MayImport)))
    return Error::success();
  bool IsForCPU = Opts.Machine->Family == TargetFamily::CPU;
  removeIdleAssembly(*Program, IsForCPU);
  if (!IsForCPU)
    return checkCallees(MayImport);
  PassRunner().run(*Program, "function(sroa,early-cse),ipsccp,"
                             "function(simplifycfg,tailcallelim),globaldce");
  Error Remaining = checkCallees(MayImport);
  if (!Remaining)
    return Error::success();
  // This comes last, as errors after it would name the wrong functions.
  PassRunner().run(
      *Program, "cgscc(inline,function(simplifycfg,tailcallelim)),globaldce");
  if (errorToBool(checkCallees(MayImport)))
    return Remaining;
  consumeError(std::move(Remaining));
  return Error::success();
}

static auto sourceReader(ArrayRef<InputFile> Inputs, vfs::FileSystem &Files) {
  return [Inputs, &Files](StringRef Path) -> std::string {
    for (const InputFile &Input : Inputs)
      if (Input.Name == Path)
        return Input.Bytes;
    auto File = createSourceFileSystem(Files)->getBufferForFile(Path);
    return File ? (*File)->getBuffer().str() : "";
  };
}

Error Pipeline::finishProgram(ArrayRef<InputFile> Inputs) {
  Module &M = *Program;
  // SPIR-V without a kernel is of use only to a driver's linker.
  bool KeepLinkage =
      Opts.KeepLinkage ||
      (Opts.Machine->Family == TargetFamily::SPIRV && none_of(M, isKernel));
  bindInlineFunctions(M);
  if (Opts.Machine->Family == TargetFamily::CPU)
    if (Error E = lowerBlocks(M))
      return E;
  if (!KeepLinkage)
    closeProgram(M);
  if (Error E = useRoutines(M))
    return E;
  if (Error E = settleCalls(KeepLinkage))
    return E;
  if (Error E = checkVariableSizes(M))
    return E;
  for (const TargetDevice &Device : Opts.SPIRV.Devices)
    if (Error E = checkForDevice(M, Device))
      return E;

  if (!Opts.ReflectionFile.empty())
    Result.Reflection = describeProgram(M, *Opts.Machine);
  Expected<GeneratedCode> Code = generateCode(M, withStoredOptions(Opts, M));
  if (!Code)
    return Code.takeError();
  Result.Bytes = std::move(Code->Bytes);
  Result.Header = std::move(Code->Header);
  Result.Report =
      Opts.ReportsInJSON
          ? reportAsJSON(Code->Reports)
          : Code->Report +
                reportAsText(Code->Reports, sourceReader(Inputs, Files));
  return Error::success();
}

Expected<std::optional<Product>> Pipeline::run(ArrayRef<InputFile> Inputs) {
  HasOneInput = Inputs.size() == 1;
  if (!Opts.DeviceFile.empty())
    Result.IncludedFiles.push_back(Opts.DeviceFile);
  Error Errors = Error::success();
  for (const InputFile &Input : Inputs)
    Errors = joinErrors(std::move(Errors), add(Input));
  if (!Errors && !SourceFailed && Opts.Wanted >= Goal::Object) {
    Program = Linker.take();
    if (Opts.Wanted == Goal::Program)
      Errors = finishProgram(Inputs);
    else
      Result.Bytes = writeLinkable(*Program, Opts);
  }
  if (!LLVMError.empty())
    Errors = joinErrors(std::move(Errors), createStringError(LLVMError));
  if (Errors)
    return Errors;
  return SourceFailed ? std::nullopt : std::optional(std::move(Result));
}

/// Line tables would slow every compilation down, so only one that has failed
/// is done again with them, to say where.
static Error locate(Error Errors, Options Opts, ArrayRef<InputFile> Inputs,
                    vfs::FileSystem &Files) {
  bool LacksLocation = false;
  Errors = handleErrors(std::move(Errors), [&](std::unique_ptr<Diagnostic> D) {
    LacksLocation |= !D->Location;
    return Error(std::move(D));
  });
  auto IsSource = [](const InputFile &I) { return I.Kind == FileKind::Source; };
  if (!LacksLocation || Opts.Source.LineTables || none_of(Inputs, IsSource))
    return Errors;

  Opts.Source.LineTables = true;
  raw_null_ostream NoLog;
  Error Located = Pipeline(Opts, Files, NoLog).run(Inputs).takeError();
  if (!Located)
    return Errors;
  consumeError(std::move(Errors));
  return Located;
}

std::optional<Product> compile(const Options &Opts, ArrayRef<InputFile> Inputs,
                               vfs::FileSystem &Files, raw_ostream &Log) {
  Expected<std::optional<Product>> Result =
      Pipeline(Opts, Files, Log).run(Inputs);
  if (Result)
    return std::move(*Result);

  printErrors(locate(Result.takeError(), Opts, Inputs, Files), Log,
              sourceReader(Inputs, Files));
  return std::nullopt;
}

} // namespace oclc
