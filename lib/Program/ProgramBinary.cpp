#include "Program/ProgramBinary.h"

#include "Program/CounterABI.h"
#include "Program/Device.h"
#include "Program/KernelEncoding.h"
#include "Program/LaunchABI.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace oclc {

static constexpr StringLiteral Magic = "OCLCPROG";

static void codeFeatures(Encoder &Out, FeatureSet Features) {
  std::vector<std::string> Names;
  for (std::string_view Name : FeatureNames)
    if (Features & feature(Name))
      Names.emplace_back(Name);
  Out(Names);
}

static void codeFeatures(Decoder &In, FeatureSet &Features) {
  std::vector<std::string> Names;
  In(Names);
  for (const std::string &Name : Names)
    Features |= feature(Name);
}

template <class Coder> static void members(Coder &C, NativeCode &N) {
  C(N.Architecture);
  codeFeatures(C, N.Features);
  C(N.Kernels, N.GlobalVariableSize, N.SharedObject, N.FlushesDenormals,
    N.HasState, N.Checks);
}

/// Checks what the runtime relies on when it fills an argument block.
static bool isConsistent(const KernelInfo &Kernel) {
  auto IsUsable = [&](const KernelCode &Form) {
    return Form.VectorWidth > 0 && all_of(Form.Counters, [&](uint32_t Bits) {
             auto [Index, Type] = Counter::unpack(Bits);
             return Index < Kernel.Arguments.size() &&
                    Kernel.Arguments[Index].Kind == ArgumentKind::Buffer &&
                    Type <= CounterType::Double;
           });
  };
  auto Fits = [&](const KernelArgument &Argument) {
    return Argument.Kind <= ArgumentKind::Queue &&
           Argument.Space <= GenericSpace &&
           Argument.Access <= AccessQualifier::ReadWrite &&
           (Argument.Kind == ArgumentKind::Value ||
            Argument.Size == sizeof(uint64_t)) &&
           uint64_t(Argument.Offset) + Argument.Size <=
               Kernel.ArgumentBlockSize;
  };
  return Kernel.SubGroupSize > 0 && all_of(Kernel.Forms, IsUsable) &&
         all_of(Kernel.Arguments, Fits);
}

NativeCode *ProgramBinary::codeForHost() {
  std::vector<FeatureSet> Needs;
  Needs.reserve(Versions.size());
  for (const NativeCode &Code : Versions)
    Needs.push_back(Code.Architecture == device::HostArchitecture
                        ? Code.Features
                        : ~FeatureSet(0));
  size_t Best = chooseVersion(Needs);
  return Best < Versions.size() ? &Versions[Best] : nullptr;
}

bool isProgramBinary(StringRef Bytes) { return Bytes.starts_with(Magic); }

std::string writeProgramBinary(const ProgramBinary &Binary) {
  Encoder Out;
  Out(BinaryFormatVersion, LaunchABIVersion, Binary.Type, Binary.Bitcode,
      uint8_t(Binary.Versions.size()));
  for (const NativeCode &Code : Binary.Versions)
    Out(Code);
  Out(Binary.MayBeRemade);
  return seal(Magic, Out.Bytes);
}

Expected<ProgramBinary> readProgramBinary(StringRef Bytes) {
  if (!isProgramBinary(Bytes))
    return createStringError("not a program binary");
  std::optional<StringRef> Contents = unseal(Magic, Bytes);
  if (!Contents)
    return createStringError("the program binary is truncated or altered");

  ProgramBinary Binary;
  uint32_t Format = 0, LaunchABI = 0;
  Decoder In(*Contents);
  In(Format, LaunchABI, Binary.Type, Binary.Bitcode);
  bool Valid = !In.failed() && Binary.Type <= BinaryType::Library;
  if (Format >= FirstFormatWithUsableCode && Format <= BinaryFormatVersion &&
      LaunchABI == LaunchABIVersion) {
    uint8_t Count = 0;
    In.Format = Format;
    In(Count);
    Binary.Versions.resize(Count);
    for (NativeCode &Code : Binary.Versions) {
      In(Code);
      Valid &= all_of(Code.Kernels, isConsistent);
    }
    if (Format >= 3)
      In(Binary.MayBeRemade);
    Valid &= In.finished();
  }
  if (!Valid)
    return createStringError("the program binary is malformed");
  return Binary;
}

} // namespace oclc
