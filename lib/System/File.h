// File descriptors, and whole-file reads and writes.

#ifndef OCLC_SYSTEM_FILE_H
#define OCLC_SYSTEM_FILE_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <utility>

namespace oclc::runtime {

/// Owns a file descriptor, which is invalid if the call that made it failed.
class File {
public:
  explicit File(int Descriptor = -1);
  File(File &&Other) noexcept
      : Descriptor(std::exchange(Other.Descriptor, -1)) {}
  File &operator=(File &&Other) noexcept {
    std::swap(Descriptor, Other.Descriptor);
    return *this;
  }
  ~File();

  static File openToRead(const std::string &Path);

  explicit operator bool() const { return Descriptor >= 0; }
  int descriptor() const { return Descriptor; }

  /// The contents from the start, up to \p Limit bytes or the first error.
  std::string read(size_t Limit = SIZE_MAX) const;
  /// Writes at the end.
  bool write(llvm::StringRef Bytes) const;

private:
  int Descriptor;
};

} // namespace oclc::runtime

#endif
