// Finished builds on disk, shared by all processes of one user.
//
// An entry is a sealed BuildResponse in a file named for the hash of its key.
// It appears by a rename and is checked when read, so that no lock is needed
// and any fault is only a miss.

#ifndef OCLC_RUNTIME_CORE_BUILDCACHE_H
#define OCLC_RUNTIME_CORE_BUILDCACHE_H

#include "Program/BuildProtocol.h"
#include "Runtime/Core/File.h"

namespace oclc::runtime {

class BuildCache {
public:
  /// Where and how large the environment says; nothing if it is turned off.
  static std::optional<BuildCache> openDefault();
  /// Nothing unless the folder can be made and is private to this user.
  static std::optional<BuildCache> open(const std::string &Path,
                                        uint64_t SizeLimit);

  /// A stored response whose dependencies still hold.
  std::optional<BuildResponse> find(llvm::StringRef Key) const;
  void store(llvm::StringRef Key, const BuildResponse &Response) const;

private:
  BuildCache(File Folder, uint64_t SizeLimit)
      : Folder(std::move(Folder)), SizeLimit(SizeLimit) {}

  File openFile(const char *Name, int Flags) const;
  void account(uint64_t Size) const;
  void evictDownTo(uint64_t Size) const;

  File Folder;
  uint64_t SizeLimit;
};

} // namespace oclc::runtime

#endif
