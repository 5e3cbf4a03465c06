// An array in local memory may get another layout if all its accesses are in
// sight. It lasts for one launch, and functions that name it are inlined, so
// nothing outside the kernel's body sees it.

#ifndef OCLC_BACKEND_CPU_PREPARE_ARRAYACCESSES_H
#define OCLC_BACKEND_CPU_PREPARE_ARRAYACCESSES_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace oclc {

/// In bytes.
struct ArrayOffset {
  llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4> Terms;
  llvm::APInt Fixed = llvm::APInt(64, 0);
};
using ArrayAccesses =
    llvm::SmallVector<std::pair<llvm::Instruction *, ArrayOffset>>;

/// False if \p F does anything else with \p Array than access memory.
bool findAccesses(llvm::GlobalVariable &Array, const llvm::Function &F,
                  ArrayAccesses &Found);

/// In cells: multiples of values, and a constant.
struct CellIndex {
  llvm::SmallVector<std::pair<llvm::Value *, int64_t>> Terms;
  int64_t Fixed = 0;
};

/// The address in \p Array, whose cells have \p Size bytes. The index is
/// computed in 32 bits.
llvm::Value *createCellAddress(llvm::IRBuilderBase &B,
                               llvm::GlobalVariable &Array, int64_t Size,
                               const CellIndex &At);

} // namespace oclc

#endif
