// Lets a work-item stop, and go on later.

#ifndef OCLC_BACKEND_CPU_PLAIN_STOPS_H
#define OCLC_BACKEND_CPU_PLAIN_STOPS_H

#include "Backend/Passes/PassRunner.h"
#include "llvm/Support/Alignment.h"

namespace oclc {

/// The private memory of one work-item, which starts with its ItemState.
struct ItemLayout {
  uint64_t Size;
  llvm::Align Alignment;
};

/// Gives each loop that may wait a place to yield. Returns whether there is
/// one.
bool addYields(llvm::Function &Kernel, PassRunner &Passes);

/// Makes \p Kernel return at each barrier, collective and yield, and start
/// where it last stopped. Returns nothing, and changes nothing, if there is
/// none. If \p IsStepped, a debugger can step over each stop.
std::optional<ItemLayout> makeResumable(llvm::Function &Kernel,
                                        PassRunner &Passes,
                                        bool IsStepped = false);

/// For a work-item that has nobody to meet.
void removeStops(llvm::Function &Kernel);

} // namespace oclc

#endif
