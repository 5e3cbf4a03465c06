// Keeps LLVM's code generator near linear time in generated kernels.

#ifndef OCLC_BACKEND_NATIVE_LARGEFUNCTIONS_H
#define OCLC_BACKEND_NATIVE_LARGEFUNCTIONS_H

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/OptBisect.h"

namespace llvm {
class Function;
class LLVMContext;
class Module;
class Pass;
} // namespace llvm

namespace oclc {

/// Whether \p F has so many blocks that it must be spared the passes whose time
/// is the product of its blocks and its values.
bool hasManyBlocks(const llvm::Function &F);

/// A pass of the code generator that cuts long blocks into pieces, and the long
/// live ranges of a function with many blocks. Any later pass on IR could join
/// them again.
llvm::Pass *createDivider();

/// While this lives, the code generator moves no instruction between the blocks
/// of a function that has many.
class MotionGate : llvm::OptPassGate {
public:
  explicit MotionGate(llvm::Module &M);
  ~MotionGate() override;

private:
  bool isEnabled() const override { return !Large.empty(); }
  bool shouldRunPass(llvm::StringRef Pass,
                     llvm::StringRef Description) const override;

  llvm::LLVMContext &Context;
  llvm::OptPassGate &Before;
  llvm::StringSet<> Large;
};

} // namespace oclc

#endif
