#include "Runtime/Core/Platform.h"

#include "Program/Device.h"
#include "Runtime/Core/Compiler.h"
#include "System/ThreadPool.h"
#include "llvm/ADT/StringSwitch.h"

#include <numeric>
#include <pthread.h>

using namespace llvm;

namespace oclc::runtime {

static cl_device_type chooseType() {
  return StringSwitch<cl_device_type>(getenv("OCLC_DEVICE_TYPE"))
      .CaseLower("gpu", CL_DEVICE_TYPE_GPU)
      .CaseLower("accelerator", CL_DEVICE_TYPE_ACCELERATOR)
      .Default(CL_DEVICE_TYPE_CPU);
}

static uint64_t chooseMemorySize() {
  // The least that lets an allocation have the 32 MiB that OpenCL requires.
  constexpr uint64_t MinMebibytes = 64;
  uint64_t Usable = host::usableMemory() >> 20;
  uint64_t Asked =
      host::numberFromEnvironment("OCLC_MEMORY_SIZE").value_or(Usable / 4 * 3);
  return std::max(std::min(Asked, Usable), MinMebibytes) << 20;
}

Platform &Platform::get() {
  static auto *Instance = new Platform;
  return *Instance;
}

Machine &Machine::get() {
  static auto *Instance = new Machine;
  return *Instance;
}

Machine::Machine()
    : Type(chooseType()), MemorySize(chooseMemorySize()),
      MaxAllocation(std::min(MemorySize / 2, device::MaxAllocationSize)),
      Pool(new ThreadPool(host::defaultThreads())), Builder(new Compiler) {
  Units All = host::allowedProcessors();
  UnitsAreProcessors = All.size() == Pool->size();
  if (!UnitsAreProcessors) {
    All.resize(Pool->size());
    std::iota(All.begin(), All.end(), 0);
  }
  Root = Ref<Device>::make(All, Pool);

  // The child of a fork has none of our threads, and must not talk to the
  // parent's compilers. What it inherited may be in any state, and is left.
  pthread_atfork(nullptr, nullptr, [] {
    Machine &Self = get();
    Self.Pool = new ThreadPool(Self.Pool->size());
    for (auto &[Part, Threads] : Self.PartPools)
      Threads = Self.newPool(Part);
    Self.Builder = new Compiler;
  });
}

ThreadPool *Machine::newPool(const Units &Part) const {
  return new ThreadPool(Part.size(), UnitsAreProcessors ? Part : Units());
}

ThreadPool *const &Machine::poolOf(const Units &Part) {
  std::lock_guard Guard(Lock);
  ThreadPool *&Threads = PartPools[Part];
  if (!Threads)
    Threads = newPool(Part);
  return Threads;
}

uint64_t Machine::cacheSize(const Units &Own) const {
  return host::lastCacheSize(UnitsAreProcessors ? Own[0] : sched_getcpu());
}

cl_device_affinity_domain Machine::domainsThatSplit(const Units &Whole) const {
  constexpr cl_device_affinity_domain Next =
      CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE;
  cl_device_affinity_domain Found = 0;
  for (cl_device_affinity_domain Domain = 1; Domain < Next; Domain *= 2)
    if (UnitsAreProcessors && host::groupByDomain(Whole, Domain).size() > 1)
      Found |= Domain | Next;
  return Found;
}

} // namespace oclc::runtime
