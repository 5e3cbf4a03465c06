#include "Backend/Native/CodeGen.h"

#include "Backend/Native/LargeFunctions.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/Verifier.h"
#include "llvm/PassInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

namespace {
/// A target lists its passes by adding them to a manager, which is the one
/// place where any of them can be left out.
class SelectivePassManager : public legacy::PassManager {
public:
  SelectivePassManager(Module &M, ArrayRef<StringLiteral> Skipped)
      : M(M), Skipped(Skipped) {}

  void add(Pass *P) override {
    const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
    StringRef Name = Info ? Info->getPassArgument() : "";
    // That is the last pass on IR. A GPU's stack is too slow for live ranges.
    if (Name == "stack-protector" && !M.getTargetTriple().isGPU())
      PassManager::add(createDivider(M.getContext()));
    if (is_contained(Skipped, Name))
      delete P;
    else
      PassManager::add(P);
  }

private:
  Module &M;
  ArrayRef<StringLiteral> Skipped;
};
} // namespace

/// AMD's code generator fails on LLVM's fence around a uniform value.
static Value *fence(Value *V, Instruction &Before) {
  IRBuilder<> B(&Before);
  Type *T = V->getType();
  if (!Before.getModule()->getTargetTriple().isAMDGCN())
    return B.CreateArithmeticFence(V, T);
  CallInst *Copy = B.CreateCall(
      InlineAsm::get(FunctionType::get(T, T, false), "", "=v,0", false), V);
  Copy->setDoesNotAccessMemory();
  return Copy;
}

/// LLVM 22 turns `C * (float)(1 << n)` and such quotients into arithmetic on
/// the exponent, even through a truncation that leaves 0. A fence stops that,
/// and costs no instruction.
static void fencePowersOfTwo(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<SIToFPInst, UIToFPInst>(I))
      continue;
    Value *Source = I.getOperand(0);
    while (isa<TruncInst, ZExtInst, SExtInst, FreezeInst>(Source) ||
           match(Source, m_And(m_Value(), m_Constant())))
      Source = cast<Instruction>(Source)->getOperand(0);
    if (!isa<SelectInst, MinMaxIntrinsic>(Source) &&
        !match(Source, m_Shl(m_Value(), m_Value())))
      continue;
    Value *Fenced = fence(&I, *I.getNextNode());
    I.replaceUsesWithIf(Fenced, [&](Use &U) { return U.getUser() != Fenced; });
  }
}

/// For AMD, LLVM 22 rounds a product to half as `a * b + 0`, which loses the
/// sign of a zero.
static void fenceRoundingsToHalf(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<FPTruncInst>(I) && I.getType()->getScalarType()->isHalfTy() &&
        !I.hasNoSignedZeros())
      I.setOperand(0, fence(I.getOperand(0), I));
}

Expected<std::string> emitMachineCode(Module &M, TargetMachine &Machine,
                                      OutputForm Form,
                                      ArrayRef<StringLiteral> SkippedPasses) {
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  if (Form == OutputForm::Bitcode || Form == OutputForm::TextualIR) {
    if (verifyModule(M, &OS))
      return createStringError("internal error: invalid IR: " + Bytes);
    if (Form == OutputForm::Bitcode)
      WriteBitcodeToFile(M, OS);
    else
      OS << M;
    return std::string(Bytes);
  }

  for_each(M, fencePowersOfTwo);
  if (M.getTargetTriple().isAMDGCN())
    for_each(M, fenceRoundingsToHalf);
  if (!M.getTargetTriple().isGPU())
    for_each(M, splitLongBlocks);
  verifyIfAsked(M);
  TargetLibraryInfoImpl Library(M.getTargetTriple());
  Library.disableAllFunctions();
  SelectivePassManager Passes(M, SkippedPasses);
  Passes.add(new TargetLibraryInfoWrapperPass(Library));
  Passes.add(
      createTargetTransformInfoWrapperPass(Machine.getTargetIRAnalysis()));
  if (Machine.addPassesToEmitFile(Passes, OS, nullptr,
                                  Form == OutputForm::Assembly
                                      ? CodeGenFileType::AssemblyFile
                                      : CodeGenFileType::ObjectFile))
    return createStringError("this target cannot write such a file");
  Passes.run(M);
  return std::string(Bytes);
}

} // namespace oclc
