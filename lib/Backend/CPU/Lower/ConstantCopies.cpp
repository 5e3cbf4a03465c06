// A private array that is filled once from memory that never changes, and then
// only read, is replaced by that memory. That is what becomes of
// `float weights[] = {...}` and of a struct argument.

#include "Backend/CPU/Lower/Lower.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

void copyStructArguments(Function &F) {
  IRBuilder<> B(&F.getEntryBlock().front());
  for (Argument &Parameter : F.args()) {
    if (!Parameter.hasByValAttr())
      continue;
    AllocaInst *Copy = B.CreateAlloca(Parameter.getParamByValType());
    MaybeAlign Alignment = Parameter.getParamAlign();
    Copy->setAlignment(Alignment.value_or(Copy->getAlign()));
    Parameter.replaceAllUsesWith(Copy);
    B.CreateMemCpy(Copy, Copy->getAlign(), &Parameter, Copy->getAlign(),
                   *Copy->getAllocationSize(F.getDataLayout()));
  }
}

/// Whether nothing but \p Fill, which this finds, may write through \p Pointer.
static bool isOnlyFilled(Value &Pointer, MemCpyInst *&Fill) {
  return all_of(Pointer.uses(), [&](Use &U) {
    User *By = U.getUser();
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return isOnlyFilled(*By, Fill);
    auto *Copy = dyn_cast<MemCpyInst>(By);
    if (!Copy)
      return isa<LoadInst>(By);
    if (&U == &Copy->getRawSourceUse())
      return true;
    return isa<AllocaInst>(Pointer) && !std::exchange(Fill, Copy);
  });
}

/// Whether \p Source, which must dominate all uses, can stand for \p Variable.
static bool canStandFor(Value &Source, const AllocaInst &Variable) {
  const DataLayout &Layout = Variable.getDataLayout();
  if (const auto *Parameter = dyn_cast<Argument>(&Source))
    return Parameter->hasByValAttr() &&
           Source.getPointerAlignment(Layout) >= Variable.getAlign();
  auto *Table = dyn_cast<GlobalVariable>(&Source);
  if (!Table || !Table->isConstant())
    return false;
  Table->setAlignment(
      std::max(Source.getPointerAlignment(Layout), Variable.getAlign()));
  return true;
}

static bool forward(AllocaInst &Variable) {
  MemCpyInst *Fill = nullptr;
  if (!isOnlyFilled(Variable, Fill) || !Fill)
    return false;
  const auto *Length = dyn_cast<ConstantInt>(Fill->getLength());
  Value *Source = Fill->getSource();
  if (!Length ||
      !Length->equalsInt(*Variable.getAllocationSize(Fill->getDataLayout())) ||
      !canStandFor(*Source, Variable))
    return false;
  Fill->eraseFromParent();
  Variable.replaceAllUsesWith(
      IRBuilder<>(&Variable).CreateAddrSpaceCast(Source, Variable.getType()));
  Variable.eraseFromParent();
  return true;
}

void forwardConstantCopies(Function &F) {
  // A copy of a copy can go once the first has.
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (Instruction &I : make_early_inc_range(F.getEntryBlock()))
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && forward(*Variable)) {
        Changed = true;
        break;
      }
  }
}

} // namespace oclc
