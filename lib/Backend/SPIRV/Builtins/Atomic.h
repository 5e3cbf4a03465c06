// Memory orders, scopes and atomic operations.

#ifndef OCLC_BACKEND_SPIRV_BUILTINS_ATOMIC_H
#define OCLC_BACKEND_SPIRV_BUILTINS_ATOMIC_H

#include "Backend/SPIRV/Writer/FunctionWriter.h"
#include "SPIRV/MemoryTable.h"

namespace oclc::spirv {

/// What an operation does to memory, which limits the orders that it may have.
enum class Access { Load, Store, Both };

llvm::Value *wordConstant(FunctionWriter &Writer, uint32_t Value);
/// SPIR-V's operands for a Scope and an Order, which need not be constant.
Id scopeOperand(FunctionWriter &Writer, llvm::Value *Scope);
Id semanticsOperand(FunctionWriter &Writer, llvm::Value *Order, Access Kind,
                    uint32_t Fences);

/// One atomic operation, from a builtin or from an instruction. Floating-point
/// values and pointers are moved and compared as integers.
class Atomic {
public:
  Atomic(FunctionWriter &Writer, llvm::Value *Pointer, llvm::Type *Element,
         llvm::Value *Scope);

  Id load(llvm::Value *Order);
  void store(llvm::Value *Stored, llvm::Value *Order);
  Id update(spv::Op Op, llvm::Value *Operand, llvm::Value *Order);
  Id updateFloat(spv::Op Op, Id Operand, llvm::Value *Order);
  /// Returns the old bits, and whether they were the expected ones.
  std::pair<Id, Id> compareExchange(Id ExpectedBits, llvm::Value *Desired,
                                    llvm::Value *Success, llvm::Value *Failure);
  /// The pointer, scope and semantics that every atomic instruction starts
  /// with.
  WordList operands(llvm::Value *Order, Access Kind = Access::Both,
                    llvm::Type *Pointee = nullptr);
  Id toBits(llvm::Value *V);
  Id fromBits(Id Value);

  FunctionWriter &Writer;
  llvm::Value *const Pointer;
  llvm::Type *const Element;
  llvm::Type *const Bits;
  llvm::Value *const MemoryScope;
};

/// LLVM's own atomics, which come from Clang's `__sync` and `__atomic` forms.
Operand writeAtomicInstruction(FunctionWriter &Writer, llvm::Instruction &I);

} // namespace oclc::spirv

#endif
