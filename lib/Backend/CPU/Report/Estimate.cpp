#include "Backend/CPU/Report/Estimate.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/Native/Inline.h"
#include "Program/KernelInfo.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;

namespace oclc {

/// Of a loop whose count is not a constant.
static constexpr double UsualIterations = 32;
static constexpr double Unlikely = 0.001;

// In cycles.
static constexpr double ScalarOperation = 0.25;
static constexpr double VectorOperation = 0.5;
static constexpr double VectorDivision = 6;
static constexpr double ScalarDivision = 8;
static constexpr double ByteOfGlobalMemory = 1.0 / 32;
/// The code of an image function serves all formats, of which one runs.
static constexpr double MaxBuiltin = 12;

static bool isUnlikely(const BasicBlock &Block) {
  const BasicBlock *From = Block.getSinglePredecessor();
  uint64_t Weights[2] = {};
  if (!From ||
      !extractBranchWeights(*From->getTerminator(), Weights[0], Weights[1]))
    return false;
  unsigned Side = GetSuccessorNumber(From, &Block);
  return Weights[Side] * 100 < Weights[1 - Side];
}

Frequencies frequenciesOf(Function &F,
                          function_ref<bool(const Loop &)> Counts) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  TargetLibraryInfoImpl NoLibrary(F.getParent()->getTargetTriple());
  TargetLibraryInfo Library(NoLibrary);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, Library, Assumptions, Dominators, Loops);

  Frequencies Chances;
  Frequencies Result;
  for (const DomTreeNode *Node : depth_first(Dominators.getRootNode())) {
    const BasicBlock *Block = Node->getBlock();
    double Frequency =
        Node->getIDom() ? Chances[Node->getIDom()->getBlock()] : 1;
    Chances[Block] = Frequency *= !Counts && isUnlikely(*Block) ? Unlikely : 1;
    for (const Loop *Around = Loops.getLoopFor(Block); Around;
         Around = Around->getParentLoop())
      if (!Counts || Counts(*Around)) {
        unsigned Known = Evolution.getSmallConstantTripCount(Around);
        Frequency *= Known ? Known : UsualIterations;
      }
    // The sum of all must stay finite.
    Result[Block] = std::min(Frequency, 1e30);
  }
  return Result;
}

double Timings::ofBuiltin(Function &F) {
  if (auto Known = Builtins.find(&F); Known != Builtins.end())
    return Known->second;
  Frequencies Often = frequenciesOf(F);
  double Total = 0;
  for (const Instruction &I : instructions(F))
    Total += Often.lookup(I.getParent()) * ofVarying(I);
  return Builtins[&F] =
             F.doesNotAccessMemory() ? Total : std::min(Total, MaxBuiltin);
}

double Timings::ofVarying(const Instruction &I) {
  if (isa<PHINode, GetElementPtrInst, BitCastInst, FreezeInst,
          ExtractElementInst, InsertElementInst>(I))
    return 0;
  if (Function *Callee = definedCallee(I))
    return isFromProgram(*Callee) || Callee->hasFnAttribute(Attribute::Cold)
               ? 0
               : ofBuiltin(*Callee);
  Type *T =
      isa<StoreInst, CmpInst>(I) ? I.getOperand(0)->getType() : I.getType();
  double Bits = T->isSized() ? I.getDataLayout().getTypeSizeInBits(T) : 0;
  double Registers = std::max(Bits, 32.0) / Target.RegisterBits;
  if (isa<LoadInst, StoreInst>(I) &&
      getLoadStoreAddressSpace(&I) == GlobalSpace)
    return Registers + Bits / 8 * ByteOfGlobalMemory;
  // It goes through doubles, twice for 64 bits.
  if (I.isIntDivRem() && !isa<Constant>(I.getOperand(1)))
    return Bits > 32 && !Target.ConvertsLongs ? ScalarDivision
                                              : 3 * VectorDivision * Registers;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool Divides = I.getOpcode() == Instruction::FDiv ||
                 (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
  return Registers * (Divides ? VectorDivision : VectorOperation);
}

double Timings::operator()(const Instruction &I, const ShapeAnalysis &Shapes) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  if (Pointer                    ? !Shapes(Pointer).isUniform()
      : !I.getType()->isVoidTy() ? Shapes.hoped(&I).isVarying()
                                 : isa<CallInst>(I))
    return ofVarying(I);
  return isa<PHINode, GetElementPtrInst, CastInst>(I)
             ? 0
             : ScalarOperation / Shapes.width();
}

} // namespace oclc
