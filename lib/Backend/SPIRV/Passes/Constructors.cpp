// SPIR-V has no list of constructors, but it can mark one kernel as an
// initialiser and one as a finaliser:
//
//   llvm.global_ctors = [f, g]   =>   kernel initialize() { f(); g(); }
//
// An initialiser cannot name a variable that is declared later, so where
// addresses form a cycle, one variable is assigned at start-up instead.

#include "Backend/Passes/InitializerCycles.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "Program/KernelInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace oclc::spirv {

/// The last instruction of the kernel \p Name, which is made on first use.
static Instruction *endOfKernel(Module &M, StringRef Name) {
  Function *Kernel = M.getFunction(Name);
  if (!Kernel) {
    IRBuilder<> B(M.getContext());
    Kernel = Function::Create(FunctionType::get(B.getVoidTy(), false),
                              GlobalValue::ExternalLinkage, Name, M);
    Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
    Metadata *One = ConstantAsMetadata::get(B.getInt32(1));
    Kernel->setMetadata("reqd_work_group_size",
                        MDNode::get(M.getContext(), {One, One, One}));
    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Kernel));
    B.CreateRetVoid();
  }
  return Kernel->back().getTerminator();
}

static void call(Instruction *Before, Function &Callee) {
  // Clang makes a kernel of the function that runs a file's constructors.
  Callee.setCallingConv(CallingConv::SPIR_FUNC);
  IRBuilder<>(Before).CreateCall(&Callee)->setCallingConv(
      CallingConv::SPIR_FUNC);
}

/// Removes the list \p Name, and returns its functions by rising priority.
static SmallVector<Function *> takeList(Module &M, StringRef Name) {
  GlobalVariable *List = M.getNamedGlobal(Name);
  if (!List)
    return {};
  std::multimap<uint64_t, Function *> Entries;
  for (Value *Entry : List->getInitializer()->operands()) {
    auto *Fields = cast<Constant>(Entry);
    Entries.insert(
        {cast<ConstantInt>(Fields->getOperand(0))->getZExtValue(),
         cast<Function>(Fields->getOperand(1)->stripPointerCastsAndAliases())});
  }
  List->eraseFromParent();
  return to_vector(make_second_range(Entries));
}

void lowerConstructors(Module &M) {
  breakInitializerCycles(M, [&](const GlobalVariable &Variable) {
    return Variable.getAddressSpace() == GlobalSpace
               ? endOfKernel(M, InitializerName)
               : nullptr;
  });
  for (Function *Constructor : takeList(M, "llvm.global_ctors"))
    call(endOfKernel(M, InitializerName), *Constructor);
  SmallVector<Function *> Destructors = takeList(M, "llvm.global_dtors");
  for (Function *Destructor : reverse(Destructors))
    call(endOfKernel(M, FinalizerName), *Destructor);
}

} // namespace oclc::spirv
