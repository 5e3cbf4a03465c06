#include "Runtime/Core/SpareBlocks.h"

#include "Runtime/Check/Session.h"
#include "System/Khronos.h"
#include "llvm/Support/MathExtras.h"

#include <sys/mman.h>

using namespace llvm;

namespace oclc::runtime {

Allocation SpareBlocks::take(size_t Size) {
  if (Size < HugePageSize)
    return Allocation(Size);
  std::lock_guard Guard(Lock);
  // The latest is the likeliest to be in a cache.
  for (auto Spare = Blocks.end(); Spare != Blocks.begin();) {
    --Spare;
    if (Spare->size() < Size || Spare->size() - Size > Size / 4)
      continue;
    Allocation Found = std::move(*Spare);
    Blocks.erase(Spare);
    Total -= Found.size();
    return Found;
  }
  dropOldestDownTo(Total - std::min(Total, Size));
  return Allocation(Size);
}

void SpareBlocks::keep(Allocation Block) {
  constexpr size_t MaxTotal = 512 << 20;
  if (Block.size() < HugePageSize || Block.size() > MaxTotal)
    return;
  // Only whole huge pages, as the advice would split a part of one.
  auto Start = reinterpret_cast<uintptr_t>(Block.data());
  uintptr_t First = alignDown(Start, HugePageSize);
  madvise(reinterpret_cast<void *>(First),
          alignDown(Start + Block.size(), HugePageSize) - First, MADV_FREE);
  std::lock_guard Guard(Lock);
  dropOldestDownTo(MaxTotal - Block.size());
  Total += Block.size();
  Blocks.push_back(std::move(Block));
}

std::shared_ptr<check::Block> enlist(char *Start, size_t Size, uint64_t Flags,
                                     bool IsAlwaysWritten) {
  check::Session *Checker = check::Session::get();
  if (!Checker)
    return nullptr;
  return Checker->Memory.add(
      Start, Size,
      {!(Flags & CL_MEM_WRITE_ONLY),
       !(Flags & (CL_MEM_READ_ONLY | CL_MEM_IMMUTABLE_EXT)), IsAlwaysWritten});
}

void retire(Allocation Block, SpareBlocks &Spares) {
  check::Session *Checker = check::Session::get();
  if (!Checker || !Block)
    return Spares.keep(std::move(Block));
  auto Kept = std::make_shared<Allocation>(std::move(Block));
  Checker->Memory.release(Kept->data(), Kept);
}

void SpareBlocks::dropOldestDownTo(size_t Limit) {
  for (; Total > Limit; Blocks.pop_front())
    Total -= Blocks.front().size();
}

} // namespace oclc::runtime
