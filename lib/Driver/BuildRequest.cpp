#include "Driver/BuildRequest.h"

#include "Driver/ErrorPrinter.h"
#include "Driver/Pipeline.h"
#include "Frontend/Limits.h"
#include "Program/Device.h"
#include "Program/Serialization.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace oclc {
namespace {

constexpr char SourceName[] = "<source>";

/// The real file system, with a note of what was found at each path. A file is
/// read once, so its checksum is that of the bytes that were compiled.
class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  explicit RecordingFileSystem(std::vector<Dependency> &Dependencies)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()),
        Dependencies(Dependencies) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    observe(Path.str());
    return ProxyFileSystem::status(Path);
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    StringRef Name = observe(Path.str());
    const std::unique_ptr<MemoryBuffer> &Contents = Seen[Name];
    ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Name);
    if (!Contents || !Status)
      return ProxyFileSystem::openFileForRead(Name);
    return std::make_unique<Snapshot>(*Status, *Contents);
  }

private:
  class Snapshot : public vfs::File {
  public:
    Snapshot(const vfs::Status &Status, const MemoryBuffer &Contents)
        : Status(
              vfs::Status::copyWithNewSize(Status, Contents.getBufferSize())),
          Contents(Contents) {}

    ErrorOr<vfs::Status> status() override { return Status; }
    ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t,
                                                     bool, bool) override {
      return MemoryBuffer::getMemBuffer(Contents.getMemBufferRef());
    }
    std::error_code close() override { return {}; }

  private:
    vfs::Status Status;
    const MemoryBuffer &Contents;
  };

  /// Gives a lasting copy of \p Path.
  StringRef observe(StringRef Path) {
    auto [Entry, IsNew] = Seen.try_emplace(Path);
    if (!IsNew || Path == SourceName || Path == ".")
      return Entry->first();
    Dependency &Found = Dependencies.emplace_back(Path.str());
    ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
    if (Status && Status->isDirectory())
      Found.Found = Dependency::State::Directory;
    if (!Status || !Status->isRegularFile() ||
        Status->getSize() > limits::FileSize)
      return Entry->first();
    if (auto File = getUnderlyingFS().getBufferForFile(
            Path, /*FileSize=*/-1, /*RequiresNullTerminator=*/true,
            /*IsVolatile=*/true)) {
      Found.Found = Dependency::State::File;
      Found.Checksum = checksum((*File)->getBuffer());
      Entry->second = std::move(*File);
    }
    return Entry->first();
  }

  std::vector<Dependency> &Dependencies;
  StringMap<std::unique_ptr<MemoryBuffer>> Seen;
};

} // namespace

static Expected<Options> parseBuildOptions(const BuildRequest &Request) {
  std::optional<std::vector<std::string>> Words = splitOptions(Request.Options);
  if (!Words)
    return createStringError("a quotation mark in the options is not closed");
  std::vector<const char *> Arguments;
  // The program's own headers seem to lie in the working directory.
  if (!Request.Headers.empty())
    Arguments.push_back("-I.");
  for (const std::string &Word : *Words)
    Arguments.push_back(Word.c_str());

  Expected<Options> Opts = parseOptions(Arguments, OptionSource::HostProgram);
  if (Opts && Opts->Wanted == Goal::Library &&
      Request.Action != BuildAction::Link)
    return createStringError("'-create-library' is only for clLinkProgram");
  if (Opts && Request.Action == BuildAction::Compile)
    Opts->Wanted = Goal::Object;
  if (Opts)
    std::ranges::set_difference(device::hostFeatures(), Request.Features,
                                std::back_inserter(Opts->HiddenFeatures));
  return Opts;
}

static Expected<std::vector<InputFile>> inputsOf(const BuildRequest &Request) {
  if (Request.Inputs.empty())
    return createStringError("no input programs");
  std::vector<InputFile> Inputs;
  for (const auto &[Index, Input] : enumerate(Request.Inputs)) {
    if (Input.Kind == InputKind::Source &&
        Input.Bytes.size() > limits::FileSize)
      return createStringError("the source is larger than the limit of " +
                               Twine(limits::FileSize >> 20) + " MiB");
    std::string Name = "<program " + std::to_string(Index) + ">";
    if (Input.Kind == InputKind::Source)
      // Host programs often count a string's terminator in its length.
      Inputs.push_back({SourceName, FileKind::Source,
                        StringRef(Input.Bytes).rtrim('\0').str()});
    else
      Inputs.push_back({Name,
                        Input.Kind == InputKind::SPIRV
                            ? FileKind::SPIRV
                            : FileKind::ProgramBinary,
                        Input.Bytes});
  }
  return Inputs;
}

static IntrusiveRefCntPtr<vfs::FileSystem>
createFileSystem(const BuildRequest &Request, BuildResponse &Response) {
  auto Disk = makeIntrusiveRefCnt<RecordingFileSystem>(Response.Dependencies);
  // If the directory is gone, relative paths lead nowhere that matters.
  if (Disk->setCurrentWorkingDirectory(Request.Directory)) {
    std::ignore = Disk->setCurrentWorkingDirectory("/");
    Response.Repeatable = false;
  }
  if (Request.Headers.empty())
    return Disk;

  auto Headers = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Disk);
  Both->pushOverlay(Headers);
  // Of two headers with one name, the first stays, as OpenCL requires.
  for (const EmbeddedHeader &Header : Request.Headers)
    if (!Header.Name.empty())
      Headers->addFileNoOwn(Header.Name, /*ModificationTime=*/0,
                            MemoryBufferRef(Header.Text, Header.Name));
  return Both;
}

BuildResponse runBuild(const BuildRequest &Request) {
  BuildResponse Response;
  raw_string_ostream Log(Response.Log);
  Expected<Options> Opts = parseBuildOptions(Request);
  if (!Opts) {
    Response.Status = BuildStatus::InvalidOptions;
    printErrors(Opts.takeError(), Log);
    return Response;
  }
  Expected<std::vector<InputFile>> Inputs = inputsOf(Request);
  if (!Inputs) {
    printErrors(Inputs.takeError(), Log);
    return Response;
  }
  if (std::optional<Product> Made =
          compile(*Opts, *Inputs, *createFileSystem(Request, Response), Log)) {
    Response.Status = BuildStatus::Success;
    Response.Binary = std::move(Made->Bytes);
    Response.Repeatable &= !Made->UsesTime;
  }
  return Response;
}

} // namespace oclc
