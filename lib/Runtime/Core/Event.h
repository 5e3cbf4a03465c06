// An event, and the command behind it: a node of the graph of dependencies.

#ifndef OCLC_RUNTIME_CORE_EVENT_H
#define OCLC_RUNTIME_CORE_EVENT_H

#include "Runtime/Core/Context.h"
#include "System/ThreadPool.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/ilist_node.h"

namespace oclc::runtime {

class Queue;

/// What a command does. It owns references to the objects that it uses.
using Action = llvm::unique_function<Status()>;

class Event final
    : public Object<Event, cl_event, Tag::Event, CL_INVALID_EVENT>,
      public Task,
      public llvm::ilist_node<Event> {
public:
  struct Timestamps {
    cl_ulong Queued = 0, Started = 0, Ended = 0;
    /// With its children. Only for the event of a child.
    cl_ulong Completed = 0;
  };

  /// A user event.
  explicit Event(Context &Owner);
  /// A command, which is blocked until unblock() is called.
  Event(Queue &Home, cl_command_type Type, Action Work,
        llvm::unique_function<void()> Prepare);
  ~Event();

  /// Null for a user event.
  Queue *queue() const { return Home.get(); }
  cl_int status() const { return Progress.load(std::memory_order_acquire); }
  /// Null unless the command is complete and its queue has profiling on.
  const Timestamps *timestamps() const;
  /// For a user event that stands for a child, before it ends.
  void setTimes(const Timestamps &Measured) {
    Times = Measured;
    Profiled = true;
  }

  /// Blocks this command until \p Earlier has ended.
  void runAfter(Event &Earlier, bool InheritFailure);
  /// Returns true when nothing blocks the command any more.
  bool unblock() {
    return Blockers.fetch_sub(1, std::memory_order_acq_rel) == 1;
  }

  /// Calls \p Function once the status is \p Trigger or beyond.
  void addCallback(cl_int Trigger, std::function<void(cl_int)> Function);
  /// Ends a user event. Fails if that has been done before.
  bool setUserStatus(cl_int Result);
  /// Returns when the event has ended and its callbacks have run.
  void wait();

  void run() override;
  Strand strand() const override;

  const cl_command_type Type;

private:
  struct Callback {
    cl_int Trigger;
    std::function<void(cl_int)> Function;
  };
  struct Dependent {
    Event *Later;
    bool InheritsFailure;
  };

  bool advance(cl_int NewStatus);
  void releaseDependents();

  Ref<Context> Owner;
  Ref<Queue> Home;
  Action Work;
  llvm::unique_function<void()> Prepare;
  bool Profiled = false;
  Timestamps Times;
  std::atomic<unsigned> Blockers = 1;
  std::atomic<bool> Doomed = false;
  Signal Done;

  BriefMutex Lock;
  std::atomic<cl_int> Progress = CL_SUBMITTED;
  std::vector<Callback> Callbacks;
  llvm::SmallVector<Dependent, 1> Dependents;
};

} // namespace oclc::runtime

#endif
