// The stages of the GPU back end, in the order in which GPUBackend.cpp runs
// them. Each file states the contract of its own.

#ifndef OCLC_BACKEND_GPU_STAGES_H
#define OCLC_BACKEND_GPU_STAGES_H

#include "Backend/GPU/GPUBackend.h"
#include "Backend/Passes/KernelDescription.h"
#include "Program/KernelInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm {
class LoopInfo;
} // namespace llvm

namespace oclc {

class PassRunner;

/// Global and local memory keep SPIR's numbers.
inline constexpr unsigned FlatSpace = 0;
inline constexpr unsigned GPUConstantSpace = 4;
inline constexpr unsigned AMDPrivateSpace = 5;

inline llvm::SmallVector<llvm::CallInst *> callsTo(const llvm::Module &M,
                                                   llvm::StringRef Name) {
  llvm::SmallVector<llvm::CallInst *> Calls;
  if (llvm::Function *Callee = M.getFunction(Name))
    for (llvm::User *U : Callee->users())
      Calls.push_back(llvm::cast<llvm::CallInst>(U));
  return Calls;
}

/// In the order of \p F's instructions.
inline llvm::SmallVector<llvm::CallInst *> callsWithin(llvm::Function &F,
                                                       llvm::StringRef Name) {
  llvm::SmallVector<llvm::CallInst *> Calls;
  if (const llvm::Function *Callee = F.getParent()->getFunction(Name))
    for (llvm::Instruction &I : llvm::instructions(F))
      if (auto *Call = llvm::dyn_cast<llvm::CallInst>(&I);
          Call && Call->getCalledFunction() == Callee)
        Calls.push_back(Call);
  return Calls;
}

inline void replaceInstruction(llvm::Instruction &I, llvm::Value *By) {
  I.replaceAllUsesWith(By);
  I.eraseFromParent();
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createGPUMachine(const GPUOptions &Options, unsigned OptLevel);

/// 90 for "sm_90a", and 0 for any other kind of name.
unsigned computeCapability(llvm::StringRef Processor);

/// Marks the functions that are not to be inlined.
void chooseCalls(llvm::Module &M, PassRunner &Passes);
/// Inlines enough to make the strings of printf known, if they can be.
llvm::Error inlineForPrintf(llvm::Module &M, PassRunner &Passes);

void lowerMathOperations(llvm::Module &M);

/// Gives the collectives in \p F their local memory, and returns its size.
uint64_t allocateScratch(llvm::Function &F);

/// Takes a module from SPIR's types and conventions to \p Maker's.
void retargetForGPU(llvm::Module &M, Vendor Maker);

void lowerSynchronization(llvm::Module &M, Vendor Maker);

struct UnrollForArrays : llvm::PassInfoMixin<UnrollForArrays> {
  static llvm::PreservedAnalyses run(llvm::Function &F,
                                     llvm::FunctionAnalysisManager &Analyses);
};

void optimizeForGPU(llvm::Module &M, Vendor Maker, llvm::TargetMachine &Machine,
                    unsigned OptLevel);

bool hasManyLoops(const llvm::LoopInfo &Loops);
/// For the optimiser, and then for the code generator.
void spareLargeFunction(llvm::Function &F);
llvm::SmallVector<llvm::StringLiteral> passesToSkip(const llvm::Module &M);

namespace nvidia {
void lowerPrintf(llvm::Module &M);
llvm::Error checkKernel(const llvm::Function &F, const KernelInfo &Kernel);
void declareKernel(llvm::Function &F, const KernelInfo &Kernel);
void declareSamplers(llvm::Module &M);
void keepOnlyLines(llvm::Module &M);
struct UnrollLoops : llvm::PassInfoMixin<UnrollLoops> {
  static llvm::PreservedAnalyses run(llvm::Function &F,
                                     llvm::FunctionAnalysisManager &Analyses);
};
void chooseInstructions(llvm::Module &M, unsigned Capability);
void computeMasks(llvm::Function &F, PassRunner &Passes);
void offerRegisters(llvm::Function &F);
void padInitializers(llvm::Module &M);
void placeConstants(llvm::Module &M, PassRunner &Passes);
uint64_t privateSize(const llvm::Function &F);
llvm::Error checkPrivateSize(const llvm::Function &F);
void nameSymbols(llvm::Module &M);
std::string reportCosts(const llvm::Function &F, const KernelInfo &Kernel);
} // namespace nvidia

namespace amd {
llvm::Error lowerPrintf(llvm::Module &M, llvm::TargetMachine &Machine);
llvm::Error checkKernel(const llvm::Function &F, const KernelInfo &Kernel,
                        const llvm::TargetMachine &Machine);
void declareKernel(llvm::Function &F, const KernelInfo &Kernel);
void declareSamplers(llvm::Module &M);
/// Makes vectors of small private arrays. No pass does so again until
/// allowPromotion, which must be the last step before the code generator.
void promoteArraysOnce(llvm::Function &F, PassRunner &Passes);
void allowPromotion(llvm::Function &F);
void limitScheduling(llvm::Function &F);
/// From the metadata of an object file.
llvm::Expected<std::string> reportCosts(llvm::StringRef Object);
} // namespace amd

} // namespace oclc

#endif
