#include "Runtime/Core/Context.h"

#include "llvm/ADT/STLExtras.h"

namespace oclc::runtime {

bool Context::has(const Device &Target) const {
  return llvm::any_of(
      Devices, [&](const Ref<Device> &Own) { return Own.get() == &Target; });
}

void *Context::allocateShared(size_t Size, size_t Alignment) {
  Allocation New(Size, Alignment);
  if (!New)
    return nullptr;
  char *Start = New.data();
  std::lock_guard Guard(Lock);
  Shared.emplace(Start, std::move(New));
  return Start;
}

Status Context::freeShared(void *Pointer) {
  std::lock_guard Guard(Lock);
  return require(!Pointer || Shared.erase(Pointer), CL_INVALID_VALUE,
                 "no allocation of the context starts at {}", Pointer);
}

size_t Context::sharedBytesAt(const void *Pointer) {
  std::lock_guard Guard(Lock);
  auto After = Shared.upper_bound(Pointer);
  if (After == Shared.begin())
    return 0;
  const Allocation &Block = std::prev(After)->second;
  size_t Offset = static_cast<const char *>(Pointer) - Block.data();
  return Offset < Block.size() ? Block.size() - Offset : 0;
}

} // namespace oclc::runtime
