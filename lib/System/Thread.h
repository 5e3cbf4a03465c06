#ifndef OCLC_SYSTEM_THREAD_H
#define OCLC_SYSTEM_THREAD_H

#include "llvm/ADT/ArrayRef.h"

#include <atomic>
#include <functional>

namespace oclc::runtime {

/// Runs \p Main on a detached thread that takes none of the host's signals, and
/// is bound to \p Processors if there are any. Returns false if the process is
/// at its limit of threads.
bool startThread(std::function<void()> Main,
                 llvm::ArrayRef<unsigned> Processors = {});

/// Waits until other threads have brought \p Busy to 0, but at most a second:
/// the exiting thread may be one of them, or hold a lock that they need.
void awaitAtExit(const std::atomic<unsigned> &Busy);

} // namespace oclc::runtime

#endif
