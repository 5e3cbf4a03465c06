// Private memory, in blocks that each serve Width work-items.

#ifndef OCLC_BACKEND_CPU_GROUP_PRIVATEMEMORY_H
#define OCLC_BACKEND_CPU_GROUP_PRIVATEMEMORY_H

#include "Backend/CPU/Base/Shortcuts.h"
#include "llvm/IR/IRBuilder.h"

namespace oclc {

class PrivateLayout {
public:
  explicit PrivateLayout(unsigned Width) : Width(Width) {}

  /// Sets aside \p Size bytes for each work-item. Returns where that starts in
  /// a block.
  uint64_t reserve(uint64_t Size, llvm::Align Alignment);
  /// The running work-item's cell, of those of \p CellSize from \p Start on.
  llvm::Value *cell(llvm::IRBuilderBase &B, uint64_t Start,
                    uint64_t CellSize) const;

  unsigned width() const { return Width; }
  uint64_t blockSize() const { return llvm::alignTo(End, Largest); }
  llvm::Align alignment() const { return Largest; }

private:
  unsigned Width;
  uint64_t End = 0;
  llvm::Align Largest = llvm::Align(64);
};

/// Moves all allocas into private memory. \p Functions are a kernel and those
/// of the program that it calls, which nothing else may call.
void lowerPrivateMemory(llvm::ArrayRef<llvm::Function *> Functions,
                        PrivateLayout &Layout, Shortcuts &Allowed);

} // namespace oclc

#endif
