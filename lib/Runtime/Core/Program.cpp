#include "Runtime/Core/Program.h"

#include "Runtime/Check/Session.h"
#include "Runtime/Core/Compiler.h"
#include "Runtime/Core/Platform.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace oclc::runtime {
namespace {

struct ErrorCodes {
  cl_int NoCompiler, InvalidOptions, Failure;
};

} // namespace

bool BuildOutcome::hasOption(StringRef Name) const {
  auto Words = splitOptions(Options);
  return Words && is_contained(*Words, Name);
}

static ErrorCodes errorCodesOf(BuildAction Action) {
  if (Action == BuildAction::Link)
    return {CL_LINKER_NOT_AVAILABLE, CL_INVALID_LINKER_OPTIONS,
            CL_LINK_PROGRAM_FAILURE};
  if (Action == BuildAction::Compile)
    return {CL_COMPILER_NOT_AVAILABLE, CL_INVALID_COMPILER_OPTIONS,
            CL_COMPILE_PROGRAM_FAILURE};
  return {CL_COMPILER_NOT_AVAILABLE, CL_INVALID_BUILD_OPTIONS,
          CL_BUILD_PROGRAM_FAILURE};
}

static constexpr char FlushOption[] = " -cl-denorms-are-zero";

static bool mayRemake(const ProgramBinary &Binary,
                      const BuildOutcome &Outcome) {
  return Binary.MayBeRemade &&
         !StringRef(Outcome.Options).contains("-fno-shortcut") &&
         !Outcome.hasOption("-cl-opt-disable") &&
         Machine::get().compiler().isAvailable();
}

/// Makes \p Bytes the outcome's binary, and loads it if it is an executable.
/// Fails if that needs a rebuild.
static Error adoptBinary(std::string Bytes, bool MustRun,
                         BuildOutcome &Outcome) {
  Expected<ProgramBinary> Binary = readProgramBinary(Bytes);
  if (!Binary)
    return Binary.takeError();
  if (MustRun || Binary->Type == BinaryType::Executable) {
    NativeCode *Code = Binary->codeForHost();
    if (!Code)
      return createStringError("the binary has no code for this processor");
    // The option of a link need not hold for its libraries.
    bool Flushes = Code->FlushesDenormals ||
                   (MustRun && Outcome.hasOption("-cl-denorms-are-zero"));
    std::optional<BuildRequest> Again;
    if (Code->SharedObject.empty())
      Again = {.Options = Outcome.Options};
    else if (mayRemake(*Binary, Outcome) &&
             !((Code->Features ^ wantedFeatures()) & SIMDFeatures))
      Again.emplace();
    if (Again) {
      Again->Options += Flushes ? FlushOption : "";
      Again->Inputs = {{InputKind::Binary, Bytes}};
    }
    if (Error Failure =
            Executable::load(std::move(*Code), std::move(Again), Flushes)
                .moveInto(Outcome.Code))
      return Failure;
    if (Outcome.Code->isChecked())
      Bytes = cantFail(Outcome.Code->wholeBinary());
  }
  Outcome.Binary = std::move(Bytes);
  Outcome.Type = Binary->Type;
  return Error::success();
}

/// The first line of \p Log that reports an error, or else its first.
static StringRef firstError(StringRef Log) {
  for (StringRef Line : split(Log, '\n'))
    if (Line.contains("error: "))
      return Line;
  return Log.split('\n').first;
}

std::string kernelNames(const Executable &Code) {
  auto NameOf = [](const LoadedKernel &Entry) -> StringRef {
    return Entry.Info.Name;
  };
  return join(map_range(Code.Kernels, NameOf), ";");
}

static Status runCompiler(BuildRequest Request, BuildOutcome &Outcome) {
  bool MustRun = Request.Action == BuildAction::Build;
  Request.Code.Wanted = CodeOrder::Extent::Deferred;
  ErrorCodes Codes = errorCodesOf(Request.Action);
  Compiler &Builder = Machine::get().compiler();
  BuildResponse Response = Builder.build(std::move(Request));
  Outcome.Log = std::move(Response.Log);
  auto Fail = [&](cl_int Code) {
    return refuse(Code, "the build log says: {}", firstError(Outcome.Log));
  };
  if (Response.Status == BuildStatus::InvalidOptions)
    return Fail(Codes.InvalidOptions);
  if (Response.Status != BuildStatus::Success)
    return Fail(Builder.isAvailable() ? Codes.Failure : Codes.NoCompiler);
  if (Error Failure =
          adoptBinary(std::move(Response.Binary), MustRun, Outcome)) {
    Outcome.Log += "error: " + toString(std::move(Failure)) + "\n";
    return Fail(Codes.Failure);
  }
  return {};
}

static Status runBuild(BuildRequest Request, BuildOutcome &Outcome) {
  bool MustRun = Request.Action == BuildAction::Build;
  const BuildInput &First = Request.Inputs.front();
  const check::Session *Checker = check::Session::get();
  if (MustRun && First.Kind == InputKind::Binary) {
    ProgramBinary Stored = cantFail(readProgramBinary(First.Bytes));
    const NativeCode *Code = Stored.codeForHost();
    // A portable binary is made anew for a better processor.
    bool IsSlow = Code && mayRemake(Stored, Outcome) &&
                  (wantedFeatures() & ~Code->Features & SIMDFeatures);
    if (any_of(Stored.Versions, std::mem_fn(&NativeCode::FlushesDenormals)))
      Request.Options += FlushOption;
    if (IsSlow && !runCompiler(Request, Outcome))
      return {};
    if (!(Checker && Checker->Instrumented) &&
        !errorToBool(adoptBinary(First.Bytes, MustRun, Outcome)))
      return {};
  }
  return runCompiler(std::move(Request), Outcome);
}

Program::Program(Context &Owner, std::optional<BuildInput> Origin)
    : Object(&Owner), Owner(&Owner), Origin(std::move(Origin)),
      Outcome(std::make_shared<BuildOutcome>()) {}

Program::~Program() {
  // Otherwise a short run would never leave its better forms in the cache.
  if (Outcome->Code)
    for (const LoadedKernel &Kernel : Outcome->Code->Kernels)
      Kernel.awaitOrder();
}

Created<Program> Program::fromIL(Context &Owner, StringRef Bytes) {
  std::optional<IntermediateModule> Module = IntermediateModule::parse(Bytes);
  if (!Module)
    return refuse(CL_INVALID_VALUE,
                  "the {} bytes are not SPIR-V, or are damaged", Bytes.size());
  auto New =
      Ref<Program>::make(Owner, BuildInput{InputKind::SPIRV, Bytes.str()});
  New->Specialised = std::move(Module);
  return New;
}

Created<Program> Program::fromBinary(Context &Owner, StringRef Bytes) {
  Expected<ProgramBinary> Binary = readProgramBinary(Bytes);
  if (!Binary)
    return refuse(CL_INVALID_BINARY, "{}", toString(Binary.takeError()));
  auto New =
      Ref<Program>::make(Owner, BuildInput{InputKind::Binary, Bytes.str()});
  New->Outcome = std::make_shared<BuildOutcome>(
      BuildOutcome{.Binary = Bytes.str(), .Type = Binary->Type});
  return New;
}

Status Program::build(BuildRequest Request) {
  BuildOutcome Next{.Status = CL_BUILD_IN_PROGRESS, .Options = Request.Options};
  {
    std::lock_guard Guard(Lock);
    if (unsigned Count = Users)
      return refuse(CL_INVALID_OPERATION,
                    "the program still has {} kernel objects", Count);
    if (Outcome->Status == CL_BUILD_IN_PROGRESS)
      return refuse(CL_INVALID_OPERATION, "the program is being built");
    if (Specialised)
      Request.Inputs = {{InputKind::SPIRV, Specialised->bytes().str()}};
    else if (Origin)
      Request.Inputs = {*Origin};
    else if (Request.Action != BuildAction::Link)
      return refuse(CL_INVALID_OPERATION,
                    "a program that was linked cannot be built");
    Outcome = std::make_shared<BuildOutcome>(Next);
  }
  Status Result = runBuild(std::move(Request), Next);
  Next.Status = Result ? CL_BUILD_ERROR : CL_BUILD_SUCCESS;
  std::lock_guard Guard(Lock);
  Outcome = std::make_shared<BuildOutcome>(std::move(Next));
  return Result;
}

Status Program::buildFor(ArrayRef<Device *> Targets, BuildRequest Request) {
  {
    std::lock_guard Guard(Lock);
    if (Outcome->Status != CL_BUILD_SUCCESS)
      BuiltFor.clear();
    erase_if(BuiltFor,
             [&](const Device *Old) { return is_contained(Targets, Old); });
    bool Conflicts = !BuiltFor.empty() && Outcome->Options != Request.Options;
    append_range(BuiltFor, Targets);
    if (Conflicts)
      return refuse(CL_INVALID_OPERATION,
                    "the devices of a program share its code, which another "
                    "has with the options '{}'",
                    Outcome->Options);
  }
  return build(std::move(Request));
}

Status Program::specialise(uint32_t SpecId, StringRef Value) {
  std::lock_guard Guard(Lock);
  if (!Specialised)
    return refuse(Invalid, "the program was not created from SPIR-V");
  return Specialised->specialise(SpecId, Value);
}

Status Program::lacksExecutable() {
  cl_build_status Last = outcome()->Status;
  return refuse(CL_INVALID_PROGRAM_EXECUTABLE, "the program {}",
                Last == CL_BUILD_ERROR     ? "failed to build"
                : Last == CL_BUILD_SUCCESS ? "has not been linked"
                                           : "has not been built");
}

std::shared_ptr<const BuildOutcome> Program::outcome() {
  std::lock_guard Guard(Lock);
  return Outcome;
}

bool Program::describesArguments() {
  return !isFrom(InputKind::Source) ||
         outcome()->hasOption("-cl-kernel-arg-info");
}

std::shared_ptr<const Executable> Program::attach() {
  // Some host programs take an executable's binary for built already.
  if (auto Last = outcome(); Last->Status == CL_BUILD_NONE &&
                             isFrom(InputKind::Binary) &&
                             Last->Type == BinaryType::Executable)
    std::ignore = build({});
  std::lock_guard Guard(Lock);
  Users += bool(Outcome->Code);
  return Outcome->Code;
}

} // namespace oclc::runtime
