// A forked copy of this process, and messages to and from it. The parent must
// have made no OpenCL call, since a driver's threads do not survive a fork.

#ifndef OCLC_UTESTS_HOST_CHILD_H
#define OCLC_UTESTS_HOST_CHILD_H

#include <functional>
#include <optional>
#include <string>
#include <sys/types.h>

namespace utest {

/// One end of the connection.
struct Channel {
  int Socket = -1;

  /// A peer that has gone is noticed when it is next read from.
  void send(const std::string &Message) const;
  /// Nothing if the peer has gone.
  std::optional<std::string> receive() const;
};

class Child : public Channel {
public:
  /// The child runs Serve and exits.
  explicit Child(const std::function<void(const Channel &)> &Serve);
  Child(const Child &) = delete;
  ~Child() { wait(); }

  pid_t id() const { return Process; }
  /// Hangs up, waits for the child's end, and returns its status from waitpid.
  int wait();

private:
  pid_t Process = 0;
};

} // namespace utest

#endif
