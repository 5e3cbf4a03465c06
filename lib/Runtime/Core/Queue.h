// A command queue: it turns the order of its commands into dependencies.

#ifndef OCLC_RUNTIME_CORE_QUEUE_H
#define OCLC_RUNTIME_CORE_QUEUE_H

#include "Runtime/Core/Event.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/simple_ilist.h"

namespace oclc::runtime {

inline constexpr cl_command_queue_properties HostQueueFlags =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

/// A queue on the device has no fixed storage, so these are only for queries.
inline constexpr cl_uint PreferredQueueSize = 16 << 20,
                         MaxQueueSize = 256 << 20;

/// Work that has been checked, for a queue to run or a command buffer to keep.
struct Command {
  cl_command_type Type;
  /// Empty if the command only orders others.
  Action Work = nullptr;
  /// Whether doing the work takes less time than handing it to another thread.
  bool Brief = true;
  /// Waits for what the work will need, before the command counts as running.
  /// The work must not rely on it.
  llvm::unique_function<void()> Prepare = nullptr;
};

class Queue : public Object<Queue, cl_command_queue, Tag::Queue,
                            CL_INVALID_COMMAND_QUEUE> {
public:
  Queue(Context &Owner, Device &Target, cl_command_queue_properties Flags,
        std::vector<cl_queue_properties> Properties)
      : Object(&Owner), Owner(&Owner), Target(&Target), Flags(Flags),
        Properties(std::move(Properties)) {
    Owner.add(*this);
  }
  ~Queue() { Owner->remove(*this); }

  ThreadPool &pool() const { return Target->pool(); }
  /// Such a queue takes no command of the host. It only lets kernels enqueue.
  bool isOnDevice() const { return Flags & CL_QUEUE_ON_DEVICE; }
  Status checkOnHost() const {
    return require(!isOnDevice(), Invalid,
                   "the queue is on the device, where only kernels can use it");
  }
  bool isInOrder() const {
    return !(Flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }

  /// The command starts as soon as it may, so there is nothing to flush.
  Ref<Event> submit(Command New, llvm::ArrayRef<Event *> WaitList,
                    bool Blocking);
  /// When these have ended, so have all that were submitted so far.
  llvm::SmallVector<Ref<Event>> lastCommands();
  /// Waits for them.
  void finish();
  /// Forgets a command that has ended, and returns the queue's reference to it.
  Ref<Event> retire(Event &Ended);
  /// Few hosts look at a command's status. So the next call that waits for the
  /// queue fails in its place, before the host uses what was never computed.
  void keepFailure(Status Failure);
  Status takeFailure();

  const Ref<Context> Owner;
  const Ref<Device> Target;
  const cl_command_queue_properties Flags;
  const std::vector<cl_queue_properties> Properties;

private:
  void order(Event &New, bool HasWaitList);

  BriefMutex Lock;
  /// The commands that have not ended, each with a reference.
  llvm::simple_ilist<Event> Pending;
  // For an out-of-order queue: pending commands that later ones must follow.
  Event *LastBarrier = nullptr;
  /// The last command that waits for all before it.
  Event *LastJoin = nullptr;
  std::atomic<bool> HasFailure = false;
  Status Failure;
};

} // namespace oclc::runtime

#endif
