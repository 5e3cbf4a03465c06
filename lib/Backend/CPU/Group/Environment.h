// What an entry point knows of the launch, the group and the chunk, and gives
// to the vectorised code in place of primitives, local and group variables.

#ifndef OCLC_BACKEND_CPU_GROUP_ENVIRONMENT_H
#define OCLC_BACKEND_CPU_GROUP_ENVIRONMENT_H

#include "Backend/CPU/Primitives.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// In the order in which they are laid out.
llvm::SmallVector<llvm::GlobalVariable *>
localVariablesOf(llvm::ArrayRef<llvm::Function *> Functions);

class Environment {
public:
  /// Emits what a launch needs once, in a function of type KernelEntry.
  /// Local and private memory get at least \p Alignment.
  Environment(llvm::IRBuilderBase &B, llvm::Align Alignment);

  /// The scratch memory that margins and alignment take.
  uint64_t overhead() const { return 2 * (ScratchMargin + Alignment.value()); }
  llvm::Value *privateMemory() const { return PrivateMemory; }
  llvm::Value *loadArgument(const KernelArgument &Described,
                            const llvm::Argument &Parameter);

  /// What calls of a primitive give from here on.
  void set(Primitive Which, llvm::Value *To, unsigned Dimension = 0);
  llvm::Value *get(Primitive Which, unsigned Dimension = 0);

  /// Replaces what stands for the environment in the finished function.
  void resolve(llvm::ArrayRef<llvm::GlobalVariable *> LocalVariables);

private:
  llvm::AllocaInst *variable(Primitive Which, unsigned Dimension,
                             llvm::Type *T);
  llvm::Value *alignUp(llvm::Value *Pointer);
  void replaceGroupVariables();

  llvm::IRBuilderBase &B;
  llvm::Function &Entry;
  llvm::Align Alignment;
  llvm::Value *LocalMemory;
  llvm::Value *PrivateMemory;
  llvm::DenseMap<std::pair<unsigned, unsigned>, llvm::AllocaInst *> Variables;
};

} // namespace oclc

#endif
