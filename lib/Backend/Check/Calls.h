// Checks of the builtins whose calls say more than their code.

#ifndef OCLC_BACKEND_CHECK_CALLS_H
#define OCLC_BACKEND_CHECK_CALLS_H

#include "Backend/Check/Shadows.h"

namespace oclc::check {

/// Whether all of a group or a sub-group must reach \p I together.
bool isMeeting(const llvm::Instruction &I);

/// Tells the runtime of each barrier, collective and async copy. The library's
/// copies must not be inlined yet.
void reportMeetings(Emitter &E);

/// Checks the texel if \p Call reads or writes an image, at the builder. The
/// library keeps such an access inside the image.
void checkTexel(Emitter &E, Origins &Pointers, Shadows &Bits,
                llvm::CallInst &Call);

} // namespace oclc::check

#endif
