#include "Runtime/Core/Program.h"

#include "Runtime/Core/Compiler.h"
#include "Runtime/Core/Platform.h"
#include "llvm/ADT/STLExtras.h"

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

/// Makes \p Bytes the outcome's binary, and loads it if it is an executable.
/// Fails if that needs a rebuild.
static Error adoptBinary(std::string Bytes, bool MustRun,
                         BuildOutcome &Outcome) {
  Expected<ProgramBinary> Binary = readProgramBinary(Bytes);
  if (!Binary)
    return Binary.takeError();
  if (MustRun || Binary->Type == BinaryType::Executable) {
    if (!Binary->Code || !Binary->Code->runsOnHost())
      return createStringError("the binary has no code for this processor");
    // The option of a link need not hold for its libraries.
    bool Flushes = MustRun && Outcome.hasOption("-cl-denorms-are-zero");
    if (Error Failure = Executable::load(std::move(*Binary->Code), Flushes)
                            .moveInto(Outcome.Code))
      return Failure;
  }
  Outcome.Binary = std::move(Bytes);
  Outcome.Type = Binary->Type;
  return Error::success();
}

static cl_int runBuild(BuildRequest Request, BuildOutcome &Outcome) {
  bool MustRun = Request.Action == BuildAction::Build;
  const BuildInput &First = Request.Inputs.front();
  if (MustRun && First.Kind == InputKind::Binary &&
      !errorToBool(adoptBinary(First.Bytes, MustRun, Outcome)))
    return CL_SUCCESS;

  ErrorCodes Codes = errorCodesOf(Request.Action);
  Compiler &Builder = Device::get().compiler();
  BuildResponse Response = Builder.build(std::move(Request));
  Outcome.Log = std::move(Response.Log);
  if (Response.Status == BuildStatus::InvalidOptions)
    return Codes.InvalidOptions;
  if (Response.Status != BuildStatus::Success)
    return Builder.isAvailable() ? Codes.Failure : Codes.NoCompiler;
  if (Error Failure =
          adoptBinary(std::move(Response.Binary), MustRun, Outcome)) {
    Outcome.Log += "error: " + toString(std::move(Failure)) + "\n";
    return Codes.Failure;
  }
  return CL_SUCCESS;
}

Program::Program(Context &Owner, std::optional<BuildInput> Origin)
    : Owner(&Owner), Origin(std::move(Origin)),
      Outcome(std::make_shared<BuildOutcome>()) {}

Created<Program> Program::fromIL(Context &Owner, StringRef Bytes) {
  std::optional<IntermediateModule> Module = IntermediateModule::parse(Bytes);
  if (!Module) {
    Owner.report("the intermediate language is not SPIR-V, or is damaged");
    return CL_INVALID_VALUE;
  }
  auto New =
      Ref<Program>::make(Owner, BuildInput{InputKind::SPIRV, Bytes.str()});
  New->Specialised = std::move(Module);
  return New;
}

Created<Program> Program::fromBinary(Context &Owner, StringRef Bytes) {
  Expected<ProgramBinary> Binary = readProgramBinary(Bytes);
  if (!Binary) {
    Owner.report(toString(Binary.takeError()).c_str());
    return CL_INVALID_BINARY;
  }
  auto New =
      Ref<Program>::make(Owner, BuildInput{InputKind::Binary, Bytes.str()});
  New->Outcome = std::make_shared<BuildOutcome>(
      BuildOutcome{.Binary = Bytes.str(), .Type = Binary->Type});
  return New;
}

cl_int Program::build(BuildRequest Request) {
  BuildOutcome Next{.Status = CL_BUILD_IN_PROGRESS, .Options = Request.Options};
  {
    std::lock_guard Guard(Lock);
    if (Users > 0 || Outcome->Status == CL_BUILD_IN_PROGRESS)
      return CL_INVALID_OPERATION;
    if (Specialised)
      Request.Inputs = {{InputKind::SPIRV, Specialised->bytes().str()}};
    else if (Origin)
      Request.Inputs = {*Origin};
    else if (Request.Action != BuildAction::Link)
      return CL_INVALID_OPERATION;
    Outcome = std::make_shared<BuildOutcome>(Next);
  }
  cl_int Result = runBuild(std::move(Request), Next);
  Next.Status = Result == CL_SUCCESS ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
  std::lock_guard Guard(Lock);
  Outcome = std::make_shared<BuildOutcome>(std::move(Next));
  return Result;
}

cl_int Program::specialise(uint32_t SpecId, StringRef Value) {
  std::lock_guard Guard(Lock);
  return Specialised ? Specialised->specialise(SpecId, Value) : Invalid;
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
    build({});
  std::lock_guard Guard(Lock);
  Users += bool(Outcome->Code);
  return Outcome->Code;
}

} // namespace oclc::runtime
