#include "Driver/BuildRequest.h"

#include "Driver/ErrorPrinter.h"
#include "Driver/Pipeline.h"
#include "Frontend/Limits.h"
#include "Program/PathObserver.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace oclc {
namespace {

constexpr char SourceName[] = "<source>";

/// The real file system, with a note of what was found at each path. It looks
/// only once, so the note tells what was compiled even if the files change.
class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  explicit RecordingFileSystem(StringRef Directory)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()),
        HasDirectory(!Directory.empty() &&
                     !getUnderlyingFS().setCurrentWorkingDirectory(Directory)) {
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return observe(Path.str()).Status;
  }
  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const PathObserver::Sight &Found = observe(Path.str());
    if (!Found.Contents)
      return Found.Contents.getError();
    return std::make_unique<Snapshot>(*Found.Status, **Found.Contents);
  }

  /// Otherwise no relative path leads anywhere.
  const bool HasDirectory;
  PathObserver Observer;

private:
  class Snapshot : public vfs::File {
  public:
    Snapshot(const vfs::Status &Status, const MemoryBuffer &Contents)
        : Status(Status), Contents(Contents) {}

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

  const PathObserver::Sight &observe(StringRef Path) {
    if (Path == SourceName || (!HasDirectory && sys::path::is_relative(Path)))
      return Nothing;
    if (auto Known = Sights.find(Path); Known != Sights.end())
      return Known->second;
    return Sights
        .try_emplace(
            Path, Observer.observe(getUnderlyingFS(), Path, limits::FileSize))
        .first->second;
  }

  const PathObserver::Sight Nothing{std::errc::no_such_file_or_directory,
                                    std::errc::no_such_file_or_directory};
  StringMap<PathObserver::Sight> Sights;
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
  if (!Opts)
    return Opts;
  Opts->Source.SearchesWorkingDirectory = true;
  Opts->Order = Request.Code;
  if (Request.Code.Checks) {
    // Reports name lines and variables.
    Opts->Source.LineTables = true;
    Opts->Source.ClangArguments.emplace_back("-debug-info-kind=limited");
  }
  Opts->HiddenFeatures = ~Request.Features;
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
withHeaders(const BuildRequest &Request,
            IntrusiveRefCntPtr<vfs::FileSystem> Disk) {
  if (Request.Headers.empty())
    return Disk;

  auto Headers = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Disk);
  Both->pushOverlay(Headers);
  // No absolute path leads to them, wherever the host program runs.
  std::ignore = Headers->setCurrentWorkingDirectory("/<headers>");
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
  auto Disk = makeIntrusiveRefCnt<RecordingFileSystem>(Request.Directory);
  if (std::optional<Product> Made =
          compile(*Opts, *Inputs, *withHeaders(Request, Disk), Log)) {
    Response.Status = BuildStatus::Success;
    Response.Binary = std::move(Made->Bytes);
    Response.Dependencies = std::move(Disk->Observer.Seen);
    Response.Repeatable = Disk->HasDirectory && !Made->UsesTime;
  }
  return Response;
}

} // namespace oclc
