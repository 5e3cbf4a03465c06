#include "Driver/OutputFiles.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstdlib>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace oclc {
namespace {

struct Destination {
  const OutputFile *Output;
  fs::file_status Status;
  /// With links resolved. Empty for standard output, a device or a pipe, which
  /// are written in place.
  std::string Path;
  /// The file beside it that holds the bytes until all outputs are complete.
  std::string Staged;

  Error failure(const Twine &Cause) const {
    return createStringError("cannot write '" + Output->Path + "': " + Cause);
  }
};

} // namespace

static Error resolve(Destination &D) {
  StringRef Path = D.Output->Path;
  if (Path == "-")
    return Error::success();
  bool Exists = !fs::status(Path, D.Status);
  if (fs::is_directory(D.Status) || Path.ends_with("/"))
    return D.failure("it is a folder");
  // /dev/stdout may lead to a file that the shell has opened for appending.
  if (fs::is_other(D.Status) || Path == "/dev/stdout")
    return Error::success();

  SmallString<256> Real;
  StringRef Folder = sys::path::parent_path(Path);
  std::error_code EC = Exists
                           ? fs::real_path(Path, Real)
                           : fs::real_path(Folder.empty() ? "." : Folder, Real);
  if (Exists && !EC)
    EC = fs::access(Real, fs::AccessMode::Write);
  if (EC)
    return D.failure(EC.message());
  if (!Exists)
    sys::path::append(Real, sys::path::filename(Path));
  D.Path = Real.str();
  return Error::success();
}

static Error checkClashes(ArrayRef<Destination> Destinations,
                          ArrayRef<std::string> Inputs) {
  for (const Destination &D : Destinations) {
    for (const Destination *Other = Destinations.begin(); Other != &D; ++Other)
      if (!D.Path.empty() && Other->Path == D.Path)
        return D.failure("two outputs have this name");
    if (!fs::is_regular_file(D.Status))
      continue;
    for (const std::string &Input : Inputs) {
      fs::file_status Status;
      if (!(Input == "-" ? fs::status(0, Status) : fs::status(Input, Status)) &&
          fs::equivalent(Status, D.Status))
        return D.failure("it is also an input");
    }
  }
  return Error::success();
}

static Error writeAll(raw_fd_ostream &OS, const Destination &D) {
  OS << D.Output->Bytes;
  D.Output->Path == "-" ? OS.flush() : OS.close();
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC ? D.failure(EC.message()) : Error::success();
}

static Error stage(Destination &D) {
  // LLVM's TempFile would take a % in the folder's name for a place to fill in.
  SmallString<256> Path = sys::path::parent_path(D.Path);
  sys::path::append(Path, ".oclc-" + Twine::utohexstr(arc4random()));
  int File;
  if (std::error_code EC = fs::openFileForWrite(Path, File, fs::CD_CreateNew))
    return D.failure(EC.message());
  D.Staged = Path.str();
  raw_fd_ostream OS(File, /*shouldClose=*/true, /*unbuffered=*/true);
  if (fs::exists(D.Status))
    if (std::error_code EC = fs::setPermissions(File, D.Status.permissions()))
      return D.failure(EC.message());
  return writeAll(OS, D);
}

static Error writeInPlace(const Destination &D) {
  std::error_code EC;
  raw_fd_ostream OS(D.Output->Path, EC, fs::OF_Append);
  return EC ? D.failure(EC.message()) : writeAll(OS, D);
}

Error writeOutputFiles(ArrayRef<OutputFile> Outputs,
                       ArrayRef<std::string> Inputs) {
  // A reader that has gone ends the process only after the clean-up.
  sigset_t BrokenPipe, Mask;
  sigemptyset(&BrokenPipe);
  sigaddset(&BrokenPipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &BrokenPipe, &Mask);
  scope_exit Unblock([&] { pthread_sigmask(SIG_SETMASK, &Mask, nullptr); });

  std::vector<Destination> Destinations;
  scope_exit Discard([&] {
    for (Destination &D : Destinations)
      if (!D.Staged.empty())
        std::ignore = fs::remove(D.Staged);
  });
  for (const OutputFile &Output : Outputs)
    if (Error E = resolve(Destinations.emplace_back(&Output)))
      return E;
  if (Error E = checkClashes(Destinations, Inputs))
    return E;

  for (Destination &D : Destinations)
    if (Error E = D.Path.empty() ? Error::success() : stage(D))
      return E;
  for (Destination &D : Destinations)
    if (Error E = D.Path.empty() ? writeInPlace(D) : Error::success())
      return E;
  for (Destination &D : Destinations) {
    if (D.Staged.empty())
      continue;
    if (std::error_code EC = fs::rename(D.Staged, D.Path))
      return D.failure(EC.message());
    D.Staged.clear();
  }
  return Error::success();
}

} // namespace oclc
