// Some of LLVM's passes take time that grows with the square of a function's
// size, or of a block's. None of them is needed, so large functions go without,
// and AMD's schedulers get long blocks in pieces.

#include "Backend/GPU/Stages.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace oclc {

bool hasManyLoops(const LoopInfo &Loops) {
  return Loops.getTopLevelLoops().size() > 100;
}

void spareLargeFunction(Function &F) {
  // This keeps the SLP vectoriser away, which gains little but for halves.
  if (F.getInstructionCount() > 2000)
    F.addFnAttr(Attribute::NoImplicitFloat);
  // For each load that it hoists, LICM walks through all earlier loops.
  LoopInfo Loops{DominatorTree(F)};
  if (hasManyLoops(Loops))
    for (Loop *L : Loops)
      addStringMetadataToLoop(L, "llvm.licm.disable", 1);
}

SmallVector<StringLiteral> passesToSkip(const Module &M) {
  unsigned Instructions = 0;
  size_t Blocks = 0;
  ptrdiff_t Addresses = 0;
  for (const Function &F : M) {
    Instructions = std::max(Instructions, F.getInstructionCount());
    Blocks = std::max(Blocks, F.size());
    for (const BasicBlock &Block : F)
      Addresses =
          std::max(Addresses, count_if(Block, IsaPred<GetElementPtrInst>));
  }
  // Each of these compares a sum or an address with all earlier ones.
  SmallVector<StringLiteral> Skipped;
  if (Instructions > 800)
    Skipped.append({"nary-reassociate", "slsr"});
  if (Addresses > 1000)
    Skipped.append({"load-store-vectorizer", "machine-cse"});
  // For each `else`, this walks through all that it holds.
  if (Blocks > 300)
    Skipped.push_back("si-opt-vgpr-liverange");
  return Skipped;
}

void amd::limitScheduling(Function &F) {
  constexpr size_t MaxRegion = 300;
  for (BasicBlock &Block : F) {
    if (Block.size() < 2 * MaxRegion)
      continue;
    size_t Count = 0;
    for (Instruction &I :
         make_range(Block.getFirstNonPHIOrDbgOrAlloca(), Block.end()))
      if (++Count % MaxRegion == 0) {
        IRBuilder<> B(&I);
        B.CreateIntrinsic(Intrinsic::amdgcn_sched_barrier, {B.getInt32(0)});
      }
  }
}

} // namespace oclc
