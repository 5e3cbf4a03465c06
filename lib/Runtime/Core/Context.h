// A context, with its queues and the shared memory that was allocated in it.

#ifndef OCLC_RUNTIME_CORE_CONTEXT_H
#define OCLC_RUNTIME_CORE_CONTEXT_H

#include "Runtime/Core/SharedHeap.h"

#include <unordered_set>

namespace oclc::runtime {

class Queue;

class Context
    : public Object<Context, cl_context, Tag::Context, CL_INVALID_CONTEXT> {
public:
  using ErrorCallback = std::function<void(const char *)>;

  Context(std::vector<Ref<Device>> Devices,
          std::vector<cl_context_properties> Properties, ErrorCallback OnError)
      : Object(this), Devices(std::move(Devices)),
        Properties(std::move(Properties)), OnError(std::move(OnError)) {}
  ~Context() { OnDestruction.run(); }

  /// For announce(), which tells the host program the reason for a failure.
  void report(const char *Message) const { OnError(Message); }

  /// A part of one of its devices counts too.
  bool has(const Device &Target) const;

  /// A queue is on the list for as long as it exists.
  void add(Queue &New);
  void remove(Queue &Old);
  /// The queue on \p Target that get_default_queue() gives, or null.
  Ref<Queue> defaultQueue(const Device &Target);
  /// Makes \p New that, unless there is one and not \p Replace. Returns it.
  Ref<Queue> setDefaultQueue(Queue &New, bool Replace);
  /// Waits for all commands that its queues have been given so far.
  void finish();

  const std::vector<Ref<Device>> Devices;
  const std::vector<cl_context_properties> Properties;
  DestructorCallbacks OnDestruction;
  SpareBlocks Spares;
  SharedHeap Shared{Spares};

private:
  const ErrorCallback OnError;
  std::mutex Lock;
  std::unordered_set<Queue *> Queues;
  std::map<const Device *, Queue *> DefaultQueues;
};

} // namespace oclc::runtime

#endif
