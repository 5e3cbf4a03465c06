#include "Runtime/Core/Allocation.h"

#include "Runtime/Check/Session.h"
#include "llvm/Support/MathExtras.h"

#include <atomic>
#include <cstdlib>
#include <sys/mman.h>

using namespace llvm;

namespace oclc::runtime {

static constexpr size_t HugePageSize = 2 << 20;

/// Kernels written for GPUs often read a little past the end, unharmed.
static constexpr size_t Slack = 256;

/// Large blocks start at different places within their huge pages. Otherwise
/// a[i], b[i] and c[i] would all compete for one set of every cache.
static size_t nextStagger() {
  static std::atomic<unsigned> Count = 0;
  return Count.fetch_add(1, std::memory_order_relaxed) % 16 * (4096 + 256);
}

Allocation::Allocation(size_t Bytes, size_t Alignment) {
  if (Bytes < HugePageSize) {
    Block.reset(static_cast<char *>(
        aligned_alloc(Alignment, alignTo(Bytes + Slack, Alignment))));
  } else {
    size_t Stagger = alignTo(nextStagger(), Alignment);
    size_t Mapped = HugePageSize + Stagger + Bytes + Slack;
    void *Start = mmap(nullptr, Mapped, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (Start == MAP_FAILED)
      return;
    Block = {static_cast<char *>(Start), Release{Mapped}};
    auto Address = reinterpret_cast<uintptr_t>(Start);
    Offset = alignTo(Address, HugePageSize) - Address;
    // A huge page for the last few bytes would mostly be wasted.
    madvise(data(), alignDown(Stagger + Bytes, HugePageSize), MADV_HUGEPAGE);
    Offset += Stagger;
  }
  Size = Block ? Bytes : 0;
}

void Allocation::Release::operator()(char *Start) const {
  if (MappedSize)
    munmap(Start, MappedSize);
  else
    free(Start);
}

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
