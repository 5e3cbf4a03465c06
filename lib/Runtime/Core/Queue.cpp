#include "Runtime/Core/Queue.h"

#include "llvm/ADT/STLExtras.h"

namespace oclc::runtime {

Ref<Event> Queue::submit(Command New, llvm::ArrayRef<Event *> WaitList,
                         bool Blocking) {
  auto Submitted = Ref<Event>::make(*this, New.Type, std::move(New.Work),
                                    std::move(New.Prepare));
  for (Event *Earlier : WaitList)
    Submitted->runAfter(*Earlier, /*InheritFailure=*/true);
  order(*Submitted, !WaitList.empty());

  if (Submitted->unblock()) {
    if (New.Brief || Blocking)
      pool().runHere(*Submitted);
    else
      pool().post(*Submitted);
  }
  if (Blocking)
    Submitted->wait();
  return Submitted;
}

void Queue::order(Event &New, bool HasWaitList) {
  auto Follow = [&](Event &Earlier) {
    New.runAfter(Earlier, /*InheritFailure=*/false);
  };
  std::lock_guard Guard(Lock);
  if (isInOrder()) {
    if (!Pending.empty())
      Follow(Pending.back());
  } else {
    bool IsBarrier = New.Type == CL_COMMAND_BARRIER;
    if ((IsBarrier || New.Type == CL_COMMAND_MARKER) && !HasWaitList) {
      for (Event &Earlier : llvm::make_range(LastJoin ? LastJoin->getIterator()
                                                      : Pending.begin(),
                                             Pending.end()))
        Follow(Earlier);
      LastJoin = &New;
    } else if (LastBarrier) {
      Follow(*LastBarrier);
    }
    if (IsBarrier)
      LastBarrier = &New;
  }
  New.retain();
  Pending.push_back(New);
}

llvm::SmallVector<Ref<Event>> Queue::lastCommands() {
  llvm::SmallVector<Ref<Event>> Last;
  std::lock_guard Guard(Lock);
  if (!isInOrder())
    for (Event &Command : Pending)
      Last.emplace_back(&Command);
  else if (!Pending.empty())
    Last.emplace_back(&Pending.back());
  return Last;
}

void Queue::finish() {
  for (const Ref<Event> &Command : lastCommands())
    Command->wait();
}

void Queue::keepFailure(Status New) {
  std::lock_guard Guard(Lock);
  if (!HasFailure.exchange(true))
    Failure = std::move(New);
}

Status Queue::takeFailure() {
  if (!HasFailure)
    return {};
  std::lock_guard Guard(Lock);
  HasFailure = false;
  return std::move(Failure);
}

Ref<Event> Queue::retire(Event &Ended) {
  std::lock_guard Guard(Lock);
  Pending.remove(Ended);
  if (LastBarrier == &Ended)
    LastBarrier = nullptr;
  if (LastJoin == &Ended)
    LastJoin = nullptr;
  return Ref<Event>::adopt(&Ended);
}

} // namespace oclc::runtime
