#include "Runtime/Core/Context.h"

namespace oclc::runtime {

void *Context::allocateShared(size_t Size, size_t Alignment) {
  Allocation New(Size, Alignment);
  if (!New)
    return nullptr;
  char *Start = New.data();
  std::lock_guard Guard(Lock);
  Shared.emplace(Start, std::move(New));
  return Start;
}

void Context::freeShared(void *Pointer) {
  std::lock_guard Guard(Lock);
  Shared.erase(Pointer);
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
