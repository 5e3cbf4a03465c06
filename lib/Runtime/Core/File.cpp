#include "Runtime/Core/File.h"

#include "llvm/Support/Errno.h"

#include <algorithm>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

File::~File() {
  if (*this)
    close(Descriptor);
}

File File::openToRead(const std::string &Path) {
  return File(open(Path.c_str(), O_RDONLY | O_CLOEXEC));
}

std::string File::read(size_t Limit) const {
  std::string Bytes;
  char Block[8192];
  while (Bytes.size() < Limit) {
    ssize_t Count = sys::RetryAfterSignal(
        -1, pread, Descriptor, &Block[0],
        std::min(sizeof(Block), Limit - Bytes.size()), Bytes.size());
    if (Count <= 0)
      break;
    Bytes.append(Block, Count);
  }
  return Bytes;
}

bool File::write(StringRef Bytes) const {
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
