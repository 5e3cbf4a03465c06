#ifndef OCLC_SYSTEM_THREAD_H
#define OCLC_SYSTEM_THREAD_H

#include "llvm/ADT/ArrayRef.h"

#include <functional>

namespace oclc::runtime {

/// Runs \p Main on a detached thread that takes none of the host's signals, and
/// is bound to \p Processors if there are any. Returns false if the process is
/// at its limit of threads.
bool startThread(std::function<void()> Main,
                 llvm::ArrayRef<unsigned> Processors = {});

} // namespace oclc::runtime

#endif
