#ifndef OCLC_TOOLS_OCLC_LASTRESORT_H
#define OCLC_TOOLS_OCLC_LASTRESORT_H

namespace oclc {

/// Bounds the stack and the heap. From now on, passing either bound or the
/// front end's time, or crashing, ends the process with a message.
void installLastResort();

} // namespace oclc

#endif
