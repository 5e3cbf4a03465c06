#include "Frontend/SourceFiles.h"

#include "Frontend/Limits.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace oclc {
namespace {

struct EmbeddedFile {
  StringLiteral Name;
  StringRef Text;
};

// Defines EmbeddedHeaders.
#include "EmbeddedHeaders.inc"

class SourceFileSystem : public vfs::ProxyFileSystem {
public:
  explicit SourceFileSystem(vfs::FileSystem &Files) : ProxyFileSystem(&Files) {
    for (const EmbeddedFile &Header : EmbeddedHeaders)
      Embedded.addFileNoOwn(EmbeddedHeaderFolder + ("/" + Header.Name),
                            /*ModificationTime=*/0,
                            MemoryBufferRef(Header.Text, Header.Name));
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return isEmbedded(Path) ? Embedded.status(Path)
                            : ProxyFileSystem::status(Path);
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (isEmbedded(Path))
      return Embedded.openFileForRead(Path);
    ErrorOr<vfs::Status> Status = status(Path);
    if (!Status)
      return Status.getError();
    if (Status->isOther())
      return std::make_error_code(std::errc::not_supported);
    if (Status->getSize() > limits::FileSize)
      return std::make_error_code(std::errc::file_too_large);
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  static bool isEmbedded(const Twine &Path) {
    return Path.str().starts_with(EmbeddedHeaderFolder);
  }

  vfs::InMemoryFileSystem Embedded;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
createSourceFileSystem(vfs::FileSystem &Files) {
  return makeIntrusiveRefCnt<SourceFileSystem>(Files);
}

} // namespace oclc
