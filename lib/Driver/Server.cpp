// A process that has built once builds faster, since its code and heap are
// paged in. So it stays for the next request, but not for long and not once it
// has grown large. The runtime starts another when it finds this one gone.

#include "Driver/Server.h"

#include "Driver/BuildRequest.h"
#include "Driver/ErrorPrinter.h"
#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <unistd.h>

using namespace llvm;

namespace oclc {

static constexpr int IdleMilliseconds = 5000;
static constexpr size_t MaxHeapSize = 256 << 20;

int serveBuilds(int Socket) {
  errs().enable_colors(false);
  // The host's directory may be on a volume that it wants to unmount.
  std::ignore = chdir("/");
  // SIGIO ends a build whose host has gone.
  fcntl(Socket, F_SETOWN, getpid());
  fcntl(Socket, F_SETFL, O_ASYNC);
  pollfd Incoming = {.fd = Socket, .events = POLLIN};
  do {
    std::optional<std::string> Message = receiveMessage(Socket);
    if (!Message)
      return EXIT_SUCCESS;
    std::optional<BuildRequest> Request = decodeRequest(*Message);
    if (!Request) {
      printErrors(createStringError("the runtime is of another version"),
                  errs());
      return EXIT_FAILURE;
    }
    if (!sendMessage(Socket, encode(runBuild(*Request))))
      return EXIT_FAILURE;
  } while (mallinfo2().arena < MaxHeapSize &&
           sys::RetryAfterSignal(-1, poll, &Incoming, 1, IdleMilliseconds) > 0);
  return EXIT_SUCCESS;
}

} // namespace oclc
