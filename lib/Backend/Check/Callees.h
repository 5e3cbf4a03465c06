// The functions that stay calls. Each kernel has copies of its own, so that its
// table serves for them too. What the checks know of a value is passed with it:
//
//   T f(int *p)   =>   T f(int *p, shadow, tag, offset, Result *r, path)
//
// The callee stores the same for its result in the caller's `r`. The path is
// described at SiteBits.

#ifndef OCLC_BACKEND_CHECK_CALLEES_H
#define OCLC_BACKEND_CHECK_CALLEES_H

#include "Backend/Check/Shadows.h"

namespace oclc::check {

/// Returns \p Kernel and its copies, each before those that it calls.
llvm::SmallVector<llvm::Function *> separateCallees(llvm::Function &Kernel,
                                                    uint32_t Wanted);

class Callees {
public:
  Callees(Emitter &E, Origins &Pointers, Shadows &Bits)
      : E(E), B(E.B), Pointers(Pointers), Bits(Bits) {}

  /// Before the instructions of \p F are visited.
  void enter(llvm::Function &F);
  /// Returns whether \p I is a call of such a function, or a return from one.
  bool visit(llvm::Instruction &I);

private:
  Values companionsOf(llvm::Value *V);
  void accompany(llvm::Value *V, llvm::ArrayRef<llvm::Value *> Companions);
  void visitCall(llvm::CallInst &Call, llvm::Function &Callee);

  Emitter &E;
  llvm::IRBuilder<> &B;
  Origins &Pointers;
  Shadows &Bits;
};

} // namespace oclc::check

#endif
