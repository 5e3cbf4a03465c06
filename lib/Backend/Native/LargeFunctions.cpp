#include "Backend/Native/LargeFunctions.h"

#include "Backend/Passes/PassRunner.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/Pass.h"
#include "llvm/Support/CommandLine.h"

#include <mutex>

using namespace llvm;

namespace oclc {

/// The register allocator may take a second for this many.
static constexpr size_t MaxBlocks = 1000;
/// In blocks, from a value to a use that has it in a register.
static constexpr size_t MaxDistance = 100;
/// In instructions. A block of up to twice as many stays whole.
static constexpr size_t PieceSize = 300;

/// These would make live ranges long again.
static constexpr StringLiteral MovingPasses[] = {"early-machinelicm",
                                                 "machine-cse", "machine-sink"};

bool hasManyBlocks(const Function &F) { return F.size() > MaxBlocks; }

static BasicBlock *blockOf(const Use &Operand) {
  auto *By = cast<Instruction>(Operand.getUser());
  auto *Phi = dyn_cast<PHINode>(By);
  return Phi ? Phi->getIncomingBlock(Operand) : By->getParent();
}

void splitLongBlocks(Function &F) {
  SmallVector<Instruction *> Starts;
  for (BasicBlock &Block : F) {
    size_t Left = Block.size(), Length = 0;
    for (Instruction &I : Block) {
      if (isa<PHINode, AllocaInst>(I))
        Length = 0;
      else if (++Length > PieceSize && Left > PieceSize) {
        Starts.push_back(&I);
        Length = 0;
      }
      --Left;
    }
  }
  // From the end, so that each instruction moves once.
  for (Instruction *Start : reverse(Starts))
    Start->getParent()->splitBasicBlock(Start);
}

/// Gives \p Far, the uses of \p V in distant blocks, a load in each block.
static void passThroughMemory(Value &V, ArrayRef<Use *> Far, Function &F) {
  IRBuilder<> B(&F.front().front());
  Type *T = V.getType();
  // Processors without mask registers would have to pack the bits.
  Type *Cell = T->isIntOrIntVectorTy(1) ? T->getWithNewBitWidth(32) : T;
  AllocaInst *Place = B.CreateAlloca(Cell);
  Place->setAlignment(std::min(Place->getAlign(), Align(64)));
  if (auto *Defined = dyn_cast<Instruction>(&V))
    B.SetInsertPoint(*Defined->getInsertionPointAfterDef());
  B.CreateAlignedStore(B.CreateSExt(&V, Cell), Place, Place->getAlign());
  SmallDenseMap<BasicBlock *, Value *> Loaded;
  for (Use *Each : Far) {
    BasicBlock *Block = blockOf(*Each);
    Value *&Copy = Loaded[Block];
    if (!Copy) {
      B.SetInsertPoint(Block->getFirstInsertionPt());
      Copy = B.CreateAlignedLoad(Cell, Place, Place->getAlign());
      if (Cell != T)
        Copy = B.CreateIsNeg(Copy);
    }
    Each->set(Copy);
  }
}

/// Passes values to distant blocks through the stack, where they would end up
/// anyway. Then few are live in any block, whatever the size of \p F.
static void shortenLiveRanges(Function &F) {
  DenseMap<const BasicBlock *, size_t> Places;
  SmallVector<std::pair<Value *, size_t>> Values;
  for (Argument &Parameter : F.args())
    Values.emplace_back(&Parameter, 0);
  for (auto [Place, Block] :
       enumerate(ReversePostOrderTraversal<Function *>(&F))) {
    Places[Block] = Place;
    for (Instruction &I : *Block)
      if (!isa<AllocaInst>(I) && !I.isTerminator() && I.getType()->isSized())
        Values.emplace_back(&I, Place);
  }
  for (auto [V, Place] : Values) {
    SmallVector<Use *> Far;
    for (Use &Each : V->uses())
      if (Places.lookup(blockOf(Each)) > Place + MaxDistance)
        Far.push_back(&Each);
    if (!Far.empty())
      passThroughMemory(*V, Far, F);
  }
}

namespace {
/// All passes run on one function before the next begins.
class Divider : public FunctionPass, OptPassGate {
public:
  explicit Divider(LLVMContext &Context)
      : FunctionPass(ID), Context(Context), Before(Context.getOptPassGate()) {
    Context.setOptPassGate(*this);
  }
  ~Divider() override { Context.setOptPassGate(Before); }

  bool runOnFunction(Function &F) override {
    IsLarge = hasManyBlocks(F);
    size_t Blocks = F.size();
    if (IsLarge)
      shortenLiveRanges(F);
    splitLongBlocks(F);
    // What LLVM has made of AArch64's wide atomics by now is not valid.
    if (IsLarge || F.size() != Blocks)
      verifyIfAsked(F);
    return true;
  }

private:
  bool isEnabled() const override { return IsLarge; }
  bool shouldRunPass(StringRef Name, StringRef) const override {
    return !is_contained(MovingPasses, Name);
  }

  static inline char ID;
  LLVMContext &Context;
  OptPassGate &Before;
  bool IsLarge = false;
};
} // namespace

Pass *createDivider(LLVMContext &Context) {
  // Up to this size, CodeGenPrepare starts again after each of many changes.
  // LLVM has no other way to set it.
  static std::once_flag Once;
  std::call_once(Once, [] {
    cl::getRegisteredOptions()["cgpp-huge-func"]->addOccurrence(
        0, "", std::to_string(MaxBlocks));
  });
  return new Divider(Context);
}

} // namespace oclc
