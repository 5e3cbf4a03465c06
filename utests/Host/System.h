// Files, child processes, and where the parts of oclc lie.

#ifndef OCLC_UTESTS_HOST_SYSTEM_H
#define OCLC_UTESTS_HOST_SYSTEM_H

#include <string>
#include <string_view>
#include <vector>

namespace utest {

std::string readFile(const std::string &Path);
void writeFile(const std::string &Path, std::string_view Bytes);

/// An anonymous file, for the standard streams of a child or a kernel.
class MemoryFile {
public:
  MemoryFile();
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile();

  int descriptor() const { return Descriptor; }
  std::string path() const;

private:
  int Descriptor;
};

/// Takes this process's standard output for as long as it lives.
class CapturedOutput {
public:
  CapturedOutput();
  ~CapturedOutput();

  std::string text() const;

private:
  MemoryFile File;
  int Saved;
};

/// Runs a command on Input and returns its standard output. Fails with its
/// standard error unless it exits with 0.
std::string runCommand(const std::vector<std::string> &Command,
                       std::string_view Input);

/// Says how a process ended, given its status from waitpid.
std::string describeExit(int Status);

/// Splits at white space outside quotes, and removes the quotes.
std::vector<std::string> splitWords(std::string_view Text);

/// Returns Word as a POSIX shell must be given it.
std::string quoteForShell(const std::string &Word);

// The build tree and an installed tree have the same layout, and these are
// found relative to the running executable.
std::string executablePath();
std::string compilerPath();
std::string runtimePath();
std::string kernelFolder();

} // namespace utest

#endif
