// Page faults and malloc would each take a tenth of a compilation. So memory
// comes in large pieces, and `new` takes small objects from a pool in which
// each thread has a free list for each size. The pool never gives memory back,
// and once it is used up, malloc takes over.

#include "llvm/Support/ErrorHandling.h"

#include <cstdint>
#include <malloc.h>
#include <mutex>
#include <new>
#include <span>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

// The linker defines these around the variables that start as zeros.
extern char VariablesStart[] asm("__bss_start"), VariablesEnd[] asm("_end");

namespace {

constexpr size_t HugePageSize = 2 << 20, PoolSize = 128 << 20;
/// A slab holds objects of one class, whose size is a multiple of the grain.
constexpr size_t SlabSize = 8192, Grain = 16, Classes = 64;

struct FreeObject {
  FreeObject *Next;
  /// Chains the lists that ended threads have left.
  FreeObject *NextList;
};

/// Empty if a limit on memory leaves no room for it.
std::span<char> Pool;
uint8_t ClassOfSlab[PoolSize / SlabSize];
thread_local FreeObject *FreeLists[Classes];

std::mutex Lock;
size_t UsedSlabs;
FreeObject *LeftLists[Classes];

struct ThreadEnd {
  ~ThreadEnd() {
    std::scoped_lock Locked(Lock);
    for (size_t Class = 0; Class < Classes; ++Class)
      if (FreeObject *List = std::exchange(FreeLists[Class], nullptr))
        List->NextList = std::exchange(LeftLists[Class], List);
  }
};

/// Gives null if the pool is used up.
[[gnu::noinline]] FreeObject *takeList(size_t Class) {
  thread_local ThreadEnd LeavesItsLists;
  std::scoped_lock Locked(Lock);
  if (FreeObject *List = LeftLists[Class])
    return std::exchange(LeftLists[Class], List->NextList);
  if (UsedSlabs == Pool.size() / SlabSize)
    return nullptr;
  ClassOfSlab[UsedSlabs] = Class;
  char *Slab = Pool.data() + UsedSlabs++ * SlabSize;
  size_t Size = (Class + 1) * Grain;
  FreeObject *List = nullptr;
  for (size_t Index = SlabSize / Size; Index-- > 0;)
    List = new (Slab + Index * Size) FreeObject{List};
  return List;
}

void *allocate(size_t Size, size_t Alignment) {
  if (size_t Class = (Size - 1) / Grain; Class < Classes && Alignment <= Grain)
    if (FreeObject *&List = FreeLists[Class]; List || (List = takeList(Class)))
      return std::exchange(List, List->Next);
  void *Object = memalign(Alignment, Size);
  if (!Object)
    llvm::report_bad_alloc_error("operator new");
  return Object;
}

void release(void *Object) {
  size_t Offset = uintptr_t(Object) - uintptr_t(Pool.data());
  if (Offset >= Pool.size())
    return free(Object);
  FreeObject *&List = FreeLists[ClassOfSlab[Offset / SlabSize]];
  auto *Freed = static_cast<FreeObject *>(Object);
  Freed->Next = std::exchange(List, Freed);
}

char *pageOf(void *Address) {
  return static_cast<char *>(Address) - uintptr_t(Address) % getpagesize();
}

/// Maps what each compilation uses at once, and asks for huge pages for what
/// only a large one does. In a virtual machine, a huge page can take longer to
/// get than a small kernel takes to compile.
void prepare(char *Start, size_t Size, size_t AlwaysUsed) {
  constexpr size_t SmallPart = 2 * HugePageSize;
  madvise(Start, AlwaysUsed, MADV_POPULATE_WRITE);
  madvise(Start + SmallPart, Size - SmallPart, MADV_HUGEPAGE);
}

/// Runs before LLVM's constructors, which touch nearly all of the variables.
[[gnu::constructor(101)]] void prepareMemory() {
  char *Variables = pageOf(VariablesStart);
  madvise(Variables, VariablesEnd - Variables, MADV_POPULATE_WRITE);

  void *Reserved = mmap(nullptr, PoolSize, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Reserved != MAP_FAILED) {
    Pool = {static_cast<char *>(Reserved), PoolSize};
    prepare(Pool.data(), PoolSize, /*AlwaysUsed=*/512 << 10);
  }

  // Allocating more than malloc has makes it reserve what follows.
  mallopt(M_MMAP_THRESHOLD, 16 * HugePageSize);
  mallopt(M_TRIM_THRESHOLD, 2 * PoolSize);
  mallopt(M_TOP_PAD, PoolSize);
  char *Break = pageOf(sbrk(0));
  void *volatile First = malloc(mallinfo2().keepcost + 1);
  free(First);
  prepare(Break, PoolSize, /*AlwaysUsed=*/768 << 10);
  // Each other thread would reserve as much, which counts against the limit.
  mallopt(M_TOP_PAD, HugePageSize);
}

} // namespace

// The library's other forms call these.
void *operator new(size_t Size) { return allocate(Size, Grain); }
void *operator new(size_t Size, std::align_val_t Alignment) {
  return allocate(Size, size_t(Alignment));
}
void operator delete(void *Object) noexcept { release(Object); }
void operator delete(void *Object, std::align_val_t) noexcept {
  release(Object);
}
