// Memory for buffers, images, shared virtual memory and kernels' scratch space.

#ifndef OCLC_RUNTIME_CORE_ALLOCATION_H
#define OCLC_RUNTIME_CORE_ALLOCATION_H

#include "Program/LaunchABI.h"

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>

namespace oclc::runtime {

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

/// Large blocks whose owners are gone. Programs make and drop temporary buffers
/// all the time, and fresh pages cost more than most kernels that fill them.
///
/// A new block displaces at least its own size of spare ones, so they never
/// raise the peak, and the system may take their pages back at any time.
class SpareBlocks {
public:
  /// A spare block of about \p Size bytes, or else a new one.
  Allocation take(size_t Size);
  void keep(Allocation Block);

private:
  void dropOldestDownTo(size_t Limit);

  std::mutex Lock;
  std::deque<Allocation> Blocks;
  size_t Total = 0;
};

/// For the storage of a memory object or a shared block that is gone.
void retire(Allocation Block, SpareBlocks &Spares);

} // namespace oclc::runtime

#endif
