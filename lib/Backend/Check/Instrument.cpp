#include "Backend/Check/Instrument.h"

#include "Backend/CPU/Debug/Debug.h"
#include "Backend/Check/Accesses.h"
#include "Backend/Check/Callees.h"
#include "Backend/Check/Calls.h"
#include "Backend/Check/Flatten.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"

#include <deque>

using namespace llvm;

namespace oclc::check {

/// The program's instructions in \p F, each after those that dominate it.
static SmallVector<Instruction *> inOrder(Emitter &E, Function &F) {
  SmallVector<Instruction *> All;
  ReversePostOrderTraversal<Function *> Blocks(&F);
  for (BasicBlock *Block : drop_begin(Blocks))
    for (Instruction &I : *Block)
      if (!E.accessesThread(I))
        All.push_back(&I);
  return All;
}

/// Whether code that we do not see may write through the operands of \p I.
static bool losesOrigins(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return isa<PtrToIntInst>(I) ||
         (Call && Call->getCalledFunction() && !Call->onlyReadsMemory() &&
          !isa<IntrinsicInst>(I) && builtinOf(I) != "wait_group_events");
}

static void instrumentFunction(Emitter &E, Origins &Pointers, Shadows &Bits,
                               ArrayRef<Instruction *> Program) {
  Accesses Memory(E, Pointers, Bits);
  Callees Calls(E, Pointers, Bits);
  Calls.enter(*Program.front()->getFunction());
  for (Instruction *I : Program) {
    E.B.SetInsertPoint(I);
    if (Calls.visit(*I) || Memory.visit(*I))
      continue;
    if (isa<SwitchInst>(I) ||
        (isa<BranchInst>(I) && cast<BranchInst>(I)->isConditional())) {
      Value *Condition = isa<SwitchInst>(I)
                             ? cast<SwitchInst>(I)->getCondition()
                             : cast<BranchInst>(I)->getCondition();
      Bits.require(Condition, SiteKind::UninitializedBranch);
    }
    if (auto *Call = dyn_cast<CallInst>(I))
      checkTexel(E, Pointers, Bits, *Call);
    if (losesOrigins(*I))
      for (Value *Operand : I->operand_values())
        if (!isa<Function>(Operand))
          Memory.escape(Operand);
    if (I->isTerminator())
      continue;
    if (!isa<PHINode>(I))
      E.B.SetInsertPoint(I->getNextNode());
    Bits.visit(*I);
    Pointers.visit(*I);
  }
  Pointers.finishFunction();
}

static void instrumentKernel(Emitter &E) {
  SmallVector<SmallVector<Instruction *>, 1> Programs;
  for (Function *F : E.Functions)
    Programs.push_back(inOrder(E, *F));
  Origins Pointers(E);
  Shadows Bits(E, Pointers);
  for (ArrayRef<Instruction *> Program : Programs)
    for (Instruction *I : Program)
      for (const Access &Each : accessesOf(*I))
        noteUse(E, Pointers, Each);
  for (ArrayRef<Instruction *> Program : Programs)
    instrumentFunction(E, Pointers, Bits, Program);
  Pointers.finish();
  Bits.finish();
  // The optimiser must not choose what such a variable holds.
  for (ArrayRef<Instruction *> Program : Programs)
    for (Instruction *I : Program)
      if (isUnassigned(*I)) {
        I->replaceAllUsesWith(Constant::getNullValue(I->getType()));
        E.Dead.push_back(I);
      }
  for (Instruction *I : E.Dead) {
    I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
}

Expected<std::vector<KernelTable>> instrument(Module &M, uint32_t Wanted) {
  if (Error E = inlineProgram(M))
    return E;
  SourceLines Lines;
  for (auto [File, Text] : keptSources(M))
    if (Lines[File].empty())
      Text.split(Lines[File], '\n');
  std::deque<Emitter> Kernels;
  for (Function *Kernel : kernelsOf(M)) {
    Emitter &E =
        Kernels.emplace_back(separateCallees(*Kernel, Wanted), Wanted, Lines);
    prepareAtomics(E);
    if (E.wants(Meetings))
      reportMeetings(E);
  }
  if (Error E = inlineMemoryBuiltins(M))
    return E;

  std::vector<KernelTable> Tables;
  for (Emitter &E : Kernels) {
    instrumentKernel(E);
    for (Function *F : E.Functions)
      verifyIfAsked(*F);
    Tables.push_back(std::move(E.Table));
  }
  if (Wanted & Traps)
    stripNonLineTableDebugInfo(M);
  else
    StripDebugInfo(M);
  // A variable becomes registers only once the tags of pointers to it have.
  PassRunner Passes;
  for (Emitter &E : Kernels)
    for (Function *F : E.Functions)
      Passes.run(*F, "sroa,sccp,early-cse,simplifycfg,sroa,instsimplify,"
                     "jump-threading,simplifycfg,adce");
  return Tables;
}

} // namespace oclc::check
