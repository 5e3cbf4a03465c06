// One `oclc --serve` process. It is not the host's child and not in its process
// group, so the host's wait(), SIGCHLD and Ctrl-C know nothing of it. Only the
// socket tells how a build went, and closing the socket ends the process.

#ifndef OCLC_RUNTIME_CORE_BUILDWORKER_H
#define OCLC_RUNTIME_CORE_BUILDWORKER_H

#include "Program/BuildProtocol.h"
#include "System/File.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <sys/types.h>

namespace oclc::runtime {

class BuildWorker {
public:
  static llvm::Expected<std::unique_ptr<BuildWorker>>
  start(const std::string &CompilerPath);
  ~BuildWorker();

  /// Fails, with the process's last words, if it ends without an answer.
  llvm::Expected<BuildResponse> build(const BuildRequest &Request);

  /// Orphans fall to a host that is process 1 or a subreaper. Such a worker
  /// must not outlast its build.
  bool isHostsChild() const { return Child != 0; }

private:
  pid_t Child = 0;
  File Socket;
  /// A pipe from its standard output and standard error.
  File Output;
};

} // namespace oclc::runtime

#endif
