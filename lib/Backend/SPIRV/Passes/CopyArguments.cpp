// Each work-item has its own copy of a struct that its kernel takes by value.
// Intel's runtime gives all of them the same one, so a kernel that may change
// such an argument makes the copy itself.

#include "Backend/Passes/KernelDescription.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::spirv {

static bool isOnlyRead(const Value &Pointer) {
  return all_of(Pointer.uses(), [](const Use &Use) {
    const User *User = Use.getUser();
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(User))
      return isOnlyRead(*User);
    const auto *Call = dyn_cast<CallInst>(User);
    return isa<LoadInst>(User) || (Call && Call->isArgOperand(&Use) &&
                                   Call->onlyReadsMemory(Use.getOperandNo()) &&
                                   Call->doesNotCapture(Use.getOperandNo()));
  });
}

static void copy(Argument &Parameter) {
  Function &Kernel = *Parameter.getParent();
  IRBuilder<> B(&Kernel.getEntryBlock().front());
  AllocaInst *Copy = B.CreateAlloca(Parameter.getParamByValType());
  Align Alignment = Parameter.getParamAlign().value_or(Copy->getAlign());
  Copy->setAlignment(Alignment);
  Parameter.replaceAllUsesWith(Copy);
  const DataLayout &Layout = Kernel.getDataLayout();
  B.CreateMemCpy(
      Copy, Alignment, &Parameter, Alignment,
      ConstantInt::get(B.getIntPtrTy(Layout),
                       Parameter.getPassPointeeByValueCopySize(Layout)));
}

void copyArguments(Module &M) {
  for (Function &Kernel : make_filter_range(M, isKernel))
    for (Argument &Parameter : Kernel.args())
      if (Parameter.hasByValAttr() && !isOnlyRead(Parameter))
        copy(Parameter);
}

} // namespace oclc::spirv
