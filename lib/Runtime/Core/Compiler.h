// Builds programs: from the cache if it can, otherwise by asking oclc.

#ifndef OCLC_RUNTIME_CORE_COMPILER_H
#define OCLC_RUNTIME_CORE_COMPILER_H

#include "Runtime/Core/BuildWorker.h"

#include <mutex>

namespace oclc::runtime {

class Compiler {
public:
  Compiler();

  /// False on a machine that has only the runtime.
  bool isAvailable() const { return !identify().empty(); }

  /// Any failure is a response with a log. Calls run in parallel.
  BuildResponse build(BuildRequest Request, bool OnlyFromCache = false);

  /// Ends the workers that are waiting for another build.
  void unload();

private:
  /// Bytes that change whenever oclc does; empty if it is missing.
  std::string identify() const;
  llvm::Expected<BuildResponse> ask(const BuildRequest &Request,
                                    const std::string &Identity);

  const std::string Path;
  std::mutex Lock;
  std::vector<std::unique_ptr<BuildWorker>> Waiting;
  /// The oclc that the waiting workers were started from.
  std::string WaitingIdentity;
};

} // namespace oclc::runtime

#endif
