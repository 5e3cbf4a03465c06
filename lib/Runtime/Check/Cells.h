// The memory in which the checker notes who has accessed an object.

#ifndef OCLC_RUNTIME_CHECK_CELLS_H
#define OCLC_RUNTIME_CHECK_CELLS_H

#include "Program/CheckABI.h"

#include <memory>

namespace oclc::check {

/// Zeroed memory that costs nothing until it is touched.
class Pages {
public:
  /// Any of its equal \p Parts may stay untouched.
  explicit Pages(uint64_t Size, unsigned Parts = 1);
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

inline constexpr unsigned EpochShift = 58;

/// As in Lookout.
struct CellView {
  Stamp *Writes = nullptr, *First = nullptr, *Latest = nullptr;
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
