// There is no recursion, and no function stops but the kernel. So a thread runs
// at most one call of a function at a time, and its variables can lie just
// after those of its callers.

#include "Backend/CPU/Plain/Frames.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/Primitives.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

/// For a chain of calls. A host thread that runs kernels has more than this
/// left.
static constexpr uint64_t MaxStackBytes = 32 << 10;

DenseMap<const Function *, FrameNeeds> placeFrames(ArrayRef<Function *> Tree) {
  // to_private() knows private memory by its address.
  bool MayUseStack = none_of(Tree, [](Function *F) {
    return any_of(primitiveCalls(*F), [](const PrimitiveCall &Each) {
      return Each.Which == Primitive::ScratchBase;
    });
  });
  DenseMap<const Function *, FrameNeeds> Needs;
  DenseMap<const Function *, uint64_t> OnStack;
  for (Function *F : reverse(Tree)) {
    FrameNeeds Own = Needs[F];
    uint64_t Stack = OnStack[F];
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Variable = dyn_cast<AllocaInst>(&I);
      if (!Variable)
        continue;
      uint64_t Size = *Variable->getAllocationSize(F->getDataLayout());
      if (MayUseStack && Stack + Size <= MaxStackBytes) {
        Stack += Size;
        continue;
      }
      Own.Alignment = std::max(Own.Alignment, Variable->getAlign());
      Own.Size = alignTo(Own.Size, Variable->getAlign());
      IRBuilder<> B(Variable);
      I.replaceAllUsesWith(B.CreateInBoundsPtrAdd(
          createQuery(B, Primitive::PrivateBase), B.getInt64(Own.Size)));
      I.eraseFromParent();
      Own.Size += Size;
    }
    Needs[F] = Own;
    for (Instruction &I : instructions(F))
      if (const Function *Callee = definedCallee(I)) {
        Needs[Callee].Size = std::max(Needs[Callee].Size, Own.Size);
        OnStack[Callee] = std::max(OnStack[Callee], Stack);
      }
  }
  for (Function *F : Tree)
    for (Instruction &I : instructions(F))
      if (const Function *Callee = definedCallee(I)) {
        FrameNeeds Inner = Needs[Callee];
        FrameNeeds &Own = Needs[F];
        Own = {std::max(Own.Size, Inner.Size),
               std::max(Own.Alignment, Inner.Alignment)};
      }
  return Needs;
}

} // namespace oclc
