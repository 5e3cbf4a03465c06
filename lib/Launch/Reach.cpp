#include "Launch/Reach.h"

#include "llvm/Support/MathExtras.h"

#include <cerrno>
#include <sys/mman.h>
#include <unistd.h>

namespace oclc {

static bool isUnmapped(uintptr_t Page) {
  unsigned char IsResident;
  return mincore(reinterpret_cast<void *>(Page), 1, &IsResident) != 0 &&
         errno == ENOMEM;
}

/// Whether no object can span these addresses. msync changes nothing, and fails
/// if a page is not mapped. It comes second, as Valgrind takes it for a read.
static bool hasHole(uintptr_t Start, uint64_t Size, uintptr_t Likeliest) {
  return isUnmapped(Likeliest) ||
         (msync(reinterpret_cast<void *>(Start), Size, MS_ASYNC) != 0 &&
          errno == ENOMEM);
}

bool endsWithin(const void *Pointer, uint64_t Reach) {
  uint64_t Page = getpagesize();
  uintptr_t Start = llvm::alignDown(uintptr_t(Pointer), Page);
  uint64_t Span = Reach - Page;
  return !isUnmapped(Start) && hasHole(Start, Span, Start + Span - Page) &&
         (Start < Span || hasHole(Start - Span, Span, Start - Span));
}

} // namespace oclc
