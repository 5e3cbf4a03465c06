#include "Runtime/Core/Event.h"

#include "Runtime/Core/Queue.h"

namespace oclc::runtime {

/// A callback is told the status that it asked for, or the error.
static cl_int reportedStatus(cl_int Trigger, cl_int Actual) {
  return Actual < 0 ? Actual : Trigger;
}

Event::Event(Context &Owner)
    : Object(&Owner), Type(CL_COMMAND_USER), Owner(&Owner) {}

Event::Event(Queue &Home, cl_command_type Type, Action Work,
             llvm::unique_function<void()> Prepare)
    : Object(&Home.context()), Type(Type), Home(&Home), Work(std::move(Work)),
      Prepare(std::move(Prepare)),
      Profiled(Home.Flags & CL_QUEUE_PROFILING_ENABLE) {
  if (Profiled)
    Times.Queued = host::now();
}

Event::~Event() = default;

const Event::Timestamps *Event::timestamps() const {
  return Profiled && status() == CL_COMPLETE ? &Times : nullptr;
}

Strand Event::strand() const {
  return Home && Home->isInOrder() ? Strand(Home.get()) : Strand(this);
}

void Event::runAfter(Event &Earlier, bool InheritFailure) {
  std::lock_guard Guard(Earlier.Lock);
  if (Earlier.status() > CL_COMPLETE) {
    Blockers.fetch_add(1, std::memory_order_relaxed);
    Earlier.Dependents.push_back({this, InheritFailure});
  } else if (InheritFailure && Earlier.status() < 0) {
    Doomed = true;
  }
}

void Event::addCallback(cl_int Trigger, std::function<void(cl_int)> Function) {
  {
    std::lock_guard Guard(Lock);
    if (status() > Trigger)
      return Callbacks.push_back({Trigger, std::move(Function)});
  }
  Function(reportedStatus(Trigger, status()));
}

bool Event::setUserStatus(cl_int Result) {
  // A callback or a waiter may drop the last reference.
  Ref<Event> Keep(this);
  if (!advance(Result))
    return false;
  Done.raise();
  releaseDependents();
  return true;
}

void Event::wait() {
  if (Home)
    Home->pool().helpUntil(Done, strand());
  else
    Done.sleepUntilRaised();
}

void Event::run() {
  cl_int Result = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (!Doomed) {
    if (Prepare)
      Prepare();
    advance(CL_RUNNING);
    if (Profiled)
      Times.Started = host::now();
    Status Outcome = Work ? Work() : Status();
    Result = conclude("a command", &context(), Outcome);
    if (Outcome)
      Home->keepFailure(std::move(Outcome));
    if (Profiled)
      Times.Ended = host::now();
  }
  // Whoever sees the command complete must find its objects released.
  Work = nullptr;
  Prepare = nullptr;
  LateRelease OfThisEvent;
  advance(Result);
  Ref<Event> Keep = Home->retire(*this);
  Done.raise();
  releaseDependents();
}

/// Sets the status and runs the callbacks that are due, unless the event has
/// ended already.
bool Event::advance(cl_int NewStatus) {
  std::vector<Callback> Due;
  {
    std::lock_guard Guard(Lock);
    if (status() <= CL_COMPLETE)
      return false;
    Progress.store(NewStatus, std::memory_order_release);
    std::erase_if(Callbacks, [&](const Callback &Entry) {
      if (Entry.Trigger >= NewStatus)
        Due.push_back(Entry);
      return Entry.Trigger >= NewStatus;
    });
  }
  for (const Callback &Entry : Due)
    Entry.Function(reportedStatus(Entry.Trigger, NewStatus));
  return true;
}

/// Needs no lock, as nothing is added once the event has ended.
void Event::releaseDependents() {
  for (auto [Later, InheritsFailure] : Dependents) {
    if (InheritsFailure && status() < 0)
      Later->Doomed = true;
    if (!Later->unblock())
      continue;
    ThreadPool &Pool = Later->Home->pool();
    if (Home)
      Pool.postSuccessor(*Later);
    else
      Pool.post(*Later);
  }
}

} // namespace oclc::runtime
