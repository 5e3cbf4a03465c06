// Writes one function: its blocks, memory accesses and calls.

#ifndef OCLC_BACKEND_SPIRV_WRITER_FUNCTIONWRITER_H
#define OCLC_BACKEND_SPIRV_WRITER_FUNCTIONWRITER_H

#include "Backend/SPIRV/Writer/ExpressionWriter.h"
#include "llvm/IR/Instructions.h"

#include <spirv/unified1/OpenCL.std.h>

namespace oclc::spirv {

class FunctionWriter : public ExpressionWriter {
public:
  FunctionWriter(ModuleWriter &Module, llvm::Function &F)
      : ExpressionWriter(Module, F), F(F), Code(Module.Out.Definitions) {}

  void write();

  using ExpressionWriter::emit;
  Id emit(spv::Op Op, Id ResultType, Words Operands) override;
  /// An instruction without a result.
  void emitEffect(spv::Op Op, Words Operands) { Code.add(Op, Operands); }
  Id emitExtended(OpenCLLIB::Entrypoints Op, llvm::Type *ResultType,
                  Words Operands);
  /// An instruction without a result that runs only if \p Condition is false.
  void emitUnless(Id Condition, spv::Op Op, Words Operands);
  Operand operand(llvm::Value *V) override;

private:
  struct Phi {
    Operand Result;
    /// Pairs of a value and a predecessor's label.
    llvm::SmallVector<Id, 4> Incoming;
    /// Where these go in the code.
    size_t Position = 0;
  };

  struct LoopHint {
    llvm::BasicBlock *Exit;
    llvm::BasicBlock *Latch;
    spv::LoopControlMask Control;
  };

  Id label(llvm::BasicBlock *Block);
  void startBlock(Id Label);
  void findLoopHints();
  void writeVariables();
  void writeBlock(llvm::BasicBlock &Block);
  void writeLine(const llvm::Instruction &I);
  Operand writeInstruction(llvm::Instruction &I);
  Operand writePhi(llvm::PHINode &Node);
  void feedPhis(llvm::BasicBlock &Block);
  void writeTerminator(llvm::Instruction &Terminator);
  Operand writeCall(llvm::CallInst &Call);

  llvm::Function &F;
  Section &Code;
  /// An instruction may branch, so this need not be that of LLVM's block.
  Id CurrentLabel = 0;
  const llvm::DILocation *CurrentLine = nullptr;
  llvm::DenseMap<llvm::Value *, Operand> Values;
  llvm::DenseMap<llvm::PHINode *, Phi> Phis;
  llvm::DenseMap<llvm::BasicBlock *, LoopHint> LoopHints;
};

/// The operands that follow the pointers of a load, a store or a copy.
WordList memoryAccess(llvm::Align Alignment, bool IsVolatile);

} // namespace oclc::spirv

#endif
