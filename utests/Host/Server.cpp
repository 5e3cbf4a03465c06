#include "Host/Server.h"

#include "Host/Error.h"
#include "Host/System.h"

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace utest {

// The last byte of a reply.
constexpr char Succeeded = '+', Failed = '-';

void Server::serve(const Channel &Parent) const {
  for (const auto &[Name, Value] : Variables)
    setenv(Name.c_str(), Value.c_str(), /*replace=*/1);
  while (std::optional<std::string> Request = Parent.receive()) {
    std::string Reply;
    alarm(Seconds);
    try {
      Reply = Handle(*Request) + Succeeded;
    } catch (const Failure &Fault) {
      Reply = Fault.Message + Failed;
    }
    alarm(0);
    Parent.send(Reply);
  }
}

std::string Server::ask(const std::string &Request) {
  if (!Process)
    Process.emplace([this](const Channel &Parent) { serve(Parent); });
  Process->send(Request);
  std::optional<std::string> Reply = Process->receive();
  if (!Reply) {
    int Status = Process->wait();
    Process.reset();
    if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
      fail("no answer in %u seconds", Seconds);
    fail("the process %s", describeExit(Status).c_str());
  }
  char Outcome = Reply->back();
  Reply->pop_back();
  if (Outcome == Failed)
    fail("%s", Reply->c_str());
  return *Reply;
}

} // namespace utest
