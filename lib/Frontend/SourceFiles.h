// The files that a source file can include.

#ifndef OCLC_FRONTEND_SOURCEFILES_H
#define OCLC_FRONTEND_SOURCEFILES_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace oclc {

/// Where the headers that are part of oclc appear.
inline constexpr char EmbeddedHeaderFolder[] = "/<oclc>";

/// \p Files with the embedded headers added. It refuses to open a device, a
/// pipe or a file past the limit on size.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createSourceFileSystem(llvm::vfs::FileSystem &Files);

} // namespace oclc

#endif
