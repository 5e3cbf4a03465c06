// Runs a program with our platform as the only one, and its checks on. Each
// process of the program prints its own reports, and adds them to a journal,
// from which the summary is made even if the program crashes.

#include "Findings/Settings.h"
#include "Program/Serialization.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace oclc;
using namespace oclc::check;

static constexpr char Help[] =
    R"(usage: oclc-check [OPTION...] PROGRAM [ARGUMENT...]

Runs an OpenCL program on the CPU, and reports the mistakes of its kernels.

  --checks=KIND,...   Look only for these kinds
  --enable=KIND,...   Look for these too
  --disable=KIND,...  Do not look for these
  --leaks             Report objects that are never released
  --stop              End at the first report, or break there in a debugger
  --suppress=FILE     Leave out what the lines KIND:PATTERN of FILE match
  --sarif=FILE        Write the reports to FILE as SARIF too
  --exit-status=N     Exit with N in place of 1 if anything is found
  --lanes-from=N      Use SIMD lanes for launches from N work-items (1024)
  --device-type=TYPE  Have the device say that it is a gpu or an accelerator
  --help, --version

The kinds are out-of-bounds, data-race, uninitialized, barrier-divergence,
misaligned, access-flags and api; uniform-write, which is off; and all.
)";

static Error writeFile(const Twine &Path, StringRef Contents) {
  return writeToOutput(Path.str(), [&](raw_ostream &Out) {
    Out << Contents;
    return Error::success();
  });
}

/// The runtime is in lib/ and we are in bin/, in the build tree and installed.
static Error prepare(const std::string &Folder, const Settings &Given) {
  std::string Self = sys::fs::getMainExecutable(nullptr, nullptr);
  std::string Runtime =
      sys::path::parent_path(sys::path::parent_path(Self)).str() +
      "/lib/" OCLC_RUNTIME;
  if (std::error_code Failure =
          sys::fs::access(Runtime, sys::fs::AccessMode::Exist))
    return createFileError(Runtime, Failure);
  setenv("OCL_ICD_VENDORS", (Folder + "/").c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");
  setenv("OCLC_CHECK", (FolderMark + Folder).c_str(), 1);
  Encoder Encoded;
  Encoded(Given);
  return joinErrors(writeFile(Folder + "/oclc.icd", Runtime + "\n"),
                    writeFile(Folder + SettingsFile, Encoded.Bytes));
}

/// Returns the program's status as a shell gives it.
static Expected<int> runProgram(char **Command) {
  static pid_t Child;
  if (int Failure =
          posix_spawnp(&Child, Command[0], nullptr, nullptr, Command, environ))
    return createStringError(Twine("cannot run '") + Command[0] +
                             "': " + strerror(Failure));
  // A terminal sends these two to the program as well.
  signal(SIGINT, SIG_IGN);
  signal(SIGQUIT, SIG_IGN);
  for (int Each : {SIGTERM, SIGHUP})
    signal(Each, [](int Number) { kill(Child, Number); });
  int Status = 0;
  waitpid(Child, &Status, 0);
  if (!WIFSIGNALED(Status))
    return WEXITSTATUS(Status);
  errs() << "oclc-check: the program was ended by a signal: "
         << strsignal(WTERMSIG(Status)) << "\n";
  return 128 + WTERMSIG(Status);
}

/// An entry without a key says that a kernel has run.
static Findings readJournal(const std::string &Path) {
  Findings All;
  bool HasRun = false;
  if (auto Journal = MemoryBuffer::getFile(Path))
    for (Decoder In((*Journal)->getBuffer()); !In.finished();) {
      Finding Entry;
      In(Entry);
      if (In.failed())
        break;
      HasRun |= Entry.Key.empty();
      if (!Entry.Key.empty())
        All.add(Entry);
    }
  if (!HasRun)
    errs() << "oclc-check: warning: no kernel was checked; a program that asks "
              "for a GPU needs --device-type=gpu\n";
  return All;
}

static Expected<int> run(char **Next) {
  Settings Given;
  while (*Next && **Next == '-') {
    StringRef Option = *Next++;
    if (Option == "--")
      break;
    if (Option == "--help" || Option == "-h" || Option == "--version") {
      outs() << (Option == "--version" ? "oclc-check " OCLC_VERSION "\n"
                                       : Help);
      return 0;
    }
    if (Option.consume_front("--device-type=")) {
      if (!is_contained({"cpu", "gpu", "accelerator"}, Option))
        return createStringError(
            "'--device-type' takes cpu, gpu or accelerator");
      setenv("OCLC_DEVICE_TYPE", Option.str().c_str(), 1);
    } else if (Error E = Given.apply(Option)) {
      return E;
    }
  }
  if (!*Next)
    return createStringError("no program to run; see --help");

  SmallString<128> Made;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("oclc-check", Made))
    return createStringError("cannot make a temporary folder: " +
                             Failure.message());
  std::ignore = sys::fs::make_absolute(Made);
  std::string Folder(Made);
  scope_exit Remove([&] { std::ignore = sys::fs::remove_directories(Folder); });
  if (Error E = prepare(Folder, Given))
    return E;
  Expected<int> Status = runProgram(Next);
  if (!Status)
    return Status;
  return conclude(readJournal(Folder + JournalFile), Given, *Status);
}

int main(int, char **Arguments) {
  Expected<int> Status = run(Arguments + 1);
  if (Status)
    return *Status;
  logAllUnhandledErrors(Status.takeError(), errs(), "oclc-check: error: ");
  return UsageStatus;
}
