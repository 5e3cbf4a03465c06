// An address can leave a launch only as an integer, or through memory. Which
// object a pointer is of does not matter here, only its address space.

#include "Backend/CPU/Analysis/State.h"

#include "Program/KernelInfo.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace oclc {

using Spaces = SmallSet<unsigned, 4>;

static bool holdsPointer(Type *T, const Spaces &Into) {
  if (T->isPointerTy())
    return Into.contains(T->getPointerAddressSpace());
  return any_of(T->subtypes(),
                [&](Type *Part) { return holdsPointer(Part, Into); });
}

static bool makesInteger(const User &U, const Spaces &Of) {
  return (isa<PtrToIntOperator>(U) &&
          holdsPointer(U.getOperand(0)->getType(), Of)) ||
         any_of(U.operands(), [&](const Value *Operand) {
           return isa<ConstantExpr, ConstantAggregate>(Operand) &&
                  makesInteger(*cast<User>(Operand), Of);
         });
}

static bool tellsAddresses(const Function &F, const Spaces &Of) {
  SmallPtrSet<const Value *, 16> Registers;
  for (const Instruction &I : instructions(F)) {
    if (const auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->getAllocatedType()->isPointerTy() &&
        isAllocaPromotable(Variable))
      Registers.insert(Variable);
    const auto *Store = dyn_cast<StoreInst>(&I);
    if (makesInteger(I, Of) ||
        (Store && holdsPointer(getLoadStoreType(Store), Of) &&
         !Registers.contains(Store->getPointerOperand())))
      return true;
  }
  return false;
}

bool hasState(const Module &M) {
  Spaces OfConstants;
  for (const GlobalVariable &Variable : M.globals()) {
    unsigned Space = Variable.getAddressSpace();
    if (Space == LocalSpace)
      continue;
    // The lists of constructors and destructors count too.
    if (!Variable.isConstant() ||
        (Variable.hasInitializer() &&
         Variable.getInitializer()->needsRelocation()))
      return true;
    OfConstants.insert(Space);
    if (Space == GlobalSpace)
      OfConstants.insert(GenericSpace);
  }
  return !OfConstants.empty() && any_of(M, [&](const Function &F) {
    return tellsAddresses(F, OfConstants);
  });
}

} // namespace oclc
