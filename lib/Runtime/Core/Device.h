// A device: some compute units, and the threads that stand for them. A command
// runs on the device of its queue.

#ifndef OCLC_RUNTIME_CORE_DEVICE_H
#define OCLC_RUNTIME_CORE_DEVICE_H

#include "Runtime/Core/Object.h"

namespace oclc::runtime {

class ThreadPool;

/// Compute units. If the machine has a unit for each processor that the process
/// may use, a unit's number is its processor's.
using Units = std::vector<unsigned>;

class Device
    : public Object<Device, cl_device_id, Tag::Device, CL_INVALID_DEVICE> {
public:
  /// The machine owns \p Pool, and replaces it after a fork.
  Device(Units Own, ThreadPool *const &Pool, Device *Parent = nullptr,
         std::vector<cl_device_partition_property> Partition = {0})
      : Object(nullptr), Own(std::move(Own)), Parent(Parent),
        Partition(std::move(Partition)), Pool(Pool) {}

  ThreadPool &pool() const { return *Pool; }
  /// Whether this is \p Whole, or was split off from it in any number of steps.
  bool isPartOf(const Device &Whole) const {
    return this == &Whole || (Parent && Parent->isPartOf(Whole));
  }

  const Units Own;
  /// Null for the root device.
  const Ref<Device> Parent;
  /// As CL_DEVICE_PARTITION_TYPE gives it.
  const std::vector<cl_device_partition_property> Partition;

private:
  ThreadPool *const &Pool;
};

} // namespace oclc::runtime

#endif
