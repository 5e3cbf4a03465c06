#include "Runtime/Core/SharedHeap.h"

#include "llvm/ADT/bit.h"

namespace oclc::runtime {

Status SharedHeap::allocate(SharedBlock &Block, size_t Alignment) {
  constexpr size_t MaxAlignment = 4096;
  if (llvm::popcount(Alignment) > 1 || Alignment > MaxAlignment)
    return refuse(CL_INVALID_VALUE,
                  "the alignment {} is no power of two up to {}", Alignment,
                  MaxAlignment);
  // A pointer to the end of one block must not be taken for the next.
  size_t Padded = Block.Size + 1;
  Allocation New = Alignment <= LaunchAlignment ? Spares.take(Padded)
                                                : Allocation(Padded, Alignment);
  if (!New)
    return refuse(CL_OUT_OF_RESOURCES, "the system has no {} bytes to share",
                  Block.Size);
  Block.Start = New.data();
  Block.Checked = enlist(Block.Start, Block.Size, Block.SharingFlags,
                         Block.isFineGrained());
  std::lock_guard Guard(Lock);
  Blocks.try_emplace(Block.Start, Block, std::move(New));
  return {};
}

SharedHeap::~SharedHeap() {
  for (auto &[Start, Each] : Blocks)
    retire(std::move(Each.second), Spares);
}

Status SharedHeap::free(void *Start) {
  std::lock_guard Guard(Lock);
  auto Freed = Blocks.extract(Start);
  if (Freed)
    retire(std::move(Freed.mapped().second), Spares);
  return require(Freed || !Start, CL_INVALID_VALUE,
                 "no allocation of the context starts at {}", Start);
}

SharedBlock SharedHeap::blockAt(const void *Pointer) {
  std::lock_guard Guard(Lock);
  auto After = Blocks.upper_bound(Pointer);
  if (After == Blocks.begin())
    return {};
  const SharedBlock &Block = std::prev(After)->second.first;
  return Pointer < Block.Start + Block.Size ? Block : SharedBlock();
}

size_t SharedHeap::bytesAt(const void *Pointer) {
  SharedBlock Block = blockAt(Pointer);
  return Block.Size
             ? Block.Start + Block.Size - static_cast<const char *>(Pointer)
             : 0;
}

} // namespace oclc::runtime
