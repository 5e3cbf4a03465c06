#ifndef OCLC_RUNTIME_CORE_THREAD_H
#define OCLC_RUNTIME_CORE_THREAD_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/FunctionExtras.h"

namespace oclc::runtime {

/// Runs \p Main on a detached thread that takes none of the host's signals, and
/// is bound to \p Processors if there are any. Returns false if the process is
/// at its limit of threads.
bool startThread(llvm::unique_function<void()> Main,
                 llvm::ArrayRef<unsigned> Processors = {});

} // namespace oclc::runtime

#endif
