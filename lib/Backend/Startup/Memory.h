// The variables of code that runs at compile time. Each byte is known as a part
// of some constant, so that copies and unions keep addresses intact.

#ifndef OCLC_BACKEND_STARTUP_MEMORY_H
#define OCLC_BACKEND_STARTUP_MEMORY_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/GlobalVariable.h"

#include <vector>

namespace oclc {

/// An access fails unless it lies within a variable whose value is known.
class ConstantMemory {
public:
  explicit ConstantMemory(const llvm::DataLayout &Layout) : Layout(Layout) {}

  /// Null on failure.
  llvm::Constant *load(llvm::Constant *Address, llvm::Type *T);
  bool store(llvm::Constant *Address, llvm::Constant *Value);
  bool copy(llvm::Constant *To, llvm::Constant *From, uint64_t Size);
  bool fill(llvm::Constant *To, llvm::Constant *Byte, uint64_t Size);

  /// The variables that have been written to.
  auto written() const { return Variables.keys(); }
  /// Null if the variable's type cannot hold its bytes.
  llvm::Constant *valueOf(llvm::GlobalVariable &Variable);

private:
  struct Byte {
    llvm::Constant *Whole;
    uint64_t Offset;
  };
  using Bytes = llvm::MutableArrayRef<Byte>;

  std::pair<llvm::GlobalVariable *, uint64_t> locate(llvm::Constant *Address,
                                                     uint64_t Size) const;
  std::optional<Bytes> bytesToWrite(llvm::Constant *Address, uint64_t Size);
  llvm::Constant *assemble(Bytes From, llvm::Type *T, bool KeepsAll);
  llvm::Constant *assembleScalar(Bytes From, llvm::Type *T);
  bool isBlank(Bytes Padding);

  const llvm::DataLayout &Layout;
  llvm::MapVector<llvm::GlobalVariable *, std::vector<Byte>> Variables;
  uint64_t BytesHeld = 0;
};

} // namespace oclc

#endif
