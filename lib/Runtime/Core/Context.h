// A context, with the shared virtual memory that was allocated in it.

#ifndef OCLC_RUNTIME_CORE_CONTEXT_H
#define OCLC_RUNTIME_CORE_CONTEXT_H

#include "Runtime/Core/Allocation.h"
#include "Runtime/Core/Device.h"

#include <map>

namespace oclc::runtime {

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

  bool has(const Device &Target) const;

  void *allocateShared(size_t Size, size_t Alignment);
  Status freeShared(void *Pointer);
  /// The bytes from \p Pointer to the end of its allocation, or 0 if it is in
  /// none.
  size_t sharedBytesAt(const void *Pointer);

  const std::vector<Ref<Device>> Devices;
  const std::vector<cl_context_properties> Properties;
  DestructorCallbacks OnDestruction;
  SpareBlocks Spares;

private:
  const ErrorCallback OnError;
  std::mutex Lock;
  std::map<const void *, Allocation> Shared;
};

} // namespace oclc::runtime

#endif
