// A device: some compute units, and the threads that stand for them. A command
// runs on the device of its queue.

#ifndef OCLC_RUNTIME_CORE_DEVICE_H
#define OCLC_RUNTIME_CORE_DEVICE_H

#include "Runtime/Core/Object.h"

namespace oclc::runtime {

class ThreadPool;

class Device
    : public Object<Device, cl_device_id, Tag::Device, CL_INVALID_DEVICE> {
public:
  /// The machine owns \p Pool, and replaces it after a fork.
  explicit Device(ThreadPool *const &Pool) : Object(nullptr), Pool(Pool) {}

  ThreadPool &pool() const { return *Pool; }

private:
  ThreadPool *const &Pool;
};

} // namespace oclc::runtime

#endif
