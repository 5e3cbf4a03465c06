// A compilation touches most of its memory only once or twice, so page faults
// would take a tenth of its time. The heap therefore starts as one stretch of
// huge pages, and never shrinks.

#include <cstdint>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/// Runs before LLVM's constructors, which fill the first megabyte.
[[gnu::constructor(101)]] static void prepareHeap() {
  constexpr int HugePageSize = 2 << 20, ReservedSize = 128 << 20;
  mallopt(M_TOP_PAD, ReservedSize);
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
  mallopt(M_MMAP_THRESHOLD, 16 * HugePageSize);

  // Allocating all up to the next huge page, and a little more, makes malloc
  // reserve the stretch. Its first write comes too early, and so stays small.
  auto Break = reinterpret_cast<uintptr_t>(sbrk(0));
  uintptr_t Start = Break + HugePageSize - Break % HugePageSize;
  [[maybe_unused]] static void *volatile Gap =
      malloc(mallinfo2().keepcost + (Start - Break) - 64);
  madvise(reinterpret_cast<void *>(Start), ReservedSize - HugePageSize,
          MADV_HUGEPAGE);
}
