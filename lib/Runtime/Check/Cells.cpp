#include "Runtime/Check/Cells.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::check {

/// Below this, a system call costs more than the memory.
static constexpr uint64_t SmallSize = 256 << 10;
static constexpr uint64_t HugePageSize = 2 << 20;

Pages::Pages(uint64_t Size, unsigned Parts) : Size(Size) {
  void *Made = Size <= SmallSize
                   ? calloc(Size + 1, 1)
                   : mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (!Made || Made == MAP_FAILED)
    reportFatalUsageError("oclc-check has no memory for its shadows");
  Start = static_cast<char *>(Made);
  if (Size <= SmallSize)
    return;
  // A huge page that reached beyond a part would mostly be wasted.
  madvise(Start, Size, MADV_NOHUGEPAGE);
  for (uint64_t Part = 0, Length = Size / Parts; Part < Parts; ++Part) {
    uintptr_t From = uintptr_t(Start) + Part * Length;
    uintptr_t First = alignTo(From, HugePageSize);
    if (uintptr_t End = alignDown(From + Length, HugePageSize); First < End)
      madvise(reinterpret_cast<void *>(First), End - First, MADV_HUGEPAGE);
  }
}

Pages::~Pages() {
  if (Size <= SmallSize)
    free(Start);
  else
    munmap(Start, Size);
}

void Pages::clear() {
  if (Size <= SmallSize)
    memset(Start, 0, Size);
  else
    madvise(Start, Size, MADV_DONTNEED);
}

void discardPages(const char *Start, uint64_t Size) {
  if (Size <= SmallSize)
    return;
  uint64_t Page = sysconf(_SC_PAGESIZE);
  uintptr_t First = alignTo(uintptr_t(Start), Page);
  madvise(reinterpret_cast<void *>(First),
          alignDown(uintptr_t(Start) + Size, Page) - First, MADV_DONTNEED);
}

CellView Cells::renew(uint64_t Bytes, uint64_t Granule) {
  // Planes that are a power of two apart would compete for one set of a cache.
  constexpr uint64_t Stagger = 40;
  uint64_t Count = divideCeil(Bytes, Granule) + Stagger;
  Epoch += Stamp(1) << EpochShift;
  if (!Storage || Storage->Size < 3 * Count * sizeof(Stamp))
    Storage = std::make_unique<Pages>(3 * Count * sizeof(Stamp), 3);
  else if (Epoch == 0)
    Storage->clear();
  Epoch = std::max(Epoch, Stamp(1) << EpochShift);
  auto *Planes = reinterpret_cast<Stamp *>(Storage->data());
  return {Planes, Planes + Count, Planes + 2 * Count, Epoch, Log2_64(Granule)};
}

} // namespace oclc::check
