#include "Runtime/Core/Platform.h"

#include "Program/Device.h"
#include "Runtime/Core/Compiler.h"
#include "Runtime/Core/ThreadPool.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

#include <pthread.h>

using namespace llvm;

namespace oclc::runtime {

static cl_device_type chooseType() {
  return StringSwitch<cl_device_type>(getenv("OCLC_DEVICE_TYPE"))
      .CaseLower("gpu", CL_DEVICE_TYPE_GPU)
      .CaseLower("accelerator", CL_DEVICE_TYPE_ACCELERATOR)
      .Default(CL_DEVICE_TYPE_CPU);
}

static unsigned chooseThreadCount() {
  constexpr uint64_t MaxThreads = 1024;
  uint64_t Asked = host::numberFromEnvironment("OCLC_THREADS").value_or(0);
  return Asked ? std::min(Asked, MaxThreads) : host::usableProcessors();
}

Platform &Platform::get() {
  static auto *Instance = new Platform;
  return *Instance;
}

Device &Device::get() {
  static auto *Instance = new Device;
  return *Instance;
}

Device::Device()
    : Type(chooseType()),
      MemorySize(alignDown(host::usableMemory() / 4 * 3, 1 << 20)),
      MaxAllocation(std::min(MemorySize / 2, device::MaxAllocationSize)),
      Pool(new ThreadPool(chooseThreadCount())), Builder(new Compiler) {
  // The child of a fork has none of our threads, and must not talk to the
  // parent's compilers. What it inherited may be in any state, and is left.
  pthread_atfork(nullptr, nullptr, [] {
    Device &Self = get();
    Self.Pool = new ThreadPool(Self.Pool->size());
    Self.Builder = new Compiler;
  });
}

} // namespace oclc::runtime
