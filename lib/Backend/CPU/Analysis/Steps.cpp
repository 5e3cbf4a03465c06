#include "Backend/CPU/Analysis/Steps.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/LoopAnalyses.h"
#include "Backend/Native/Inline.h"
#include "llvm/Analysis/CFG.h"

using namespace llvm;

namespace oclc {

static constexpr uint64_t Unbounded = UINT64_MAX;
/// Larger functions are never quick, and not worth the analysis.
static constexpr size_t MaxSize = 2000;
static constexpr uint64_t MaxSteps = 1 << 24;
/// The library's loops run over the bits of an exponent at most.
static constexpr uint64_t LibrarySteps = 2000;

static uint64_t stepsOf(const BasicBlock &Block) {
  uint64_t Steps = Block.size();
  for (const Instruction &I : Block) {
    const auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    const Function *Callee = definedCallee(I);
    const auto *Copy = dyn_cast<MemIntrinsic>(Call);
    const auto *Bytes =
        Copy ? dyn_cast<ConstantInt>(Copy->getLength()) : nullptr;
    // printf can block.
    if ((Callee && isFromProgram(*Callee)) || (Copy && !Bytes) ||
        Call->getFunctionType()->isVarArg() || Call->isIndirectCall())
      return Unbounded;
    Steps = SaturatingAdd(Steps, Callee  ? LibrarySteps
                                 : Bytes ? Bytes->getZExtValue()
                                         : 0);
  }
  return Steps;
}

uint64_t countSteps(Function &F) {
  if (F.getInstructionCount() > MaxSize)
    return Unbounded;
  LoopAnalyses A(F);
  ReversePostOrderTraversal<Function *> Order(&F);
  if (containsIrreducibleCFG<BasicBlock *>(Order, A.Loops))
    return Unbounded;
  uint64_t Total = 0;
  for (const BasicBlock *Block : Order) {
    uint64_t Steps = stepsOf(*Block);
    for (const Loop *Around = A.Loops.getLoopFor(Block); Around;
         Around = Around->getParentLoop()) {
      uint64_t Trips = A.Evolution.getSmallConstantMaxTripCount(Around);
      if (Trips == 0)
        return Unbounded;
      Steps = SaturatingMultiply(Steps, Trips);
    }
    Total = SaturatingAdd(Total, Steps);
  }
  return Total <= MaxSteps ? Total : Unbounded;
}

} // namespace oclc
