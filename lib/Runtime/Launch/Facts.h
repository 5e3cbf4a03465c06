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

/// The whole object that starts at \p Address, which is \p Bound if that is not
/// null. Empty if the host may be watching it.
llvm::MutableArrayRef<char> hiddenMemory(const Memory *Bound,
                                         const void *Address, Context &Owner);

} // namespace oclc::runtime

#endif
