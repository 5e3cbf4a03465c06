// Between the two layouts of a short vector for all lanes: each lane's elements
// together (xyzw xyzw ...), or a vector for each element (xx... yy... ...).

#ifndef OCLC_BACKEND_CPU_BASE_TRANSPOSE_H
#define OCLC_BACKEND_CPU_BASE_TRANSPOSE_H

#include "llvm/IR/IRBuilder.h"

namespace oclc {

llvm::SmallVector<llvm::Value *>
deinterleave(llvm::IRBuilderBase &B, llvm::Value *Together, unsigned Count);

llvm::Value *interleave(llvm::IRBuilderBase &B,
                        llvm::ArrayRef<llvm::Value *> Elements);

/// Joins vectors of one type end to end, or those in structs field by field.
llvm::Value *concatenate(llvm::IRBuilderBase &B,
                         llvm::ArrayRef<llvm::Value *> Parts);

/// The elements of \p Values that the low bits of \p Indices name.
llvm::Value *permute(llvm::IRBuilderBase &B, llvm::Value *Values,
                     llvm::Value *Indices);

} // namespace oclc

#endif
