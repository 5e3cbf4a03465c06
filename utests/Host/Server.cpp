#include "Host/Server.h"

#include "Host/Error.h"
#include "Host/System.h"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace utest {

static bool sendMessage(int Socket, const std::string &Message) {
  size_t Size = Message.size();
  return send(Socket, &Size, sizeof Size, MSG_NOSIGNAL) == sizeof Size &&
         send(Socket, Message.data(), Size, MSG_NOSIGNAL) == ssize_t(Size);
}

static bool receiveMessage(int Socket, std::string &Message) {
  size_t Size = 0;
  if (recv(Socket, &Size, sizeof Size, MSG_WAITALL) != sizeof Size)
    return false;
  Message.resize(Size);
  return !Size ||
         recv(Socket, Message.data(), Size, MSG_WAITALL) == ssize_t(Size);
}

// The last byte of a reply.
constexpr char Succeeded = '+', Failed = '-';

void Server::start() {
  int Ends[2];
  fflush(nullptr);
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0 ||
      (Child = fork()) < 0)
    fail("cannot start a process: %s", strerror(errno));
  close(Ends[Child != 0]);
  Socket = Ends[Child == 0];
  if (Child == 0)
    serve();
}

void Server::serve() {
  for (const auto &[Name, Value] : Variables)
    setenv(Name.c_str(), Value.c_str(), /*replace=*/1);
  for (std::string Request; receiveMessage(Socket, Request);) {
    std::string Reply;
    alarm(Seconds);
    try {
      Reply = Handle(Request) + Succeeded;
    } catch (const Failure &Fault) {
      Reply = Fault.Message + Failed;
    }
    alarm(0);
    sendMessage(Socket, Reply);
  }
  _exit(0);
}

int Server::stop() {
  int Status = 0;
  if (Child > 0) {
    // Children that started later hold copies of the descriptor.
    shutdown(Socket, SHUT_RDWR);
    close(Socket);
    waitpid(Child, &Status, 0);
  }
  Child = 0;
  return Status;
}

std::string Server::ask(const std::string &Request) {
  if (Child <= 0)
    start();
  std::string Reply;
  if (!sendMessage(Socket, Request) || !receiveMessage(Socket, Reply)) {
    int Status = stop();
    if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
      fail("no answer in %u seconds", Seconds);
    fail("the process %s", describeExit(Status).c_str());
  }
  char Outcome = Reply.back();
  Reply.pop_back();
  if (Outcome == Failed)
    fail("%s", Reply.c_str());
  return Reply;
}

} // namespace utest
