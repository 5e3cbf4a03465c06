// What replaces one instruction. The functions that take a RoutineBuilder
// return the new value, or null if the instruction can stay.

#ifndef OCLC_BACKEND_ROUTINES_ROUTINEBUILDER_H
#define OCLC_BACKEND_ROUTINES_ROUTINEBUILDER_H

#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/IRBuilder.h"

namespace oclc {

class RoutineBuilder : public llvm::IRBuilder<llvm::TargetFolder> {
public:
  explicit RoutineBuilder(llvm::Instruction &I)
      : IRBuilder(I.getContext(), llvm::TargetFolder(I.getDataLayout())) {
    SetInsertPoint(&I);
  }

  /// Calls a routine, once for each element if \p Result is a vector. Integers
  /// and reals of 128 bits are passed as the routines take them.
  llvm::Value *call(const llvm::Twine &Name, llvm::Type *Result,
                    llvm::ArrayRef<llvm::Value *> Operands);

  /// The same, with the suffix that C has for the type of the first operand.
  llvm::Value *callTyped(const llvm::Twine &Name, llvm::Type *Result,
                         llvm::ArrayRef<llvm::Value *> Operands);

  /// A routine that was called but does not exist.
  std::string Missing;
};

/// <2 x i64> for an integer or real of 128 bits, and otherwise \p T.
llvm::Type *passedAs(llvm::Type *T);

/// Integers of more than 64 bits, and `long double`.
llvm::Value *replaceWideOperation(RoutineBuilder &B, llvm::Instruction &I);

/// The C library's math functions, and LLVM's operations that stand for them.
llvm::Value *replaceMathFunction(RoutineBuilder &B, llvm::Instruction &I);

/// Once no operation on `long double` is left, moves it as it is passed.
void moveQuadsAsPairs(llvm::Function &F);

inline bool isQuad(const llvm::Type *T) {
  return T->getScalarType()->isFP128Ty();
}

} // namespace oclc

#endif
