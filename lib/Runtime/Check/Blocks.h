// What the checker knows of global memory between launches: where each block
// lies, which of its bytes have been written, and what the host has mapped.

#ifndef OCLC_RUNTIME_CHECK_BLOCKS_H
#define OCLC_RUNTIME_CHECK_BLOCKS_H

#include "Runtime/Check/Cells.h"

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <vector>

namespace oclc::check {

/// A part of a block that the host has mapped.
struct Mapping {
  /// In bytes from the start of the block.
  uint64_t Start, End;
  bool IsForWriting;
  /// For a box in an image: the bytes from the start of a row or a slice of the
  /// box to its end, and to the start of the next.
  struct Stride {
    uint64_t Length = UINT64_MAX, Pitch = UINT64_MAX;
  } Row, Slice;

  bool overlaps(uint64_t Offset, uint64_t Size) const;
};

/// How a block may be used.
struct Rules {
  /// By kernels. The flags of an argument may allow less.
  bool MayRead = true, MayWrite = true;
  /// Not all writes are seen, as the host or an image function makes them.
  bool IsAlwaysWritten = true;
};

/// A buffer with its sub-buffers, an image, or an allocation of shared memory.
class Block {
public:
  Block(const char *Start, uint64_t Size, Rules Use = {})
      : Start(Start), Size(Size), Use(Use),
        WrittenUpTo(Use.IsAlwaysWritten ? Size : 0) {}

  /// One byte for each, in which a set bit is uninitialised. Null if all have
  /// been written.
  std::shared_ptr<Pages> shadow();
  /// \p Shadow is that of the bytes, or null if they are initialised.
  void write(uint64_t Offset, uint64_t Count, const char *Shadow = nullptr);

  void map(const char *Address, uint64_t Count, bool IsForWriting,
           Mapping::Stride Row = {}, Mapping::Stride Slice = {});
  void unmap(const char *Address);
  std::vector<Mapping> mappings();

  /// Cells are kept from launch to launch only to save fresh pages.
  Cells borrowCells();
  void giveBack(Cells Used);

  const char *const Start;
  const uint64_t Size;
  const Rules Use;
  std::atomic<bool> IsReleased = false;

private:
  friend class Blocks;
  void makeShadow();

  std::mutex Lock;
  uint64_t WrittenUpTo;
  /// If null, nothing beyond WrittenUpTo has been written.
  std::shared_ptr<Pages> Shadow;
  std::vector<Mapping> Mappings;
  Cells Spare;
};

/// The blocks that the runtime has allocated.
class Blocks {
public:
  std::shared_ptr<Block> add(const char *Start, uint64_t Size, Rules Use);
  /// Keeps \p Storage for a while, so that the address means nothing else.
  void release(const char *Start, std::shared_ptr<void> Storage);
  /// The block that \p Address is in or just after, or null.
  std::shared_ptr<Block> find(const void *Address);

  /// For a command that fills memory, or copies it from \p From.
  void write(const char *To, const char *From, uint64_t Count);

private:
  std::mutex Lock;
  std::map<const void *, std::shared_ptr<Block>> ByAddress;
  std::deque<std::pair<std::shared_ptr<Block>, std::shared_ptr<void>>> Released;
  uint64_t ReleasedBytes = 0;
};

} // namespace oclc::check

#endif
