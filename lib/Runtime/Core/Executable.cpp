#include "Runtime/Core/Executable.h"

#include "Program/Serialization.h"
#include "Runtime/Core/Compiler.h"
#include "Runtime/Core/Platform.h"

using namespace llvm;

namespace oclc::runtime {

static bool isBlock(const KernelInfo &Kernel) {
  return Kernel.Name.starts_with(BlockKernelPrefix);
}

Expected<std::shared_ptr<const Executable>>
Executable::load(NativeCode Code, std::optional<BuildRequest> Origin,
                 bool FlushesDenormals) {
  auto Loaded = std::make_shared<Executable>();
  Loaded->GlobalVariableSize = Code.GlobalVariableSize;
  Loaded->FlushesDenormals = FlushesDenormals;
  Loaded->IsDeferred = Code.SharedObject.empty();
  Loaded->Origin = std::move(Origin);
  if (!Code.Checks.empty()) {
    Decoder In(Code.Checks);
    In(Loaded->Checks);
    // Whoever loads it makes native code from the bitcode.
    Loaded->Whole = writeProgramBinary(
        {BinaryType::Executable, std::move(Loaded->Checks.Original)});
  }
  for (auto [Index, Info] : enumerate(Code.Kernels)) {
    KernelInfo Own = Info;
    Own.Forms.clear();
    LoadedKernel &Kernel = (isBlock(Info) ? Loaded->Blocks : Loaded->Kernels)
                               .emplace_back(*Loaded, std::move(Own));
    if (Loaded->isChecked())
      Kernel.Checks = &Loaded->Checks.Kernels.at(Index);
  }
  if (!Loaded->IsDeferred)
    if (Error Failure = Loaded->addStoredForms(Code))
      return Failure;
  return Loaded;
}

Error Executable::addStoredForms(NativeCode &Code) const {
  auto Home =
      std::make_shared<Library>(std::move(Code.SharedObject), !Code.HasState);
  size_t Taken[2] = {};
  for (KernelInfo &Info : Code.Kernels) {
    const LoadedKernel &Kernel =
        (isBlock(Info) ? Blocks : Kernels).at(Taken[isBlock(Info)]++);
    if (Error Failure = Kernel.addStored(std::move(Info.Forms), Home))
      return Failure;
  }
  return Error::success();
}

Expected<std::string> Executable::order(CodeOrder Code,
                                        bool OnlyFromCache) const {
  BuildRequest Request = *Origin;
  Request.Code = std::move(Code);
  BuildResponse Response =
      Machine::get().compiler().build(std::move(Request), OnlyFromCache);
  if (Response.Status != BuildStatus::Success)
    return createStringError(StringRef(Response.Log).rtrim());
  return std::move(Response.Binary);
}

Expected<StringRef> Executable::wholeBinary() const {
  std::lock_guard Guard(Lock);
  if (!Whole.empty())
    return Whole;
  if (Error Failure = order({}).moveInto(Whole))
    return Failure;
  // From now on, no launch has to wait for its code.
  ProgramBinary Made;
  if (Error Failure = readProgramBinary(Whole).moveInto(Made))
    return Failure;
  if (NativeCode *Code = Made.codeForHost(); Code && Made.MayBeRemade)
    if (Error Failure = addStoredForms(*Code))
      return Failure;
  return Whole;
}

} // namespace oclc::runtime
