#ifndef OCLC_BACKEND_CPU_LOOPS_CHUNKS_H
#define OCLC_BACKEND_CPU_LOOPS_CHUNKS_H

#include "Backend/CPU/Loops/Iteration.h"
#include "Backend/CPU/Lower/KernelUnit.h"

namespace oclc {

struct ChunkOptions {
  unsigned Width;
  /// As for areIndependent.
  bool AreDisjoint;
  /// Whether a chunk may hold the loop's last iteration.
  bool MayFinish;
};

/// Makes a function with the signature of \p Each. It runs as many whole chunks
/// of iterations as there are, and returns the state in which they leave the
/// loop. Returns null if that would be wrong or no faster. \p Each is used up.
llvm::Function *buildChunks(Iteration &Each, ChunkOptions Options,
                            const CodeContext &Context, Shortcuts &Allowed);

} // namespace oclc

#endif
