// The platform, and the machine that its devices share: all the state of a
// process that uses us. Neither is ever destroyed, since workers and the host
// program's own destructors may use them while the process exits.

#ifndef OCLC_RUNTIME_CORE_PLATFORM_H
#define OCLC_RUNTIME_CORE_PLATFORM_H

#include "Runtime/Core/Device.h"

namespace oclc::runtime {

class Compiler;

class Platform : public Object<Platform, cl_platform_id, Tag::Platform,
                               CL_INVALID_PLATFORM> {
public:
  static Platform &get();

private:
  Platform() : Object(nullptr) {}
};

/// Apart from Platform, so that a program that only lists the platforms does
/// not pay for it.
class Machine {
public:
  static Machine &get();

  /// The device that has all compute units.
  Device &root() { return *Root; }
  Compiler &compiler() { return *Builder; }

  /// The type that the devices report. OCLC_DEVICE_TYPE sets it.
  const cl_device_type Type;
  const uint64_t MemorySize;
  const uint64_t MaxAllocation;

private:
  Machine();

  ThreadPool *Pool;
  Compiler *Builder;
  const Ref<Device> Root;
};

} // namespace oclc::runtime

#endif
