// The addresses of all lanes, in the cheapest form: one base and 32-bit indices
// take half the registers of pointers, and half the gather instructions.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_ADDRESSES_H
#define OCLC_BACKEND_CPU_VECTORIZE_ADDRESSES_H

#include "Backend/CPU/Vectorize/LaneLoop.h"

namespace oclc {

class Addresses {
public:
  Addresses(Lanes &L, llvm::Value *Pointer);
  Addresses(Lanes &L, llvm::Value *First, int64_t Stride, std::nullopt_t);

  /// A base and 32-bit indices of elements of \p Size, or nulls.
  std::pair<llvm::Value *, llvm::Value *> asElements(unsigned Size) const;
  /// Whether testStride can tell that.
  bool mayStep(int64_t Bytes) const { return Base && Bytes % Unit == 0; }
  /// The address of lane 0, and whether each active lane's is \p Bytes times
  /// its number after that.
  std::pair<llvm::Value *, llvm::Value *> testStride(int64_t Bytes) const;
  /// A vector of pointers.
  llvm::Value *all() const;
  llvm::Value *at(unsigned Lane) const;
  llvm::Value *at(LaneLoop &Loop) const;
  /// Points the inactive lanes at what an active lane accesses.
  void redirectInactive();
  /// Rounds each address down to a multiple of 4. Returns by how much, as a
  /// vector of i32.
  llvm::Value *alignToWords();

private:
  bool findIndices(llvm::Value *Pointer);
  llvm::Value *address(llvm::Value *Index) const;

  Lanes &L;
  /// Null if Indices holds pointers.
  llvm::Value *Base = nullptr;
  llvm::Value *Indices = nullptr;
  unsigned Unit = 1;
  /// Set if Indices is just the multiples of this.
  std::optional<int64_t> Stride;
};

} // namespace oclc

#endif
