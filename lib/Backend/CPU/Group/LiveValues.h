// The values that live across each barrier, and how each gets to the other
// side.

#ifndef OCLC_BACKEND_CPU_GROUP_LIVEVALUES_H
#define OCLC_BACKEND_CPU_GROUP_LIVEVALUES_H

#include "Backend/CPU/Analysis/Strides.h"
#include "Backend/CPU/Base/Shortcuts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace oclc {

class ShapeAnalysis;

enum class Crossing {
  /// It is computed again from its operands, which cross as well.
  Recomputed,
  /// In one variable for the whole group.
  Shared,
  /// In each work-item's private memory.
  Saved,
};

struct LiveValue {
  Crossing How;
  /// Within a chunk.
  Shape Lanes;
};

struct LiveValues {
  llvm::MapVector<llvm::Instruction *, LiveValue> Values;
  /// For each block that follows a barrier. Operands precede what is recomputed
  /// from them.
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SetVector<llvm::Instruction *>>
      LiveAt;
};

LiveValues findLiveValues(llvm::ArrayRef<llvm::BasicBlock *> AfterBarriers,
                          const ShapeAnalysis &InGroup,
                          const ShapeAnalysis &InChunk, Shortcuts &Allowed);

} // namespace oclc

#endif
