#include "Runtime/Launch/Counters.h"

#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace oclc::runtime {

std::unique_ptr<Counters> Counters::create(const KernelInfo &Info,
                                           const KernelCode &Form,
                                           ArrayRef<const Memory *> Objects,
                                           double Items) {
  if (Form.Counters.empty() || Form.Waits)
    return nullptr;
  auto Made = std::make_unique<Counters>();
  for (uint32_t Index : Form.Counters) {
    const Memory *Shared = Objects[Index];
    // The host may be watching its own memory.
    if (!Shared || (Shared->Flags & CL_MEM_USE_HOST_PTR) ||
        uintptr_t(Shared->data()) % sizeof(uint32_t) != 0)
      return nullptr;
    Made->Buffers.push_back(
        {Shared, Info.Arguments[Index].Offset, Made->CopySize});
    Made->CopySize += alignTo(Shared->Size, LaunchAlignment);
  }
  // Clearing and merging must be a small part of the work, and stay in cache.
  if (Made->CopySize > std::clamp<double>(Items, 4 << 10, 1 << 20))
    return nullptr;
  return Made;
}

Allocation Counters::borrow(char *Arguments) {
  Allocation Copy;
  if (std::lock_guard Guard(Lock); !Copies.empty()) {
    Copy = std::move(Copies.back());
    Copies.pop_back();
  }
  if (!Copy && (Copy = Allocation(CopySize)))
    memset(Copy.data(), 0, CopySize);
  for (const Buffer &Each : Buffers) {
    char *Address = Copy.data() + Each.CopyOffset;
    memcpy(Arguments + Each.ArgumentOffset, static_cast<void *>(&Address),
           sizeof(Address));
  }
  return Copy;
}

void Counters::giveBack(Allocation Copy) {
  std::lock_guard Guard(Lock);
  Copies.push_back(std::move(Copy));
}

void Counters::merge() {
  for (const Buffer &Each : Buffers) {
    auto *Totals = reinterpret_cast<uint32_t *>(Each.Shared->data());
    for (size_t Word = 0; Word < Each.Shared->Size / sizeof(uint32_t); ++Word) {
      uint32_t Sum = 0;
      for (const Allocation &Copy : Copies)
        Sum +=
            reinterpret_cast<uint32_t *>(Copy.data() + Each.CopyOffset)[Word];
      // A kernel of another queue may be adding too.
      if (Sum != 0)
        std::atomic_ref(Totals[Word]).fetch_add(Sum, std::memory_order_relaxed);
    }
  }
}

} // namespace oclc::runtime
