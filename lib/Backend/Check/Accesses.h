// Makes each access to memory depend on its guard. A read that is refused gives
// 0. Shadows and origins move with the data.

#ifndef OCLC_BACKEND_CHECK_ACCESSES_H
#define OCLC_BACKEND_CHECK_ACCESSES_H

#include "Backend/Check/Atomics.h"
#include "Backend/Check/Guards.h"
#include "llvm/IR/IntrinsicInst.h"

namespace oclc::check {

class Accesses {
public:
  Accesses(Emitter &E, Origins &Pointers, Shadows &Bits)
      : E(E), B(E.B), Pointers(Pointers), Bits(Bits) {}

  /// Returns whether \p I is an access, which needs no other visit.
  bool visit(llvm::Instruction &I);
  /// For a pointer that goes where its origin is lost. Nothing in its private
  /// object counts as uninitialised any longer.
  void escape(llvm::Value *Pointer);

private:
  /// Memory that is there only if a condition holds.
  struct Place {
    llvm::Value *Exists;
    llvm::Value *Address;
    llvm::Align Alignment;
  };

  void guard(llvm::Instruction &I, llvm::Value *IsAllowed,
             llvm::function_ref<Values()> After);

  Place shadowOf(const Access &A, llvm::Value *Verdict);
  Place planeOf(const Access &A, Plane Which);
  llvm::Value *read(Place From, llvm::Type *T);
  void write(Place To, llvm::Value *V);
  void fill(Place To, llvm::Value *Byte, llvm::Value *Size);
  void copy(Place To, Place From, llvm::MemTransferInst &Like);

  llvm::Value *checkStored(llvm::Value *Pointer, llvm::Value *V,
                           llvm::Value *Shadow);
  void checkMembers(llvm::MemTransferInst &I, Place From);
  void visitLoad(llvm::LoadInst &I, const Access &A);
  void visitStore(llvm::StoreInst &I, const Access &A);
  void visitCopy(llvm::MemTransferInst &I, const Access &From,
                 const Access &To);
  void visitFill(llvm::MemSetInst &I, const Access &A);
  void visitAtomic(llvm::Instruction &I, const Access &A);
  void checkPacket(llvm::Instruction &I, const Access &A, llvm::Value *Verdict);
  void visitCall(llvm::Instruction &I, const Access &A);
  void startLife(llvm::Value *Variable);

  Emitter &E;
  llvm::IRBuilder<> &B;
  Origins &Pointers;
  Shadows &Bits;
};

} // namespace oclc::check

#endif
