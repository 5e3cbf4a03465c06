#include "System/File.h"

#include "llvm/Support/Errno.h"

#include <algorithm>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

File::File(int Descriptor) : Descriptor(Descriptor) {
  // A host program that has closed a standard stream may still write to it.
  if (*this && Descriptor <= STDERR_FILENO) {
    this->Descriptor = fcntl(Descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(Descriptor);
  }
}

File::~File() {
  if (*this)
    close(Descriptor);
}

File File::openToRead(const std::string &Path) {
  return File(open(Path.c_str(), O_RDONLY | O_CLOEXEC));
}

std::string File::read(size_t Limit) const {
  // Files in /proc have no size, so only a read of nothing shows the end.
  constexpr size_t MinStep = 4096;
  struct stat Status = {};
  fstat(Descriptor, &Status);
  std::string Bytes;
  for (size_t Step = Status.st_size + MinStep; Bytes.size() < Limit;
       Step = MinStep) {
    size_t Done = Bytes.size();
    Bytes.resize(std::min(Done + Step, Limit));
    ssize_t Count = sys::RetryAfterSignal(-1, pread, Descriptor, &Bytes[Done],
                                          Bytes.size() - Done, Done);
    Bytes.resize(Done + std::max<ssize_t>(Count, 0));
    if (Count <= 0)
      break;
  }
  return Bytes;
}

bool File::write(StringRef Bytes) const {
  // Past `ulimit -f`, a write would kill the host program with SIGXFSZ.
  rlimit Limit;
  getrlimit(RLIMIT_FSIZE, &Limit);
  if (lseek(Descriptor, 0, SEEK_END) + Bytes.size() > Limit.rlim_cur) {
    errno = EFBIG;
    return false;
  }
  while (!Bytes.empty()) {
    ssize_t Count = sys::RetryAfterSignal(-1, ::write, Descriptor, Bytes.data(),
                                          Bytes.size());
    if (Count <= 0)
      return false;
    Bytes = Bytes.drop_front(Count);
  }
  return true;
}

} // namespace oclc::runtime
