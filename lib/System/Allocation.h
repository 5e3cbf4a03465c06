// Memory for buffers, images, shared virtual memory and kernels' scratch space.

#ifndef OCLC_SYSTEM_ALLOCATION_H
#define OCLC_SYSTEM_ALLOCATION_H

#include "Program/LaunchABI.h"

#include <cstddef>
#include <memory>

namespace oclc::runtime {

inline constexpr size_t HugePageSize = 2 << 20;

class Allocation {
public:
  Allocation() = default;
  /// Empty if there is no memory. \p Alignment is at most a page.
  explicit Allocation(size_t Size, size_t Alignment = LaunchAlignment);

  explicit operator bool() const { return bool(Block); }
  char *data() const { return Block.get() + Offset; }
  size_t size() const { return Size; }

private:
  struct Release {
    /// 0 for memory from the heap.
    size_t MappedSize;
    void operator()(char *Start) const;
  };

  std::unique_ptr<char, Release> Block{nullptr, Release{0}};
  size_t Offset = 0;
  size_t Size = 0;
};

} // namespace oclc::runtime

#endif
