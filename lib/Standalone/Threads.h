// The threads of all standalone objects in a process: ours, or the caller's.

#ifndef OCLC_STANDALONE_THREADS_H
#define OCLC_STANDALONE_THREADS_H

#include "Standalone/oclc.h"
#include "System/ThreadPool.h"

namespace oclc::standalone {

void setThreads(unsigned Count);
void setPool(const oclc_pool *Given);

/// The threads for one call.
class Team {
public:
  Team();

  unsigned size() const { return Size; }
  /// Runs \p Work on the calling thread, or on one of ours if it lacks stack.
  void lead(llvm::function_ref<void()> Work) const;
  /// For that work to call.
  runtime::LoopSample runLoop(const runtime::Loop &Work) const;

private:
  runtime::LoopSample shareWithCaller(const runtime::Loop &Work) const;

  runtime::ThreadPool &Own;
  /// Null unless the caller has set it.
  const oclc_pool *Given;
  unsigned Size;
};

} // namespace oclc::standalone

#endif
