// The one layout of a kernel's `local` variables.

#ifndef OCLC_BACKEND_PASSES_LOCALMEMORY_H
#define OCLC_BACKEND_PASSES_LOCALMEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Alignment.h"

namespace llvm {
class Function;
class GlobalVariable;
} // namespace llvm

namespace oclc {

struct LocalLayout {
  /// Each variable that the kernel can reach, with its offset.
  llvm::SmallVector<std::pair<llvm::GlobalVariable *, uint64_t>> Variables;
  uint64_t Size = 0;
  llvm::Align Alignment;
};

/// Variables keep the module's order, so the layout only shrinks when
/// optimisation drops some of them.
LocalLayout layOutLocalMemory(llvm::ArrayRef<const llvm::Function *> Kernel);

} // namespace oclc

#endif
