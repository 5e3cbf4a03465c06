// Which values that are saved across barriers can share their place.

#ifndef OCLC_BACKEND_CPU_GROUP_SLOTS_H
#define OCLC_BACKEND_CPU_GROUP_SLOTS_H

#include "Backend/CPU/Group/LiveValues.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace oclc {

/// Every saved value is in a class, whose members share a place.
llvm::EquivalenceClasses<const llvm::Value *>
shareSlots(llvm::Function &Kernel, const LiveValues &Live);

/// Erases the saves of a region that put back what it restored from there.
void dropIdleSaves(llvm::Function &Region);

} // namespace oclc

#endif
