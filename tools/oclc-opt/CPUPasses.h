// The CPU passes that need more than a function, set up for eight lanes of
// AVX2.

#ifndef OCLC_TOOLS_OCLC_OPT_CPUPASSES_H
#define OCLC_TOOLS_OCLC_OPT_CPUPASSES_H

#include "Backend/CPU/Group/RowLimit.h"
#include "Backend/CPU/Group/SharedCode.h"
#include "Backend/CPU/Lower/Lower.h"
#include "Backend/CPU/Prepare/Prepare.h"
#include "Backend/CPU/Vectorize/WidenMasks.h"

namespace oclc::testing {

/// For a processor with neither FMA nor rounding instructions.
void replaceForBaseline(llvm::Module &M);
void inlineAll(llvm::Function &F);
void lowerWorkItemsInRows(llvm::Function &F);
void lowerWorkItemsLinearly(llvm::Function &F);
/// Runs \p Pass with all shortcuts allowed.
template <auto Pass> void withShortcuts(llvm::Function &F) {
  Shortcuts All;
  Pass(F, All);
}
void scalarizeSignatures(llvm::Module &M);
/// Here and below, pointer arguments are buffers unless they are called
/// "far...".
void flatten(llvm::Function &F);
void makeDirect(llvm::Function &F);
void splitAtStops(llvm::Function &F);
void unrollWalks(llvm::Function &F);
void combine(llvm::Function &F);
void lowerPrivate(llvm::Function &F);
void split(llvm::Function &F);
/// Appends its shape to the name of each value, and its Arrival to each
/// block's.
void annotateShapes(llvm::Function &F);
/// Replaces \p F by its masked variant. Arguments called "varying..." are so.
void vectorize(llvm::Function &F);

} // namespace oclc::testing

#endif
