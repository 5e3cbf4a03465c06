#include "Backend/CPU/Group/SpinLocks.h"

#include "Program/KernelInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

/// Whether \p I has a say in a branch that leaves \p Around.
static bool decidesExit(const Instruction &I, const Loop &Around) {
  SetVector<const Instruction *> Dependent;
  Dependent.insert(&I);
  for (size_t Next = 0; Next < Dependent.size(); ++Next) {
    const Instruction &Each = *Dependent[Next];
    if (Each.isTerminator() && Around.isLoopExiting(Each.getParent()))
      return true;
    for (const User *By : Each.users())
      if (Around.contains(cast<Instruction>(By)))
        Dependent.insert(cast<Instruction>(By));
  }
  return false;
}

static bool spins(const Instruction &I, const ShapeAnalysis &Shapes) {
  const Loop *Around = Shapes.flow().loops().getLoopFor(I.getParent());
  if (!Around || (!I.isAtomic() && !I.isVolatile()) ||
      isa<StoreInst, FenceInst>(I) ||
      Shapes.flow().node(*Around->getHeader()).keepsMask() ||
      !Around->hasLoopInvariantOperands(&I) || !decidesExit(I, *Around))
    return false;
  // Taking the next number from a counter always succeeds.
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->getOperation() != AtomicRMWInst::Add ||
           Update->getValOperand() == Constant::getNullValue(I.getType());
  if (isa<AtomicCmpXchgInst>(I))
    return true;
  // So does, for some lane, the exchange that follows a load.
  return getLoadStoreAddressSpace(&I) != LocalSpace &&
         none_of(Around->blocks(), [](const BasicBlock *Block) {
           return any_of(*Block, IsaPred<AtomicCmpXchgInst>);
         });
}

bool spinsOnLock(const ShapeAnalysis &Shapes) {
  return any_of(instructions(Shapes.function()),
                [&](Instruction &I) { return spins(I, Shapes); });
}

} // namespace oclc
