#include "Launch/Groups.h"

#include "System/Allocation.h"

#include <pthread.h>

using namespace llvm;

namespace oclc::runtime {

/// A key frees it, as the destructor of a thread_local would run before the
/// host program's exit handlers, which may still launch kernels.
static Allocation &threadScratch() {
  static thread_local Allocation *Own = nullptr;
  static pthread_key_t Key;
  static pthread_once_t HasKey = PTHREAD_ONCE_INIT;
  if (!Own) {
    pthread_once(&HasKey, [] {
      pthread_key_create(&Key,
                         [](void *) { delete std::exchange(Own, nullptr); });
    });
    pthread_setspecific(Key, Own = new Allocation);
  }
  return *Own;
}

Workspace::Workspace(const Launch &Shared, ArrayRef<char> Block,
                     bool FlushesDenormals)
    : Mode(FlushesDenormals) {
  // Kernels may ask for more than the launch ABI's alignment, up to a page.
  constexpr size_t ScratchAlignment = 4096;
  constexpr size_t MaxUnused = 16 << 20;
  Allocation &Own = threadScratch();
  size_t Needed = Shared.ScratchSize + Block.size();
  if (!Own || Own.size() < Needed || Own.size() > Needed + MaxUnused)
    Own = Allocation(Needed, ScratchAlignment);
  Scratch = Own ? Own.data() : nullptr;
  if (Scratch)
    copy(Block, Arguments = Scratch + Shared.ScratchSize);
}

float runAllGroups(const Launch &Shared, const KernelCode &Code,
                   std::atomic<float> &ItemTime,
                   function_ref<LoopSample(const Loop &)> Run,
                   function_ref<void(uint64_t, uint64_t)> Body) {
  const uint64_t *Size = Shared.GlobalSize;
  uint64_t Groups = countGroups(Shared);
  double GroupItems = double(Size[0] * Size[1] * Size[2]) / Groups;
  float Expected = ItemTime.load(std::memory_order_relaxed);
  LoopSample Sample = Run({0, Groups, Expected * GroupItems, Body, Code.Waits});
  if (Sample.Iterations == 0)
    return Expected;
  // Taking a long launch for a short one costs more than the reverse, so the
  // estimate rises at once and falls in steps.
  float Measured = (Sample.Time + 1) / (Sample.Iterations * GroupItems);
  // But time spent waiting is not work. It would shorten the threads' turns,
  // and so make them wait more.
  bool IsSuspect = Code.Waits && Expected > 0;
  ItemTime.store(IsSuspect ? std::min(Measured, Expected * 1.02F)
                           : std::max(Measured, Expected / 2),
                 std::memory_order_relaxed);
  return Measured;
}

} // namespace oclc::runtime
