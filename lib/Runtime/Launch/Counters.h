// Stand-ins for the buffers that a kernel only adds to. With a set for each
// thread, the kernel needs few locked instructions or none, and cores seldom
// share a cache line.

#ifndef OCLC_RUNTIME_LAUNCH_COUNTERS_H
#define OCLC_RUNTIME_LAUNCH_COUNTERS_H

#include "Program/CounterABI.h"
#include "Program/KernelInfo.h"
#include "System/Allocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <mutex>

namespace oclc::runtime {

class Counters {
public:
  /// What hiddenMemory() gives for an argument.
  using MemoryOf = llvm::function_ref<llvm::MutableArrayRef<char>(uint32_t)>;

  /// Null if a launch of \p Items work-items is better off without stand-ins.
  /// Its buffers must be disjoint.
  static std::unique_ptr<Counters> create(const KernelInfo &Info,
                                          const KernelCode &Form,
                                          MemoryOf Hidden, double Work);

  /// For Launch::OwnsCounters.
  uint64_t flags() const { return Flags; }
  /// Points \p Arguments at a set that no other thread is using, and returns
  /// it. It is empty if there is no memory.
  Allocation borrow(char *Arguments);
  void giveBack(Allocation Set);
  /// Adds all sets to the buffers. Needs the kernel's floating-point mode.
  void merge();

private:
  struct Buffer {
    llvm::MutableArrayRef<char> Shared;
    CounterType Type;
    uint32_t ArgumentOffset;
    size_t SetOffset;
  };

  Allocation createSet() const;
  template <class T> void mergeIntegers(const Buffer &Each);

  llvm::SmallVector<Buffer, 2> Buffers;
  uint64_t Flags = 0;
  size_t SetSize = 0;
  std::mutex Lock;
  std::vector<Allocation> Sets;
};

} // namespace oclc::runtime

#endif
