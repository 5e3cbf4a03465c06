#include "Runtime/Core/Context.h"

#include "Runtime/Core/Queue.h"
#include "llvm/ADT/STLExtras.h"

namespace oclc::runtime {

bool Context::has(const Device &Target) const {
  return llvm::any_of(
      Devices, [&](const Ref<Device> &Own) { return Target.isPartOf(*Own); });
}

void Context::add(Queue &New) {
  std::lock_guard Guard(Lock);
  Queues.insert(&New);
}

void Context::remove(Queue &Old) {
  std::lock_guard Guard(Lock);
  Queues.erase(&Old);
}

void Context::finish() {
  llvm::SmallVector<Ref<Event>> Awaited;
  {
    std::lock_guard Guard(Lock);
    for (Queue *Next : Queues)
      Awaited.append(Next->lastCommands());
  }
  for (const Ref<Event> &Command : Awaited)
    Command->wait();
}

} // namespace oclc::runtime
