// A child process that answers requests. The ICD loader and the drivers read
// the environment once, so each platform needs a process.

#ifndef OCLC_UTESTS_HOST_SERVER_H
#define OCLC_UTESTS_HOST_SERVER_H

#include "Host/Child.h"

#include <vector>

namespace utest {

/// Names and values of environment variables.
using Environment = std::vector<std::pair<std::string, std::string>>;

class Server {
public:
  using Handler = std::function<std::string(const std::string &Request)>;

  /// The child has \p Seconds for each request.
  Server(Environment Variables, Handler Handle, unsigned Seconds)
      : Variables(std::move(Variables)), Handle(std::move(Handle)),
        Seconds(Seconds) {}

  /// Starts a child if none runs. Fails if the handler fails, or if the child
  /// crashes or runs out of time.
  std::string ask(const std::string &Request);

private:
  void serve(const Channel &Parent) const;

  Environment Variables;
  Handler Handle;
  unsigned Seconds;
  std::optional<Child> Process;
};

} // namespace utest

#endif
