// The reuse of large allocations.

#ifndef OCLC_RUNTIME_CORE_SPAREBLOCKS_H
#define OCLC_RUNTIME_CORE_SPAREBLOCKS_H

#include "System/Allocation.h"

#include <deque>
#include <mutex>

namespace oclc::check {
class Block;
} // namespace oclc::check

namespace oclc::runtime {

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

/// Tells oclc-check of the storage of a new memory object or shared block,
/// which has these cl_mem_flags. Null without the checker.
std::shared_ptr<check::Block> enlist(char *Start, size_t Size, uint64_t Flags,
                                     bool IsAlwaysWritten);
/// For such storage when its owner is gone.
void retire(Allocation Block, SpareBlocks &Spares);

} // namespace oclc::runtime

#endif
