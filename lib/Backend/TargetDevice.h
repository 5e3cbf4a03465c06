// A device that a program must be able to run on, as --device describes it.

#ifndef OCLC_BACKEND_TARGETDEVICE_H
#define OCLC_BACKEND_TARGETDEVICE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <string>
#include <vector>

namespace oclc {

struct TargetDevice {
  /// Bits of CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES and _FENCE_CAPABILITIES.
  enum AtomicCapability : uint64_t {
    OrderAcquireRelease = 1 << 1,
    OrderSequential = 1 << 2,
    ScopeDevice = 1 << 5,
    ScopeAllDevices = 1 << 6,
  };

  bool has(llvm::StringRef Name) const {
    return llvm::is_contained(Features, Name);
  }
  /// The end of a message about something that needs \p Feature.
  std::string lacks(llvm::StringRef Feature) const {
    return "needs " + Feature.str() + ", which the device '" + Name + "' lacks";
  }

  std::string Name;
  /// 120 for OpenCL 1.2.
  unsigned Version = 0;
  unsigned AddressBits = 0;
  /// The N of the newest SPIR-V 1.N.
  unsigned SPIRVMinorVersion = 0;
  /// Extensions, and the features of OpenCL C 3.0, also for an older device.
  std::vector<std::string> Features;
  uint64_t Atomics = 0, Fences = 0;

  uint64_t GroupSize = 0;
  std::array<uint64_t, 3> GroupSides = {};
  std::vector<uint64_t> SubGroupSizes;
  uint64_t LocalMemory = 0, ConstantBuffer = 0, GlobalVariable = 0;
  uint64_t ArgumentBytes = 0, ConstantArguments = 0, Samplers = 0;
  uint64_t ReadImages = 0, WriteImages = 0, ReadWriteImages = 0;
};

} // namespace oclc

#endif
