// Builds an LLVM module from a parsed one.

#ifndef OCLC_FRONTEND_SPIRV_MODULEREADER_H
#define OCLC_FRONTEND_SPIRV_MODULEREADER_H

#include "Frontend/SPIRV/Lines.h"
#include "Frontend/SPIRVReader.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace oclc::spirv {

using Builder = llvm::IRBuilder<llvm::TargetFolder>;

class ModuleReader {
public:
  ModuleReader(const ParsedModule &In, llvm::Module &M,
               llvm::ArrayRef<SpecConstantValue> SpecConstants);

  llvm::Error read(bool KeepsLines);

  /// Ends reading after this instruction, with the first reason given. Returns
  /// a dummy.
  llvm::Constant *fail(const llvm::Twine &Message);
  llvm::Constant *unsupported(const ParsedInstruction &I);
  bool failed() const { return !Failure.empty(); }

  llvm::Type *type(Id Type);
  /// What the value \p Pointer points to.
  llvm::Type *pointee(Id Pointer);
  /// A sampler or a built-in variable is made anew at each use.
  llvm::Value *value(Id Value);
  llvm::Constant *constant(Id Value);
  uint64_t integer(Id Value);
  void define(Id Result, llvm::Value *Value) { Values[Result] = Value; }
  /// What a decoration says of the address \p Target.
  llvm::MaybeAlign alignment(Id Target);
  bool hasAttribute(Id Parameter, spv::FunctionParameterAttribute Wanted) const;
  /// A private variable of the function that is being read.
  llvm::AllocaInst *temporary(llvm::Type *Type);

  const ParsedModule &In;
  llvm::Module &M;
  Builder B;
  /// Only while functions are read, and if lines are wanted.
  std::optional<LineTables> Lines;

private:
  void readDeclaration(const ParsedInstruction &I);
  llvm::Type *readType(const ParsedInstruction &I);
  llvm::Constant *readNumber(const ParsedInstruction &I);
  llvm::Constant *readConstant(const ParsedInstruction &I);
  llvm::GlobalVariable *readVariable(const ParsedInstruction &I);
  void declareFunction(llvm::ArrayRef<ParsedInstruction> Code);
  void setLinkage(Id Target, llvm::GlobalObject &Object);

  const llvm::ArrayRef<SpecConstantValue> SpecConstants;
  std::string Failure;
  llvm::DenseMap<Id, llvm::Type *> Types;
  llvm::DenseMap<Id, llvm::Value *> Values;
  /// Named last, so that they take no name from a kernel or a builtin.
  llvm::SmallVector<std::pair<llvm::GlobalObject *, Id>> Internals;
};

/// The largest power of two that divides \p Bytes.
llvm::MaybeAlign alignmentOf(uint32_t Bytes);

/// \p Code runs from OpFunction to the end of the module.
void readFunctionBody(ModuleReader &Reader,
                      llvm::ArrayRef<ParsedInstruction> Code);

/// Makes kernels, constructors and destructors of the entry points.
void readEntryPoints(ModuleReader &Reader);

} // namespace oclc::spirv

#endif
