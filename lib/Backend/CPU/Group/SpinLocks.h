#ifndef OCLC_BACKEND_CPU_GROUP_SPINLOCKS_H
#define OCLC_BACKEND_CPU_GROUP_SPINLOCKS_H

#include "Backend/CPU/Vectorize/ShapeAnalysis.h"

namespace oclc {

/// Whether work-items wait in a loop for a lock. A lane that has it could not
/// go on to release it while others still spin. OpenCL promises no such
/// progress, but programs for CPUs rely on it.
bool spinsOnLock(const ShapeAnalysis &Shapes);

} // namespace oclc

#endif
