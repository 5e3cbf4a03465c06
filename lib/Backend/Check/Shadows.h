// Gives each value a shadow, in which a bit is set if that bit of the value is
// uninitialised. Moves, masks and shifts are followed exactly, so bit-fields
// and partly filled vectors are quiet. Other operations spoil a whole element.

#ifndef OCLC_BACKEND_CHECK_SHADOWS_H
#define OCLC_BACKEND_CHECK_SHADOWS_H

#include "Backend/Check/Origins.h"

namespace oclc::check {

class Shadows {
public:
  Shadows(Emitter &E, Origins &Pointers);

  /// All instructions that dominate a use of \p V must have been visited.
  llvm::Value *of(llvm::Value *V);
  /// Follows an instruction that does not access memory, at the builder.
  void visit(llvm::Instruction &I);
  /// \p Result has taken the place of \p Access, which reads memory.
  void replace(llvm::Instruction *Access, llvm::Value *Result,
               llvm::Value *Shadow);
  /// For a parameter, or the result of a call.
  void receive(llvm::Value *V, llvm::Value *Shadow) {
    if (Suspects.contains(V))
      Known[V] = Shadow;
  }
  bool isLoaded(llvm::Value *V) const {
    return llvm::isa_and_nonnull<llvm::LoadInst>(Accesses.lookup(V));
  }
  /// Completes the phis.
  void finish();

  /// Whether any bit of \p Shadow is set.
  llvm::Value *any(llvm::Value *Shadow);
  /// Spoils each element of a \p To that a set bit of \p Shadow may reach.
  llvm::Value *spread(llvm::Value *Shadow, llvm::Type *To);
  /// Reports if \p Condition holds, and names where \p V may come from.
  void faultIf(llvm::Value *Condition, SiteKind Kind, llvm::Value *V,
               Values Details = {});
  /// Reports if any bit of \p V is uninitialised.
  void require(llvm::Value *V, SiteKind Kind);

private:
  void findSuspects();
  llvm::Value *ofOperands(llvm::Instruction &I);
  llvm::Value *ofBinary(llvm::BinaryOperator &I);
  llvm::Value *ofShuffle(llvm::ShuffleVectorInst &I);
  llvm::Value *ofCall(llvm::CallInst &Call);
  llvm::Value *compute(llvm::Instruction &I);

  Emitter &E;
  llvm::IRBuilder<> &B;
  Origins &Pointers;
  /// All values that may be uninitialised.
  llvm::DenseSet<const llvm::Value *> Suspects;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Known;
  llvm::DenseMap<llvm::Value *, llvm::Instruction *> Accesses;
  llvm::SmallVector<llvm::PHINode *> Phis;
};

} // namespace oclc::check

#endif
