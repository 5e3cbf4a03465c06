// The files and folders that a build depends on. The compiler and the cache
// look at them in the same way.

#ifndef OCLC_PROGRAM_PATHOBSERVER_H
#define OCLC_PROGRAM_PATHOBSERVER_H

#include "Program/BuildProtocol.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace oclc {

class PathObserver {
public:
  struct Sight {
    llvm::ErrorOr<llvm::vfs::Status> Status;
    /// Of a regular file that can be read.
    llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> Contents;
  };

  /// Adds \p Path to the list. A file over \p SizeLimit counts as missing.
  Sight observe(llvm::vfs::FileSystem &Files, llvm::StringRef Path,
                uint64_t SizeLimit = UINT64_MAX);

  std::vector<Dependency> Seen;

private:
  llvm::DenseMap<llvm::sys::fs::UniqueID, uint32_t> Identities;
};

/// Whether a build in this process's working directory would see the same.
bool stillHold(llvm::ArrayRef<Dependency> Dependencies);

} // namespace oclc

#endif
