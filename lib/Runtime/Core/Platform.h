// The platform, and the machine that its devices share: all the state of a
// process that uses us. Neither is ever destroyed, since workers and the host
// program's own destructors may use them while the process exits.

#ifndef OCLC_RUNTIME_CORE_PLATFORM_H
#define OCLC_RUNTIME_CORE_PLATFORM_H

#include "Runtime/Core/Device.h"
#include "Runtime/Core/Topology.h"

#include <map>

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
  /// The threads of all sub-devices with these units. They are never stopped.
  ThreadPool *const &poolOf(const Units &Part);
  /// As CL_DEVICE_PARTITION_AFFINITY_DOMAIN gives them.
  cl_device_affinity_domain domainsThatSplit(const Units &Whole) const;
  /// The last cache that one of these units has.
  uint64_t cacheSize(const Units &Own) const;

  /// The type that the devices report. OCLC_DEVICE_TYPE sets it.
  const cl_device_type Type;
  const uint64_t MemorySize;
  const uint64_t MaxAllocation;

private:
  Machine();

  ThreadPool *newPool(const Units &Part) const;

  ThreadPool *Pool;
  Compiler *Builder;
  Ref<Device> Root;
  /// Whether each compute unit is one processor. Under a quota or OCLC_THREADS
  /// it is only a thread, which may run anywhere.
  bool UnitsAreProcessors;
  std::mutex Lock;
  std::map<Units, ThreadPool *> PartPools;
};

} // namespace oclc::runtime

#endif
