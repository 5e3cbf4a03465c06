// Device-side enqueue: the kernels that a launch enqueues, and theirs.
//
// A child starts once all work-items of its parent have ended, which satisfies
// each of the flags. A launch is complete when its children are. Only the
// launch that the host enqueued has a thread that waits, and that thread runs
// them.

#ifndef OCLC_RUNTIME_LAUNCH_CHILDREN_H
#define OCLC_RUNTIME_LAUNCH_CHILDREN_H

#include "Program/EnqueueABI.h"
#include "Runtime/Core/Kernel.h"
#include "Runtime/Core/Queue.h"

namespace oclc::runtime {

class Family;

/// A launch, or a marker, in the tree of a family.
class Relative final : public Task {
public:
  Relative(Family &All, Relative *Parent) : All(All), Parent(Parent) {}

  /// Answers a running work-item of this launch.
  int64_t serve(const DeviceRequest &Request);
  /// Says that the launch's own work-items have ended.
  void end(cl_int Result);

private:
  friend Family;

  Status enqueue(const DeviceRequest &Request);
  Status prepare(const DeviceRequest &Request, Relative &Child) const;
  void waitFor(Event &Earlier);
  void unblock(cl_int Result);
  void run() override;
  Strand strand() const override { return &All; }

  Family &All;
  Relative *const Parent;
  Action Work;
  /// Null unless its parent asked for an event.
  Ref<Event> Completion;
  Event::Timestamps Times;
  /// Its parent's work-items, and the events that have not ended.
  std::atomic<unsigned> Blockers = 1;
  /// Its own work-items, and the children that are not complete.
  std::atomic<size_t> Open = 1;
  std::atomic<cl_int> Outcome = CL_COMPLETE;
  /// Its children that wait for it to end are a list, the latest first.
  std::atomic<Relative *> LastChild = nullptr;
  Relative *Sibling = nullptr;
};

/// All that descends from one launch by the host.
class Family {
public:
  Family(Program &Source, std::shared_ptr<const LoadedKernel> First,
         const Device &Target)
      : Source(&Source), First(std::move(First)), Target(Target) {}

  /// Ends the host's launch, and waits for the rest.
  Status finish(Status Own);

  Relative Root{*this, nullptr};

private:
  friend Relative;

  Ref<Kernel> block(unsigned Number) const;
  cl_command_queue defaultQueue();

  const Ref<Program> Source;
  const std::shared_ptr<const LoadedKernel> First;
  const Device &Target;
  std::once_flag HasDefault;
  Ref<Queue> Default;
  Signal Complete;
};

} // namespace oclc::runtime

#endif
