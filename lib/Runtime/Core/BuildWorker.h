// One `oclc --serve` process. The host program may ignore SIGCHLD, reap our
// children or die on SIGPIPE, so only the socket tells how a build went.

#ifndef OCLC_RUNTIME_CORE_BUILDWORKER_H
#define OCLC_RUNTIME_CORE_BUILDWORKER_H

#include "Program/BuildProtocol.h"
#include "Runtime/Core/File.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <sys/types.h>

namespace oclc::runtime {

class BuildWorker {
public:
  static llvm::Expected<std::unique_ptr<BuildWorker>>
  start(const std::string &CompilerPath);
  ~BuildWorker() { stop(); }

  /// Fails, with the process's last words, if it ends without an answer.
  llvm::Expected<BuildResponse> build(const BuildRequest &Request);

private:
  /// Returns the wait status, or 0 if someone else has taken it.
  int stop();

  pid_t Process = 0;
  File Socket;
  /// Its standard output and standard error.
  File Output;
};

} // namespace oclc::runtime

#endif
