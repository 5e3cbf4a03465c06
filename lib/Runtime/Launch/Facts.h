// The one place where the conditions of forms are checked.

#ifndef OCLC_RUNTIME_LAUNCH_FACTS_H
#define OCLC_RUNTIME_LAUNCH_FACTS_H

#include "Launch/Geometry.h"
#include "Runtime/Core/Kernel.h"

namespace oclc::runtime {

/// \p Used are the memory objects of all of \p Source's arguments that have
/// one, in their order.
LaunchFacts findFacts(const Kernel &Source, llvm::ArrayRef<Ref<Memory>> Used,
                      const NDRange &Range, unsigned Threads);

} // namespace oclc::runtime

#endif
