// lld takes files only by path, so inputs are in memory files. The output is a
// pipe, as lld wants to create a temporary file beside any regular one.

#include "Backend/Native/Link.h"

#include "lld/Common/Driver.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <mutex>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>

LLD_HAS_DRIVER(elf)

/// What lld calls in place of each target's initialiser; see CMakeLists.txt.
extern "C" void oclcSkipInitialization() {}

/// Only link-time optimisation asks for Polly, whose own definition would bring
/// in all of it.
llvm::PassPluginLibraryInfo getPollyPluginInfo() { return {}; }

using namespace llvm;

namespace oclc {

static std::string pathOf(int Descriptor) {
  return "/proc/self/fd/" + std::to_string(Descriptor);
}

static Error runLinker(ArrayRef<std::string> Paths,
                       ArrayRef<const char *> Options) {
  SmallVector<const char *> Arguments = {"ld.lld", "--threads=1"};
  append_range(Arguments, Options);
  Arguments.push_back("-o");
  for (const std::string &Path : Paths)
    Arguments.push_back(Path.c_str());

  std::string Messages;
  raw_string_ostream OS(Messages);
  // lld has global state.
  static std::mutex Running;
  std::scoped_lock Lock(Running);
  if (lld::lldMain(Arguments, OS, OS, {{lld::Gnu, &lld::elf::link}}).retCode)
    return createStringError("linking failed: " + StringRef(Messages).rtrim());
  return Error::success();
}

static Expected<std::string> link(ArrayRef<std::string> Objects,
                                  ArrayRef<const char *> Options) {
  SmallVector<int> Descriptors;
  scope_exit CloseAll([&] { for_each(Descriptors, close); });
  // The first is the output's.
  SmallVector<std::string> Paths(1);
  for (const std::string &Object : Objects) {
    int Input = Descriptors.emplace_back(memfd_create("object", MFD_CLOEXEC));
    if (Input < 0)
      return errorCodeToError(errnoAsErrorCode());
    raw_fd_ostream OS(Input, /*shouldClose=*/false, /*unbuffered=*/true);
    OS << Object;
    if (std::error_code Failure = OS.error()) {
      OS.clear_error();
      return createStringError(
          "cannot hold the code in a memory file: " + Failure.message() +
          (Failure == std::errc::file_too_large
               ? " for the limit on file size (ulimit -f)"
               : ""));
    }
    Paths.push_back(pathOf(Input));
  }
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return errorCodeToError(errnoAsErrorCode());
  Descriptors.push_back(Pipe[0]);
  Paths.front() = pathOf(Pipe[1]);

  SmallString<0> Linked;
  std::error_code ReadFailure;
  std::thread Reader([&] {
    ReadFailure =
        errorToErrorCode(sys::fs::readNativeFileToEOF(Pipe[0], Linked));
  });
  Error Failure = runLinker(Paths, Options);
  close(Pipe[1]);
  Reader.join();
  if (Error E = joinErrors(std::move(Failure), errorCodeToError(ReadFailure)))
    return E;
  return std::string(Linked);
}

Expected<std::string> linkSharedObject(ArrayRef<std::string> Objects,
                                       ArrayRef<const char *> Options) {
  SmallVector<const char *> All = {"-shared", "-zdefs", "--hash-style=gnu"};
  append_range(All, Options);
  return link(Objects, All);
}

Expected<std::string> linkRelocatable(ArrayRef<std::string> Objects) {
  return link(Objects, {"--relocatable"});
}

} // namespace oclc
