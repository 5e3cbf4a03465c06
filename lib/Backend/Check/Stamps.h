// The usual path of the search for races, as code of the kernel, so that it
// runs in lanes with the rest. It does what Runtime/Check/Races.cpp does when
// all that it finds in the cells plainly precedes the access, and leaves any
// other case to that.

#ifndef OCLC_BACKEND_CHECK_STAMPS_H
#define OCLC_BACKEND_CHECK_STAMPS_H

#include "Backend/Check/Emitter.h"

namespace oclc::check {

/// The cells of one access to a known object.
class Stamps {
public:
  static constexpr uint64_t MaxCells = 16;

  Stamps(Emitter &E, uint32_t Object, llvm::Value *Offset, uint64_t Size,
         llvm::Value *Site, uint8_t Flags);

  /// For a read or an atomic. Returns whether it has been noted.
  llvm::Value *share();
  /// Whether a plain write may just leave its stamp.
  llvm::Value *mayOverwrite();
  /// After that write. Returns whether another lane has replaced the stamp.
  llvm::Value *overwrite();

private:
  llvm::Value *cellsIn(size_t Plane);
  llvm::Value *load(size_t Plane);
  void store(size_t Plane);
  llvm::Value *splat(llvm::Value *V);
  llvm::Value *hasNone(llvm::Value *Bits, llvm::Value *Mask);
  llvm::Value *precedes(llvm::Value *Old);
  llvm::Value *all(llvm::Value *Conditions);

  Emitter &E;
  llvm::IRBuilder<> &B;
  const uint32_t Object;
  const Usage Used;
  const uint8_t Flags;
  llvm::Type *Cells;
  /// In bytes within a plane.
  llvm::Value *Start;
  llvm::Value *Epoch;
  llvm::Value *Own;
};

} // namespace oclc::check

#endif
