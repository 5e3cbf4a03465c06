#include "System/Allocation.h"

#include "llvm/Support/MathExtras.h"

#include <atomic>
#include <cstdlib>
#include <sys/mman.h>

using namespace llvm;

namespace oclc::runtime {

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

} // namespace oclc::runtime
