// Questions about the types that a work-item computes with.

#ifndef OCLC_BACKEND_CPU_BASE_TYPES_H
#define OCLC_BACKEND_CPU_BASE_TYPES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/IRBuilder.h"

namespace oclc {

/// 1 for a scalar.
unsigned elementCount(llvm::Type *T);
/// Whether a vector of \p T has the memory layout of an array of its elements.
bool isPacked(llvm::Type *T);
/// The members of an aggregate type.
llvm::SmallVector<llvm::Type *> fieldTypes(llvm::Type *T);

/// Appends the elements of \p V, or \p V if it is no vector.
void appendElements(llvm::IRBuilderBase &B, llvm::Value *V,
                    llvm::SmallVectorImpl<llvm::Value *> &Elements);
/// The reverse.
llvm::Value *assemble(llvm::IRBuilderBase &B, llvm::Type *T,
                      llvm::function_ref<llvm::Value *(unsigned)> Element);

} // namespace oclc

#endif
