// LLVM's usual pipeline, with what it takes to suit a GPU.

#include "Backend/GPU/Stages.h"

#include "Backend/Native/Reducible.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

/// `(a & ~m) | (b & m)` is one instruction. LLVM would make its halves two
/// terms of a sum that it is part of, but leaves `a ^ ((a ^ b) & m)` alone.
static void protectBitSelections(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (I.getOpcode() != Instruction::Or && I.getOpcode() != Instruction::Xor)
      continue;
    Value *Zeros, *Ones, *Mask;
    if (!match(&I, m_c_BinOp(m_c_And(m_Not(m_Value(Mask)), m_Value(Zeros)),
                             m_c_And(m_Deferred(Mask), m_Value(Ones)))))
      continue;
    IRBuilder<> B(&I);
    // An uninitialised operand must be the same in both of its uses.
    Zeros = B.CreateFreeze(Zeros);
    replaceInstruction(
        I, B.CreateXor(Zeros, B.CreateAnd(B.CreateXor(Zeros, Ones), Mask)));
  }
}

/// LLVM obeys any count of `#pragma unroll`. This drops those that would make
/// too much code, and returns the size that \p L will have.
static uint64_t limitUnrolling(Loop &L) {
  constexpr uint64_t MaxSize = 50'000;
  uint64_t Size = 0;
  SmallPtrSet<BasicBlock *, 16> Own(from_range, L.blocks());
  for (Loop *Inner : L) {
    Size += limitUnrolling(*Inner);
    for (BasicBlock *Block : Inner->blocks())
      Own.erase(Block);
  }
  for (const BasicBlock *Block : Own)
    Size += Block->size();
  uint64_t Count =
      unsigned(getIntLoopAttribute(&L, "llvm.loop.unroll.count", 1));
  if (Count * Size <= MaxSize)
    return Count * Size;
  if (Count > 1)
    L.setLoopID(nullptr);
  return Size;
}

void optimizeForGPU(Module &M, Vendor Maker, TargetMachine &Machine,
                    unsigned OptLevel) {
  // Registers have 32 bits, so wider vectors would only hide their elements
  // from the optimiser. Scopes and alias analysis both gain from real address
  // spaces.
  PassRunner Passes(&Machine);
  Passes.run(M, "function(sroa,scalarizer<min-bits=32>,early-cse,"
                "infer-address-spaces)");
  lowerSynchronization(M, Maker);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    protectBitSelections(F);
    spareLargeFunction(F);
    for (LoopInfo Loops{DominatorTree(F)}; Loop *L : Loops)
      limitUnrolling(*L);
    if (OptLevel >= 2) {
      FunctionPassManager Marking;
      Marking.addPass(UnrollForArrays());
      Passes.run(F, Marking);
    }
    if (Maker == Vendor::AMD)
      amd::promoteArraysOnce(F, Passes);
  }

  if (Maker == Vendor::NVIDIA && OptLevel >= 2)
    Passes.builder().registerVectorizerStartEPCallback(
        [](FunctionPassManager &Late, OptimizationLevel) {
          Late.addPass(nvidia::UnrollLoops());
        });
  // Even -O0 must fold away the instructions that the processor lacks.
  Passes.run(M, OptLevel < 2 ? "default<O1>" : "default<O3>");
  for (Function &F : M)
    F.removeFnAttr(Attribute::NoImplicitFloat);

  if (Maker == Vendor::NVIDIA) {
    // Earlier, this would hide the operations from the optimiser.
    nvidia::chooseInstructions(M, computeCapability(Machine.getTargetCPU()));
    nvidia::placeConstants(M, Passes);
    for (Function &F : M)
      nvidia::computeMasks(F, Passes);
    return;
  }
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // The code generator does this too, but wrongly.
    makeReducible(F, Passes);
    amd::limitScheduling(F);
    amd::allowPromotion(F);
  }
}

} // namespace oclc
