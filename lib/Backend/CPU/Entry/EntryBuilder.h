// The function that the runtime calls, as far as both forms share it: the
// arguments, and the loop over work-groups.

#ifndef OCLC_BACKEND_CPU_ENTRY_ENTRYBUILDER_H
#define OCLC_BACKEND_CPU_ENTRY_ENTRYBUILDER_H

#include "Backend/CPU/Entry/Environment.h"

namespace oclc {

class EntryBuilder {
public:
  /// Adds the function Code.Symbol, and loads the arguments that are the first
  /// parameters of \p Body. Local and private memory get \p Alignment.
  EntryBuilder(const KernelInfo &Kernel, const KernelCode &Code,
               llvm::Function &Body, llvm::Align Alignment);

  /// Completes the function. It keeps its variables in allocas.
  void forEachGroup(llvm::function_ref<void()> EmitGroup);
  /// Within a group. \p EmitRow gets the row's number.
  void forEachRow(llvm::function_ref<void(llvm::Value *)> EmitRow);
  llvm::Value *rowCount();

  llvm::BasicBlock *newBlock(const llvm::Twine &Name) {
    return llvm::BasicBlock::Create(B.getContext(), Name, &Entry);
  }
  /// Falls through into a new block.
  llvm::BasicBlock *startBlock(const llvm::Twine &Name);
  llvm::AllocaInst *newVariable(llvm::Type *T);
  llvm::AllocaInst *newCounter(llvm::Value *Start);
  llvm::Value *read(llvm::AllocaInst *Counter) {
    return B.CreateLoad(B.getInt64Ty(), Counter);
  }
  llvm::Value *add(llvm::AllocaInst *Counter, llvm::Value *Step);
  /// Counts up by one, and goes back to \p Loop while below \p End.
  void repeat(llvm::BasicBlock *Loop, llvm::AllocaInst *Counter,
              llvm::Value *End);
  llvm::Value *minimum(llvm::Value *Left, llvm::Value *Right) {
    return B.CreateBinaryIntrinsic(llvm::Intrinsic::umin, Left, Right);
  }

  const KernelInfo &Kernel;
  const KernelCode &Code;
  llvm::Function &Entry;
  llvm::IRBuilder<> B;
  Environment Env;
  llvm::SmallVector<llvm::Value *> Arguments;
  /// Of the present group.
  llvm::Value *LocalSize[3] = {};

private:
  void advance(llvm::ArrayRef<llvm::AllocaInst *> Digits,
               llvm::ArrayRef<llvm::Value *> Limits);
  void enterGroup(llvm::ArrayRef<llvm::AllocaInst *> GroupIds);
};

} // namespace oclc

#endif
