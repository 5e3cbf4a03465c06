// The stored formats. A checksum would turn nearly every input away, so each is
// tried twice: as damage leaves it, and with the checksum made right again.

#include "Fuzzer.h"

#include "Program/PathObserver.h"
#include "Program/ProgramBinary.h"
#include "Program/Serialization.h"
#include "Runtime/Core/BuildCache.h"

#include <filesystem>
#include <fstream>

using namespace llvm;

namespace oclc::fuzz {

/// Changes what seal() has wrapped, apart from its first \p Kept bytes.
static std::string forge(Fuzzer &Random, StringRef Sealed, size_t Kept = 0) {
  StringRef Magic = Sealed.take_front(8), Contents = *unseal(Magic, Sealed);
  return seal(Magic, Contents.take_front(Kept).str() +
                         Random.mutate(Contents.drop_front(Kept).str()));
}

static std::string sampleBinary() {
  KernelInfo Kernel{.Name = "k", .ArgumentBlockSize = 12};
  Kernel.Arguments = {
      {.Name = "p", .Kind = ArgumentKind::Buffer, .Size = 8, .Alignment = 8},
      {.Name = "n", .Offset = 8, .Size = 4, .Alignment = 4}};
  NativeCode Code = {"x86_64", 0, {Kernel, Kernel}, 16, "object"};
  NativeCode Better = Code;
  Better.Features = feature("avx2");
  return writeProgramBinary(
      {BinaryType::Executable, "bitcode", {Code, Better}});
}

bool tryProgramBinary(Fuzzer &Random) {
  static const std::string Sample = sampleBinary();
  std::string Damaged = Random.mutate(Sample);
  bool Refused =
      errorToBool(readProgramBinary(Fuzzer::fence(Damaged)).takeError());
  expect(Refused == (Damaged != Sample), "all damage is noticed", Damaged);

  std::string Forged = forge(Random, Sample);
  Expected<ProgramBinary> Binary = readProgramBinary(Fuzzer::fence(Forged));
  if (errorToBool(Binary.takeError()))
    return false;
  if (Binary->Versions.empty())
    return true;
  // The names of unknown features are not kept.
  expect(writeProgramBinary(*Binary).size() == Forged.size() ||
             any_of(Binary->Versions,
                    [](const NativeCode &Code) {
                      return Code.Features & feature("");
                    }),
         "every byte is accounted for", Forged);
  for (const KernelInfo &Kernel : Binary->Versions.back().Kernels) {
    for (const KernelCode &Form : Kernel.Forms)
      expect(Form.VectorWidth > 0, "there is a lane", Forged);
    for (const KernelArgument &A : Kernel.Arguments)
      expect(A.Size <= Kernel.ArgumentBlockSize &&
                 A.Offset <= Kernel.ArgumentBlockSize - A.Size,
             "arguments lie in their block", Forged);
  }
  return true;
}

namespace {

/// A cache in the working directory, with one entry.
class Cache {
public:
  Cache() {
    Store.store("key", {BuildStatus::Success, "log", "binary", {{"absent.h"}}});
    for (const auto &File : std::filesystem::directory_iterator("cache"))
      if (File.path().filename() != "tally")
        Path = File.path();
    std::ifstream Stream(Path);
    Sample.assign(std::istreambuf_iterator(Stream), {});
  }

  std::optional<BuildResponse> findAfterWriting(const std::string &Entry) {
    // Ext4 would flush a file that is truncated and written again.
    std::filesystem::remove(Path);
    std::ofstream(Path) << Entry;
    return Store.find("key");
  }

  runtime::BuildCache Store = *runtime::BuildCache::open("cache", 1 << 20);
  std::filesystem::path Path;
  std::string Sample;
};

} // namespace

bool tryCacheEntry(Fuzzer &Random) {
  static Cache Stored;
  std::string Damaged = Random.mutate(Stored.Sample);
  expect(Stored.findAfterWriting(Damaged).has_value() ==
             (Damaged == Stored.Sample),
         "all damage is a miss", Damaged);

  // An entry starts with its own name.
  size_t NameSize = Stored.Path.filename().native().size();
  std::string Forged = forge(Random, Stored.Sample, NameSize);
  std::optional<BuildResponse> Hit = Stored.findAfterWriting(Forged);
  if (!Hit)
    return false;
  expect(stillHold(Hit->Dependencies), "a hit is up to date", Forged);
  return true;
}

} // namespace oclc::fuzz
