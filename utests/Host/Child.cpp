#include "Host/Child.h"

#include "Host/Error.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace utest {

void Channel::send(const std::string &Message) const {
  size_t Size = Message.size();
  std::string Bytes =
      std::string(reinterpret_cast<char *>(&Size), sizeof Size) + Message;
  for (std::string_view Rest = Bytes; !Rest.empty();) {
    ssize_t Sent = TEMP_FAILURE_RETRY(
        ::send(Socket, Rest.data(), Rest.size(), MSG_NOSIGNAL));
    Rest.remove_prefix(Sent < 0 ? Rest.size() : Sent);
  }
}

static bool receiveAll(int Socket, char *Data, size_t Size) {
  for (ssize_t Got; Size; Data += Got, Size -= Got)
    if ((Got = TEMP_FAILURE_RETRY(recv(Socket, Data, Size, 0))) <= 0)
      return false;
  return true;
}

std::optional<std::string> Channel::receive() const {
  size_t Size = 0;
  if (!receiveAll(Socket, reinterpret_cast<char *>(&Size), sizeof Size))
    return std::nullopt;
  std::string Message(Size, '\0');
  if (!receiveAll(Socket, Message.data(), Size))
    return std::nullopt;
  return Message;
}

// Nothing may unwind into the parent's frames, hence noexcept.
[[noreturn]] static void
runChild(const std::function<void(const Channel &)> &Serve,
         const Channel &Parent) noexcept {
  Serve(Parent);
  fflush(nullptr);
  _exit(0);
}

Child::Child(const std::function<void(const Channel &)> &Serve) {
  int Ends[2];
  fflush(nullptr);
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0 ||
      (Process = fork()) < 0)
    fail("cannot start a process: %s", strerror(errno));
  close(Ends[Process != 0]);
  Socket = Ends[Process == 0];
  if (Process == 0)
    runChild(Serve, *this);
}

int Child::wait() {
  int Status = 0;
  if (Process) {
    // Children that started later hold copies of the descriptor.
    shutdown(Socket, SHUT_RDWR);
    close(Socket);
    waitpid(std::exchange(Process, 0), &Status, 0);
  }
  return Status;
}

} // namespace utest
