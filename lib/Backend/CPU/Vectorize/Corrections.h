// Indices that count up with the id, except where a branch or a loop corrects
// them, as at the border of an image. No scalar guard can follow that, so the
// lanes' own addresses are tested.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_CORRECTIONS_H
#define OCLC_BACKEND_CPU_VECTORIZE_CORRECTIONS_H

#include "Backend/CPU/Analysis/ShapeAnalysis.h"

namespace oclc {

/// A guess at the bytes between lanes where no correction applies.
std::optional<int64_t> uncorrectedStride(const llvm::Value &Pointer,
                                         const ShapeAnalysis &Shapes);

} // namespace oclc

#endif
