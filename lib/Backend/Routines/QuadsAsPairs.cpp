// No target needs to know `long double` once routines do its arithmetic, and a
// vector of it, one for each lane, crashes LLVM 22:
//
//   %q = load fp128, %p                  =>   %b = load <2 x i64>, %p
//   %b = bitcast fp128 %q to <2 x i64>
//
// It stays in the types of memory, and of functions, whose casts cancel when
// they are inlined.

#include "Backend/Routines/RoutineBuilder.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace oclc {

/// Makes \p I work on pairs, between casts.
static void moveAsPair(Instruction &I, Type *Quad) {
  Type *Pair = passedAs(Quad);
  auto *Phi = dyn_cast<PHINode>(&I);
  for (Use &Operand : I.operands()) {
    if (Operand->getType() != Quad)
      continue;
    BasicBlock *From = Phi ? Phi->getIncomingBlock(Operand) : nullptr;
    // All edges from one block bring the same value.
    Value *Earlier = Phi ? Phi->getIncomingValueForBlock(From) : Operand.get();
    Operand = Earlier->getType() == Pair
                  ? Earlier
                  : RoutineBuilder(Phi ? *From->getTerminator() : I)
                        .CreateBitCast(Operand, Pair);
  }
  if (I.getType() != Quad)
    return;
  auto *Cast = new BitCastInst(PoisonValue::get(Pair), Quad, "",
                               *I.getInsertionPointAfterDef());
  I.replaceAllUsesWith(Cast);
  I.dropPoisonGeneratingFlags();
  I.mutateType(Pair);
  Cast->setOperand(0, &I);
}

static void joinCasts(Function &F) {
  SmallVector<WeakTrackingVH> Skipped;
  for (Instruction &I : instructions(F)) {
    if (!isa<BitCastInst>(I) || I.getType()->getPrimitiveSizeInBits() != 128)
      continue;
    while (auto *Before = dyn_cast<BitCastInst>(I.getOperand(0))) {
      I.setOperand(0, Before->getOperand(0));
      Skipped.push_back(Before);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Skipped);
}

void moveQuadsAsPairs(Function &F) {
  for (Instruction &I : instructions(F)) {
    Type *Moved = isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType();
    if (isa<FreezeInst, LoadInst, PHINode, SelectInst, StoreInst>(I) &&
        Moved->isFP128Ty() && !I.isAtomic())
      moveAsPair(I, Moved);
  }
  joinCasts(F);
}

} // namespace oclc
