#ifndef OCLC_BACKEND_CPU_LOOPS_INDEPENDENCE_H
#define OCLC_BACKEND_CPU_LOOPS_INDEPENDENCE_H

#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Loops/Iteration.h"

namespace oclc {

/// Whether memory ends up the same if the iterations of a chunk run side by
/// side. \p AreDisjoint says that the arguments of the loop's function point
/// into different objects.
bool areIndependent(const Iteration &Each, const ShapeAnalysis &Shapes,
                    bool AreDisjoint);

} // namespace oclc

#endif
