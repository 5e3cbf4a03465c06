// Guards each access to memory:
//
//   x = *p   =>   verdict = p is inside, aligned and unwatched
//                               ? Allowed : thread->Read(...)
//                 x = verdict != Refused ? *p : 0
//
// Shadows and origins move with the data.

#ifndef OCLC_BACKEND_CHECK_ACCESSES_H
#define OCLC_BACKEND_CHECK_ACCESSES_H

#include "Backend/Check/Atomics.h"
#include "Backend/Check/Shadows.h"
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
  struct Access {
    llvm::Value *Pointer;
    llvm::Value *Size;
    llvm::Align Alignment;
    SiteKind Kind;
    /// What is written, or its address if IsCopy.
    llvm::Value *Source = nullptr;
    bool IsCopy = false;
    bool IsNarrow = false;
  };
  /// Memory that is there only if a condition holds.
  struct Place {
    llvm::Value *Exists;
    llvm::Value *Address;
  };

  llvm::Value *sizeOf(llvm::Type *T) {
    return B.getInt64(E.Layout.getTypeStoreSize(T));
  }
  void noteUse(const Access &A);
  llvm::Value *isQuick(const Access &A);
  llvm::Value *ask(llvm::Instruction &I, const Access &A);
  llvm::Value *judge(llvm::Instruction &I, const Access &A);
  void guard(llvm::Instruction &I, llvm::Value *IsAllowed,
             llvm::function_ref<Values()> After);

  Place shadowOf(llvm::Value *Pointer, llvm::Value *Verdict);
  Place planeOf(llvm::Value *Pointer, Plane Which);
  llvm::Value *read(Place From, llvm::Type *T);
  void write(Place To, llvm::Value *V);
  void fill(Place To, llvm::Value *Byte, llvm::Value *Size);
  void copy(Place To, Place From, llvm::MemTransferInst &Like);

  llvm::Value *checkStored(llvm::Value *Pointer, llvm::Value *V,
                           llvm::Value *Shadow);
  void checkMembers(llvm::MemTransferInst &I, Place From);
  void visitLoad(llvm::LoadInst &I);
  void visitStore(llvm::StoreInst &I);
  void visitCopy(llvm::MemTransferInst &I);
  void visitFill(llvm::MemSetInst &I);
  void visitAtomic(llvm::Instruction &I, const Atomic &Described);
  void startLife(llvm::Value *Variable);

  Emitter &E;
  llvm::IRBuilder<> &B;
  Origins &Pointers;
  Shadows &Bits;
};

} // namespace oclc::check

#endif
