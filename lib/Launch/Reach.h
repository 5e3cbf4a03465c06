// How large the object behind a pointer of the host can be.

#ifndef OCLC_LAUNCH_REACH_H
#define OCLC_LAUNCH_REACH_H

#include <cstdint>

namespace oclc {

/// Whether unmapped pages show that the object around \p Pointer ends within
/// \p Reach on both sides. This takes three system calls or more.
bool endsWithin(const void *Pointer, uint64_t Reach);

} // namespace oclc

#endif
