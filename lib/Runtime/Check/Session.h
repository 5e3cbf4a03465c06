// The checker's state in one process: its settings, and what it has found.

#ifndef OCLC_RUNTIME_CHECK_SESSION_H
#define OCLC_RUNTIME_CHECK_SESSION_H

#include "Findings/Settings.h"
#include "Runtime/Check/Blocks.h"

#include <atomic>

namespace oclc::check {

class Session {
public:
  /// Null unless OCLC_CHECK is set. It is never destroyed.
  static Session *get() {
    static Session *const Instance = open();
    return Instance;
  }

  /// Prints \p Found if its place is new. Returns whether to break into the
  /// debugger now.
  bool report(Finding Found);
  /// For further occurrences of what has been reported.
  void count(const std::string &Key, uint64_t Count);
  /// The same for an API call, and it breaks by itself.
  void reportCall(const std::string &Function, std::string Reason,
                  llvm::StringRef Place);
  void noteLaunch();
  /// Lanes pay only for a large launch.
  bool prefersPlainForm(uint64_t Items) const {
    return followsGroups(Instrumented) && Items < Given.LanesFrom;
  }
  /// At exit. Unless oclc-check does, it prints the summary and sets the
  /// status.
  void close();

  const Settings Given;
  const uint32_t Instrumented = Given.instrumentation();
  Blocks Memory;

private:
  Session(Settings Given, std::string Journal)
      : Given(std::move(Given)), Journal(std::move(Journal)) {}
  static Session *open();

  void record(const Finding &Entry);
  [[noreturn]] void stop();

  /// The file to which oclc-check wants findings added, or empty.
  const std::string Journal;
  std::mutex Lock;
  Findings All;
  std::atomic<bool> HasLaunched = false;
  int ProgramStatus = 0;
};

} // namespace oclc::check

#endif
