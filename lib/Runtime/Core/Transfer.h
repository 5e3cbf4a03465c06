// Copies and fills of boxes of bytes, on all threads if they are large.

#ifndef OCLC_RUNTIME_CORE_TRANSFER_H
#define OCLC_RUNTIME_CORE_TRANSFER_H

#include "llvm/ADT/StringRef.h"

#include <cstddef>

namespace oclc::runtime {

class ThreadPool;

/// The size of a box.
struct Extent {
  size_t RowBytes;
  size_t Rows = 1;
  size_t Slices = 1;

  size_t bytes() const { return RowBytes * Rows * Slices; }
  /// Whether a transfer takes less time than handing it to another thread.
  bool isSmall() const { return bytes() <= (256 << 10); }
};

/// Where a box lies in memory.
struct Placement {
  char *Start;
  size_t RowPitch = 0;
  size_t SlicePitch = 0;

  static Placement dense(void *Start, Extent Size) {
    return {static_cast<char *>(Start), Size.RowBytes,
            Size.RowBytes * Size.Rows};
  }
  char *row(size_t Row, size_t Slice) const {
    return Start + Row * RowPitch + Slice * SlicePitch;
  }
};

/// Whether two boxes of the same size share a byte. Their pitches must be large
/// enough for it.
bool overlaps(Placement A, Placement B, Extent Size);

void copyBox(ThreadPool &Pool, Placement To, Placement From, Extent Size);

/// The size of \p Pattern is a power of two up to 128, and divides a row.
void fillBox(ThreadPool &Pool, Placement To, Extent Size,
             llvm::StringRef Pattern);

} // namespace oclc::runtime

#endif
