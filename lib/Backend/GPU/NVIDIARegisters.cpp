// Unless it is given a limit, NVIDIA's assembler strives for 32 registers, and
// to that end waits for each load before it starts the next. A limit of 64 lets
// it overlap them, and still allows a work-group of 1024. A kernel that needs
// more would spill, so the limit is only for those that have room to spare.

#include "Backend/GPU/Stages.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc::nvidia {
namespace {

constexpr unsigned Limit = 64;
/// Leaves room for addresses, and for operations that become several.
constexpr uint64_t MaxPressure = 52;
/// Bounds the time of the analysis.
constexpr unsigned MaxInstructions = 5000;

/// The most registers that the values of a function take at once, in the order
/// in which it computes them.
class Pressure {
public:
  explicit Pressure(const Function &F) {
    for (const Instruction &I : instructions(F))
      if (Type *T = I.getType(); T->isSized() && !T->isIntOrIntVectorTy(1)) {
        Numbers[&I] = Sizes.size();
        Sizes.push_back(divideCeil(F.getDataLayout().getTypeStoreSize(T), 4));
      }
    for (bool Grew = true; Grew && Most <= MaxPressure;) {
      Grew = false;
      for (const BasicBlock *Block : post_order(&F))
        Grew |= visit(*Block);
    }
  }

  /// Not exact beyond MaxPressure.
  uint64_t Most = 0;

private:
  /// Returns whether more is live on entry than was known.
  bool visit(const BasicBlock &Block) {
    Live = BitVector(Sizes.size());
    for (const BasicBlock *Next : successors(&Block))
      Live |= LiveOnEntry[Next];
    Now = 0;
    for (unsigned Number : Live.set_bits())
      Now += Sizes[Number];
    for (const BasicBlock *Next : successors(&Block))
      for (const PHINode &Phi : Next->phis())
        mark(Phi.getIncomingValueForBlock(&Block), true);
    for (const Instruction &I : reverse(Block)) {
      Most = std::max(Most, Now);
      mark(&I, false);
      if (!isa<PHINode>(I))
        for (const Value *Operand : I.operands())
          mark(Operand, true);
    }
    return std::exchange(LiveOnEntry[&Block], Live) != Live;
  }

  void mark(const Value *V, bool IsLive) {
    auto Found = Numbers.find(V);
    if (Found == Numbers.end() || Live[Found->second] == IsLive)
      return;
    Live[Found->second] = IsLive;
    Now = IsLive ? Now + Sizes[Found->second] : Now - Sizes[Found->second];
  }

  DenseMap<const Value *, unsigned> Numbers;
  SmallVector<uint64_t> Sizes;
  DenseMap<const BasicBlock *, BitVector> LiveOnEntry;
  BitVector Live;
  uint64_t Now = 0;
};

bool callsFunction(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && !Call->isInlineAsm() && !isa<IntrinsicInst>(Call);
}

} // namespace

void offerRegisters(Function &F) {
  if (F.getInstructionCount() <= MaxInstructions &&
      none_of(instructions(F), callsFunction) &&
      Pressure(F).Most <= MaxPressure)
    F.addFnAttr("nvvm.maxnreg", std::to_string(Limit));
}

} // namespace oclc::nvidia
