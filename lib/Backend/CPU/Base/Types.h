// Questions about the types that a work-item computes with.

#ifndef OCLC_BACKEND_CPU_BASE_TYPES_H
#define OCLC_BACKEND_CPU_BASE_TYPES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/DerivedTypes.h"

namespace oclc {

/// 1 for a scalar.
unsigned elementCount(llvm::Type *T);
/// Whether a vector of \p T has the memory layout of an array of its elements.
bool isPacked(llvm::Type *T);
/// The members of an aggregate type.
llvm::SmallVector<llvm::Type *> fieldTypes(llvm::Type *T);

} // namespace oclc

#endif
