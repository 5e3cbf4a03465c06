// Copies of the buffers that a kernel only adds to. With one for each thread,
// the kernel needs no locked instruction, and cores share no cache line.

#ifndef OCLC_RUNTIME_LAUNCH_COUNTERS_H
#define OCLC_RUNTIME_LAUNCH_COUNTERS_H

#include "Runtime/Core/Kernel.h"
#include "Runtime/Core/Memory.h"
#include "System/Allocation.h"

namespace oclc::runtime {

class Counters {
public:
  /// Null if a launch of \p Items work-items is better off without copies. Its
  /// buffers must be disjoint.
  static std::unique_ptr<Counters>
  create(const KernelInfo &Info, const KernelCode &Form,
         llvm::ArrayRef<const Memory *> Objects, double Items);

  /// Points \p Arguments at a copy that no other thread is using, and returns
  /// it. It is empty if there is no memory.
  Allocation borrow(char *Arguments);
  void giveBack(Allocation Copy);
  /// Adds all copies to the buffers.
  void merge();

private:
  struct Buffer {
    const Memory *Shared;
    uint32_t ArgumentOffset;
    size_t CopyOffset;
  };

  llvm::SmallVector<Buffer, 2> Buffers;
  size_t CopySize = 0;
  std::mutex Lock;
  std::vector<Allocation> Copies;
};

} // namespace oclc::runtime

#endif
