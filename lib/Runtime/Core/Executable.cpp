#include "Runtime/Core/Executable.h"

#include "Program/Serialization.h"
#include "Runtime/Core/Compiler.h"
#include "Runtime/Core/Platform.h"

using namespace llvm;

namespace oclc::runtime {

const LoadedForm *LoadedKernel::find(const LaunchFacts &Facts) const {
  const LoadedForm *Form = First.load(std::memory_order_acquire);
  while (Form && !Facts.implies(Form->Code.Assumes))
    Form = Form->Next.load(std::memory_order_acquire);
  return Form;
}

Error LoadedKernel::add(KernelCode Code,
                        const std::shared_ptr<Library> &Home) const {
  std::shared_ptr<const Mapping> Mapped;
  if (Error Failure = Home->map().moveInto(Mapped))
    return Failure;
  char *Entry = Mapped->find(Code.Symbol);
  if (!Entry)
    return createStringError("the program has no code for kernel '" +
                             Info.Name + "'");
  auto &Link = Forms.empty() ? First : Forms.back().Next;
  Link.store(&Forms.emplace_back(std::move(Code), Home, Entry - Mapped->base()),
             std::memory_order_release);
  return Error::success();
}

Expected<const LoadedForm *> LoadedKernel::obtain(LaunchFacts Facts) const {
  // A kernel whose launches keep changing gets a form that serves most of them.
  constexpr size_t MaxParticularForms = 2;
  std::lock_guard Guard(Lock);
  if (const LoadedForm *Known = find(Facts))
    return Known;
  if (Forms.size() >= MaxParticularForms)
    Facts = {.MaxReach = Facts.MaxReach, .HasOneRow = Facts.HasOneRow};
  std::string Bytes;
  ProgramBinary Made;
  if (Error Failure =
          Program.order({CodeOrder::Extent::OneForm, Info.Name, Facts})
              .moveInto(Bytes))
    return Failure;
  if (Error Failure = readProgramBinary(Bytes).moveInto(Made))
    return Failure;
  NativeCode *Code = Made.codeForHost();
  if (!Code || Code->Kernels.size() != 1 ||
      Code->Kernels[0].Forms.size() != 1 ||
      !Facts.implies(Code->Kernels[0].Forms[0].Assumes))
    return createStringError(
        "the compiler has made other code than was ordered");
  if (Error Failure =
          add(std::move(Code->Kernels[0].Forms[0]),
              std::make_shared<Library>(std::move(Code->SharedObject),
                                        /*MayUnmap=*/true)))
    return Failure;
  return &Forms.back();
}

Expected<std::shared_ptr<const Executable>>
Executable::load(NativeCode Code, BuildRequest Origin, bool FlushesDenormals) {
  auto Loaded = std::make_shared<Executable>();
  Loaded->GlobalVariableSize = Code.GlobalVariableSize;
  Loaded->FlushesDenormals = FlushesDenormals;
  Loaded->IsDeferred = Code.SharedObject.empty();
  if (Loaded->IsDeferred)
    Loaded->Origin = std::move(Origin);
  if (!Code.Checks.empty()) {
    Decoder In(Code.Checks);
    In(Loaded->Checks);
    // Whoever loads it makes native code from the bitcode.
    Loaded->Whole = writeProgramBinary(
        {BinaryType::Executable, std::move(Loaded->Checks.Original)});
  }
  auto Home =
      std::make_shared<Library>(std::move(Code.SharedObject), !Code.HasState);
  for (auto [Index, Info] : enumerate(Code.Kernels)) {
    std::vector<KernelCode> Forms = std::exchange(Info.Forms, {});
    auto &List = Info.Name.starts_with(BlockKernelPrefix) ? Loaded->Blocks
                                                          : Loaded->Kernels;
    LoadedKernel &Kernel = List.emplace_back(*Loaded, std::move(Info));
    if (Loaded->isChecked())
      Kernel.Checks = &Loaded->Checks.Kernels.at(Index);
    for (KernelCode &Form : Forms)
      if (Error Failure = Kernel.add(std::move(Form), Home))
        return Failure;
    if (!Loaded->IsDeferred && !Kernel.find({}))
      return createStringError("kernel '" + Kernel.Info.Name +
                               "' has no form for every launch");
  }
  return Loaded;
}

Expected<std::string> Executable::order(CodeOrder Code) const {
  BuildRequest Request = Origin;
  Request.Code = std::move(Code);
  BuildResponse Response = Machine::get().compiler().build(std::move(Request));
  if (Response.Status != BuildStatus::Success)
    return createStringError(StringRef(Response.Log).rtrim());
  return std::move(Response.Binary);
}

Expected<StringRef> Executable::wholeBinary() const {
  std::lock_guard Guard(Lock);
  if (Whole.empty())
    if (Error Failure = order({}).moveInto(Whole))
      return Failure;
  return Whole;
}

} // namespace oclc::runtime
