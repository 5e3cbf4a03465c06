#include "Runtime/Check/Session.h"

#include "Program/BuildProtocol.h"
#include "Program/Serialization.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::check {

static Error readSettings(StringRef Text, Settings &Given,
                          std::string &Journal) {
  if (Text.front() == FolderMark) {
    std::string Folder = Text.drop_front().str();
    auto File = MemoryBuffer::getFile(Folder + SettingsFile);
    Decoder In(File ? (*File)->getBuffer() : "");
    In(Given);
    Journal = Folder + JournalFile;
    return In.finished() ? Error::success()
                         : createStringError("its oclc-check has ended");
  }
  std::optional<std::vector<std::string>> Words = splitOptions(Text);
  if (!Words)
    return createStringError("a quotation mark is not closed");
  for (const std::string &Word : *Words)
    if (Error E = Word == "1" ? Error::success() : Given.apply(Word))
      return E;
  return Error::success();
}

Session *Session::open() {
  StringRef Text = getenv("OCLC_CHECK");
  if (Text.empty() || Text == "0")
    return nullptr;
  Settings Given;
  std::string Journal;
  if (Error E = readSettings(Text, Given, Journal)) {
    // A run without its checks would pass for a clean one.
    fprintf(stderr, "oclc-check: error: in OCLC_CHECK: %s\n",
            toString(std::move(E)).c_str());
    fflush(nullptr);
    _exit(UsageStatus);
  }
  auto *New = new Session(std::move(Given), std::move(Journal));
  on_exit([](int Status, void *) { get()->ProgramStatus = Status; }, nullptr);
  pthread_atfork([] { get()->Lock.lock(); }, [] { get()->Lock.unlock(); },
                 [] {
                   get()->All = {};
                   get()->Lock.unlock();
                 });
  return New;
}

void Session::record(const Finding &Entry) {
  if (Journal.empty())
    return;
  Encoder Out;
  Out(Entry);
  // Other processes add to it too, so an entry is one write.
  int File =
      ::open(Journal.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (write(File, Out.Bytes.data(), Out.Bytes.size()) < 0)
    perror("oclc-check: cannot write the journal");
  ::close(File);
}

static bool isDebugged() {
  auto Status = MemoryBuffer::getFileAsStream("/proc/self/status");
  return Status && !(*Status)->getBuffer().contains("TracerPid:\t0\n");
}

/// A program from a binary or SPIR-V may name files that are on the disk.
static void readLine(Frame &At) {
  if (!At.Text.empty() || At.Line == 0)
    return;
  auto File = MemoryBuffer::getFile(At.File);
  StringRef Rest = File ? (*File)->getBuffer() : "";
  for (uint32_t Line = 1; Line < At.Line && !Rest.empty(); ++Line)
    Rest = Rest.split('\n').second;
  At.Text = Rest.split('\n').first.rtrim();
}

bool Session::report(Finding Found) {
  if (!Given.wants(Found.Which) || Given.suppresses(Found))
    return false;
  std::lock_guard Guard(Lock);
  Found.Count = 1;
  if (All.has(Found.Key)) {
    Found = {Found.Key, 1};
    All.add(Found);
    record(Found);
    return false;
  }
  for_each(Found.Stack, readLine);
  for (Note &Each : Found.Notes)
    readLine(Each.At);
  All.add(Found);
  record(Found);
  fputs(Found.str().c_str(), stderr);
  if (Given.Stops && !isDebugged())
    stop();
  return Given.Stops;
}

void Session::count(const std::string &Key, uint64_t Count) {
  std::lock_guard Guard(Lock);
  if (Count == 0 || !All.has(Key))
    return;
  All.add({Key, Count});
  record({Key, Count});
}

void Session::reportCall(const std::string &Function, std::string Reason,
                         StringRef Place) {
  if (report({.Key = Function + " " + Place.str(),
              .Which = Kind::API,
              .Message = std::move(Reason),
              .Subject = Function}))
    raise(SIGTRAP);
}

void Session::noteLaunch() {
  if (!HasLaunched.exchange(true))
    record({});
}

void Session::stop() {
  int Status = Journal.empty() ? conclude(All, Given, 0) : Given.ExitStatus;
  fflush(nullptr);
  _exit(Status);
}

void Session::close() {
  std::lock_guard Guard(Lock);
  if (!Journal.empty())
    return;
  if (int Status = conclude(All, Given, ProgramStatus);
      Status != ProgramStatus) {
    fflush(nullptr);
    _exit(Status);
  }
}

} // namespace oclc::check
