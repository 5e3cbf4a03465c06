// Loads whose lanes are irregular, but often lie within one register of memory,
// a *window*: at a border, in an enlarged picture, or at the coordinates of an
// image that are floats. They take one load and a permutation.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_WINDOWS_H
#define OCLC_BACKEND_CPU_VECTORIZE_WINDOWS_H

#include "Backend/CPU/Vectorize/Addresses.h"

namespace oclc {

/// A guess whether \p Pointer moves by at most \p Size from lane to lane.
bool movesSlowly(const llvm::Value &Pointer, uint64_t Size,
                 const ShapeAnalysis &Shapes);

bool canLoadWindows(Lanes &L, const Addresses &Where, llvm::Type *Cell);
/// Where a lane lies outside its window, \p Otherwise emits the load. With a
/// \p Margin, a whole register may be read from any valid address.
llvm::Value *loadWindows(Lanes &L, Addresses Where, llvm::Type *Cell,
                         bool Margin,
                         llvm::function_ref<llvm::Value *()> Otherwise);

} // namespace oclc

#endif
