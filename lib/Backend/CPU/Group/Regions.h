// Splits a kernel at its barriers.

#ifndef OCLC_BACKEND_CPU_GROUP_REGIONS_H
#define OCLC_BACKEND_CPU_GROUP_REGIONS_H

#include "Backend/CPU/Group/PrivateMemory.h"

namespace oclc {

/// A value of the whole group that crosses a barrier. A region reads Current
/// and writes Next, so that its first chunk does not overtake the others.
struct SharedValue {
  llvm::GlobalVariable *Current;
  llvm::GlobalVariable *Next;
};

/// What one work-item does from the start or a barrier until the next barrier.
struct Region {
  /// It takes the kernel's arguments.
  llvm::Function *Body = nullptr;
  /// The regions that may come next, by their index.
  llvm::SmallVector<unsigned, 2> Successors;
  bool MayReturn = false;
  llvm::SmallVector<SharedValue, 2> Writes;
};

struct SplitKernel {
  /// The first is the start.
  std::vector<Region> Regions;
  /// A group variable in which a region leaves its successor's index, unless it
  /// returns. Null if the kernel has no barrier.
  llvm::GlobalVariable *NextRegion = nullptr;
  /// False if some work-items may return while others go on to a barrier.
  bool StaysTogether = true;
};

/// \p Kernel must have no allocas, and be in the form that FlowTree needs. It
/// is erased, unless it has no barrier and so is the only region.
SplitKernel splitAtBarriers(llvm::Function &Kernel, PrivateLayout &Layout,
                            Shortcuts &Allowed);

} // namespace oclc

#endif
