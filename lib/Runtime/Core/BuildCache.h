// Finished builds on disk, shared by all processes of one user.
//
// An entry is a sealed BuildResponse in a file named for the hash of its key.
// It appears by a rename and is checked when read, so that no lock is needed
// and any fault is only a miss.
//
// The folder also has the files that debuggers and profilers read, which count
// towards its limit.

#ifndef OCLC_RUNTIME_CORE_BUILDCACHE_H
#define OCLC_RUNTIME_CORE_BUILDCACHE_H

#include "Program/BuildProtocol.h"
#include "System/File.h"

namespace oclc::runtime {

class BuildCache {
public:
  /// Where and how large the environment says; nothing if it is turned off.
  static std::optional<BuildCache> openDefault(bool EvenIfOff = false);
  /// Nothing unless the folder can be made and is private to this user.
  static std::optional<BuildCache> open(const std::string &Path,
                                        uint64_t SizeLimit);

  /// A stored response whose dependencies still hold.
  std::optional<BuildResponse> find(llvm::StringRef Key) const;
  void store(llvm::StringRef Key, const BuildResponse &Response) const;

  const std::string &path() const { return Path; }
  /// Makes the folder have a file with just these bytes, if it can. \p Name
  /// starts as nameForContents gives it.
  bool publish(const std::string &Name, llvm::StringRef Bytes) const;

private:
  BuildCache(std::string Path, File Folder, uint64_t SizeLimit)
      : Path(std::move(Path)), Folder(std::move(Folder)), SizeLimit(SizeLimit) {
  }

  File openFile(const char *Name, int Flags) const;
  bool write(const std::string &Name, llvm::StringRef Bytes) const;
  void account(uint64_t Size) const;
  void evictDownTo(uint64_t Size) const;

  std::string Path;
  File Folder;
  uint64_t SizeLimit;
};

} // namespace oclc::runtime

#endif
