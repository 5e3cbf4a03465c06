// What an entry point knows of the launch, the group and the chunk, and gives
// to a kernel's code in place of primitives, local and group variables.

#ifndef OCLC_BACKEND_CPU_ENTRY_ENVIRONMENT_H
#define OCLC_BACKEND_CPU_ENTRY_ENVIRONMENT_H

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/Passes/LocalMemory.h"
#include "Program/KernelInfo.h"

namespace oclc {

/// Makes the function of \p Base, which must dominate their uses, find its
/// local variables at their offsets from that.
void placeLocalVariables(const LocalLayout &Layout, llvm::Instruction &Base);

class Environment {
public:
  /// Emits what a launch needs once, in a function of type KernelEntry.
  /// Local and private memory get at least \p Alignment.
  Environment(llvm::IRBuilderBase &B, llvm::Align Alignment);

  /// The scratch memory that margins and alignment take.
  uint64_t overhead() const { return 2 * (ScratchMargin + Alignment.value()); }
  llvm::Instruction &localMemory() const {
    return *llvm::cast<llvm::Instruction>(LocalMemory);
  }
  llvm::Value *privateMemory() const { return PrivateMemory; }
  llvm::Value *loadArgument(const KernelArgument &Described,
                            const llvm::Argument &Parameter);

  /// What calls of a primitive give from here on.
  void set(Primitive Which, llvm::Value *To, unsigned Dimension = 0);
  llvm::Value *get(Primitive Which, unsigned Dimension = 0);

  /// Replaces what stands for the environment in the finished function.
  void resolve();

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
