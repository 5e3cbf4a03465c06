// A kernel that is written for CPUs has few work-items with long loops. There,
// the iterations of a loop take the place of work-items in the lanes.

#ifndef OCLC_BACKEND_CPU_LOOPS_LOOPLANES_H
#define OCLC_BACKEND_CPU_LOOPS_LOOPLANES_H

#include "Backend/CPU/Lower/KernelUnit.h"

namespace oclc {

/// For a kernel in the plain form. Before each loop that gains, it calls a new
/// function, which leaves the loop less than a chunk to do. That function is
/// optimised already, and has marker::Chunks.
void putLoopsInLanes(KernelUnit &Kernel, const CodeContext &Context);

} // namespace oclc

#endif
