// The platform and its one device: all the state of a process that uses us.
// Neither is ever destroyed, since workers and the host program's own
// destructors may use them while the process exits.

#ifndef OCLC_RUNTIME_CORE_PLATFORM_H
#define OCLC_RUNTIME_CORE_PLATFORM_H

#include "Runtime/Core/Object.h"

namespace oclc::runtime {

class Compiler;
class ThreadPool;

class Platform : public Object<Platform, cl_platform_id, Tag::Platform,
                               CL_INVALID_PLATFORM> {
public:
  static Platform &get();
};

class Device
    : public Object<Device, cl_device_id, Tag::Device, CL_INVALID_DEVICE> {
public:
  static Device &get();

  ThreadPool &pool() { return *Pool; }
  Compiler &compiler() { return *Builder; }

  /// The type that the device reports. OCLC_DEVICE_TYPE sets it.
  const cl_device_type Type;
  const uint64_t MemorySize;
  const uint64_t MaxAllocation;

private:
  Device();

  ThreadPool *Pool;
  Compiler *Builder;
};

} // namespace oclc::runtime

#endif
