// The memory in which the checker notes who has accessed an object.

#ifndef OCLC_RUNTIME_CHECK_CELLS_H
#define OCLC_RUNTIME_CHECK_CELLS_H

#include <cstdint>
#include <memory>

namespace oclc::check {

/// Zeroed memory that costs nothing until it is touched.
class Pages {
public:
  explicit Pages(uint64_t Size);
  Pages(const Pages &) = delete;
  ~Pages();

  char *data() const { return Start; }
  void clear();

  const uint64_t Size;

private:
  char *Start;
};

/// Lets the system have the whole pages of a range back. They read as zeros.
void discardPages(const char *Start, uint64_t Size);

/// Says which work-item made an access, where and when; see Ordering.h. Its top
/// bits are the epoch of its cell.
using Stamp = uint64_t;
inline constexpr unsigned EpochShift = 58;

/// For each granule of an object, the stamps of its last plain write and of two
/// other accesses: the earliest that nothing is known to follow, and the
/// latest.
struct CellView {
  Stamp *Writes = nullptr, *First = nullptr, *Latest = nullptr;
  /// Any smaller stamp is from an earlier use.
  Stamp Epoch = 0;
  /// The size of a granule, as a power of two.
  unsigned Shift = 0;
};

class Cells {
public:
  /// Starts a new epoch, so that all cells are as good as empty.
  CellView renew(uint64_t Bytes, uint64_t Granule);

private:
  std::unique_ptr<Pages> Storage;
  Stamp Epoch = 0;
};

} // namespace oclc::check

#endif
