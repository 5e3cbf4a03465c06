#include "Program/PathObserver.h"

#include "Program/Serialization.h"

using namespace llvm;

namespace oclc {

PathObserver::Sight PathObserver::observe(vfs::FileSystem &Files,
                                          StringRef Path, uint64_t SizeLimit) {
  Dependency &Found = Seen.emplace_back(Path.str());
  Sight Now{Files.status(Path), std::errc::not_supported};
  if (!Now.Status)
    return {Now.Status, Now.Status.getError()};
  Found.Identity =
      Identities.try_emplace(Now.Status->getUniqueID(), Identities.size() + 1)
          .first->second;
  if (Now.Status->isDirectory()) {
    Found.Found = Dependency::State::Directory;
    Now.Contents = std::errc::is_a_directory;
  } else if (Now.Status->isRegularFile() &&
             Now.Status->getSize() <= SizeLimit) {
    Now.Contents = Files.getBufferForFile(Path, /*FileSize=*/-1,
                                          /*RequiresNullTerminator=*/true,
                                          /*IsVolatile=*/true);
  }
  if (Now.Contents) {
    StringRef Bytes = (*Now.Contents)->getBuffer();
    Found.Found = Dependency::State::File;
    Found.Checksum = checksum(Bytes);
    Now.Status = vfs::Status::copyWithNewSize(*Now.Status, Bytes.size());
  }
  return Now;
}

bool stillHold(ArrayRef<Dependency> Dependencies) {
  PathObserver Again;
  // ThreadSanitizer cannot see the guard of LLVM's own static.
  static vfs::FileSystem &Files = *vfs::getRealFileSystem();
  return all_of(Dependencies, [&](const Dependency &Before) {
    Again.observe(Files, Before.Path);
    return Again.Seen.back() == Before;
  });
}

} // namespace oclc
