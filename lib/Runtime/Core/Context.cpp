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
  std::erase_if(DefaultQueues,
                [&](auto &Entry) { return Entry.second == &Old; });
}

static Ref<Queue> ifAlive(Queue *Listed) {
  return Listed && Listed->tryRetain() ? Ref<Queue>::adopt(Listed) : nullptr;
}

Ref<Queue> Context::defaultQueue(const Device &Target) {
  std::lock_guard Guard(Lock);
  auto Found = DefaultQueues.find(&Target);
  return ifAlive(Found == DefaultQueues.end() ? nullptr : Found->second);
}

Ref<Queue> Context::setDefaultQueue(Queue &New, bool Replace) {
  std::lock_guard Guard(Lock);
  Queue *&Current = DefaultQueues[New.Target.get()];
  if (Ref<Queue> Old = ifAlive(Replace ? nullptr : Current))
    return Old;
  return Current = &New;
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
