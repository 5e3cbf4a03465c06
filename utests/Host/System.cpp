#include "Host/System.h"

#include "Host/Error.h"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace utest {

std::string readFile(const std::string &Path) {
  FILE *File = fopen(Path.c_str(), "rbe");
  if (!File)
    fail("cannot read '%s': %s", Path.c_str(), strerror(errno));
  std::string Bytes;
  char Block[16384];
  while (size_t Size = fread(Block, 1, sizeof Block, File))
    Bytes.append(Block, Size);
  int Error = ferror(File) ? errno : 0;
  fclose(File);
  if (Error)
    fail("cannot read '%s': %s", Path.c_str(), strerror(Error));
  return Bytes;
}

void writeFile(const std::string &Path, std::string_view Bytes) {
  FILE *File = fopen(Path.c_str(), "wbe");
  bool Written =
      File && fwrite(Bytes.data(), 1, Bytes.size(), File) == Bytes.size();
  if ((File && fclose(File) != 0) || !Written)
    fail("cannot write '%s': %s", Path.c_str(), strerror(errno));
}

MemoryFile::MemoryFile() : Descriptor(memfd_create("utest", MFD_CLOEXEC)) {
  if (Descriptor < 0)
    fail("cannot create a temporary file: %s", strerror(errno));
}

MemoryFile::~MemoryFile() { close(Descriptor); }

std::string MemoryFile::path() const {
  return format("/proc/self/fd/%d", Descriptor);
}

static void redirectOutput(int Descriptor) {
  fflush(stdout);
  dup2(Descriptor, STDOUT_FILENO);
}

CapturedOutput::CapturedOutput() : Saved(dup(STDOUT_FILENO)) {
  redirectOutput(File.descriptor());
}

CapturedOutput::~CapturedOutput() {
  redirectOutput(Saved);
  close(Saved);
}

std::string CapturedOutput::text() const {
  fflush(stdout);
  return readFile(File.path());
}

std::string describeExit(int Status) {
  if (WIFSIGNALED(Status))
    return format("was killed by signal %d (%s)", WTERMSIG(Status),
                  strsignal(WTERMSIG(Status)));
  return format("exited with status %d", WEXITSTATUS(Status));
}

std::string runCommand(const std::vector<std::string> &Command,
                       std::string_view Input) {
  MemoryFile Streams[3];
  writeFile(Streams[STDIN_FILENO].path(), Input);
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (int I = 0; I < 3; ++I)
    posix_spawn_file_actions_adddup2(&Actions, Streams[I].descriptor(), I);

  std::vector<char *> Words;
  std::string Line;
  for (const std::string &Word : Command) {
    Words.push_back(const_cast<char *>(Word.c_str()));
    Line += quoteForShell(Word) + " ";
  }
  Words.push_back(nullptr);
  pid_t Child;
  int Error =
      posix_spawnp(&Child, Words[0], &Actions, nullptr, Words.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  int Status = 0;
  if (Error || waitpid(Child, &Status, 0) < 0)
    fail("cannot run '%s': %s", Words[0], strerror(Error ? Error : errno));
  if (Status != 0)
    fail("%s%s:\n%s", Line.c_str(), describeExit(Status).c_str(),
         readFile(Streams[STDERR_FILENO].path()).c_str());
  return readFile(Streams[STDOUT_FILENO].path());
}

std::vector<std::string> splitWords(std::string_view Text) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (char C : Text) {
    if (!Quote && isspace(static_cast<unsigned char>(C))) {
      InWord = false;
      continue;
    }
    if (!InWord)
      Words.emplace_back();
    InWord = true;
    if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? 0 : C;
    else
      Words.back() += C;
  }
  return Words;
}

std::string quoteForShell(const std::string &Word) {
  bool Plain = !Word.empty();
  std::string Quoted = "'";
  for (char C : Word) {
    Plain &= isalnum(static_cast<unsigned char>(C)) || strchr("_-+=./,:", C);
    Quoted += C == '\'' ? std::string("'\\''") : std::string(1, C);
  }
  return Plain ? Word : Quoted + "'";
}

std::string executablePath() {
  char Path[PATH_MAX];
  ssize_t Size = readlink("/proc/self/exe", Path, sizeof Path);
  if (Size < 0)
    fail("cannot find the running executable: %s", strerror(errno));
  return {Path, static_cast<size_t>(Size)};
}

/// The folder above bin/.
static std::string prefix() {
  std::string Path = executablePath();
  return Path.substr(0, Path.rfind('/', Path.rfind('/') - 1));
}

std::string compilerPath() { return prefix() + "/bin/oclc"; }
std::string runtimePath() { return prefix() + "/" OCLC_RUNTIME_PATH; }
std::string kernelFolder() { return prefix() + "/" OCLC_KERNEL_FOLDER; }

} // namespace utest
