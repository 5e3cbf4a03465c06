// Operations without side effects, which functions and initialisers share.
//
// Each pointer value keeps the pointee that it was made with: a variable's own
// type, or the member that an access chain reaches. A use that needs another
// pointee casts it there. Likewise a pointer becomes generic only where a use
// needs that, as some drivers lack generic pointers or their builtins.

#ifndef OCLC_BACKEND_SPIRV_WRITER_EXPRESSIONWRITER_H
#define OCLC_BACKEND_SPIRV_WRITER_EXPRESSIONWRITER_H

#include "Backend/SPIRV/Writer/ModuleWriter.h"
#include "llvm/IR/Operator.h"

namespace oclc::spirv {

struct Operand {
  Operand(Id Value = 0, llvm::Type *Pointee = nullptr)
      : Value(Value), Pointee(Pointee) {}

  Id Value;
  /// Null unless the value is a pointer.
  llvm::Type *Pointee;
  /// The address space that a pointer is still in, if to LLVM it is generic.
  std::optional<unsigned> Space;
};

/// The elements of an aggregate or vector, with zero for undefined ones.
llvm::SmallVector<llvm::Constant *> definedElementsOf(llvm::Constant &C);

/// The type of a comparison between two values of \p Type.
inline llvm::Type *boolLike(llvm::Type *Type) {
  return llvm::CmpInst::makeCmpResultType(Type);
}

class ExpressionWriter {
public:
  ExpressionWriter(ModuleWriter &Module, llvm::GlobalObject &Owner);
  virtual ~ExpressionWriter() = default;

  virtual Id emit(spv::Op Op, Id ResultType, Words Operands) = 0;
  Id emit(spv::Op Op, llvm::Type *ResultType, Words Operands) {
    return emit(Op, Module.Types.get(ResultType), Operands);
  }

  virtual Operand operand(llvm::Value *V);
  /// \p V with the type that TypeTable gives it.
  Id value(llvm::Value *V) { return value(V, ByteType); }
  /// \p V, pointing to \p Pointee if it is a pointer.
  Id value(llvm::Value *V, llvm::Type *Pointee);

  /// The same for a pointer, which may stay in the space that it came from.
  Id address(llvm::Value *Pointer, llvm::Type *Pointee);

  /// An integer or a vector of equal ones, wrapped to fit \p Type.
  Id integer(llvm::Type *Type, int64_t Value);
  Id word(uint32_t Value) { return integer(WordType, Value); }

  /// \p V in each element, if it is a scalar and \p Shape is a vector.
  Id splat(llvm::Value *V, llvm::Type *Shape);
  /// Truncates or extends an integer.
  Id resize(Id Value, llvm::Type *From, llvm::Type *To, bool IsSigned);
  Id boolToInteger(Id Condition, llvm::Type *To, int64_t True = 1);
  Id isNonZero(llvm::Value *Integer);

  /// Fails at the instruction or variable that is being written.
  Id fail(const llvm::Twine &Message) { return Module.fail(*Current, Message); }
  const llvm::Value &current() const { return *Current; }

  ModuleWriter &Module;
  Footprint &Reaches;
  llvm::Type *const ByteType;
  llvm::Type *const WordType;

protected:
  Operand writeExpression(llvm::Operator &Expression);

  llvm::GlobalObject &Owner;
  const llvm::Value *Current;
  // What the next instruction may use again.
  llvm::DenseMap<llvm::ConstantExpr *, Operand> Expressions;
  llvm::DenseMap<std::pair<Id, Id>, Id> PointerCasts;

private:
  Id castPointer(spv::Op Op, Id Pointer, unsigned Space, llvm::Type *Pointee);
  /// \p V with its natural pointee, in the address space of its type.
  Id asDeclared(llvm::Value *V) { return value(V, operand(V).Pointee); }
  Id writeBinary(llvm::Operator &Binary);
  Id writeComparison(llvm::CmpInst &Comparison);
  Operand writeSelect(llvm::Operator &Select);
  Operand writeCast(llvm::Operator &Cast);
  Operand writeSpaceCast(llvm::Operator &Cast);
  Operand writeAccessChain(llvm::GEPOperator &Chain);
  Id byteOffset(llvm::GEPOperator &Chain);
  Id writeComposite(llvm::Operator &Expression);
};

/// Writes addresses, which only the driver knows, as specialisation constants.
class InitializerWriter : public ExpressionWriter {
public:
  using ExpressionWriter::ExpressionWriter;

  Id write(llvm::Constant *Initializer);

private:
  Id emit(spv::Op Op, Id ResultType, Words Operands) override;
};

} // namespace oclc::spirv

#endif
