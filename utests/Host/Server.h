// A forked copy of this process that answers requests. The ICD loader and the
// drivers read the environment once, so each platform needs a process, and the
// parent must make no OpenCL call.
#pragma once

#include <functional>
#include <string>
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
  Server(const Server &) = delete;
  ~Server() { stop(); }

  /// Starts a child if none runs. Fails if the handler fails, or if the child
  /// crashes or runs out of time.
  std::string ask(const std::string &Request);

private:
  void start();
  [[noreturn]] void serve();
  /// Returns the child's status.
  int stop();

  Environment Variables;
  Handler Handle;
  unsigned Seconds;
  int Child = 0, Socket = -1;
};

} // namespace utest
