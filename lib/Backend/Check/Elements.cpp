// Clang reads a whole vector for some of its elements, and writes it back to
// change some. Other work-items may use the rest meanwhile, and the buffer may
// be write-only.

#include "Backend/Check/Flatten.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc::check {

/// The store by which \p Part puts its second operand into what \p Whole read.
static StoreInst *updateOf(LoadInst &Whole, Instruction &Part) {
  auto *Back =
      Part.hasOneUse() ? dyn_cast<StoreInst>(Part.user_back()) : nullptr;
  if (!Back || !Back->isSimple() || Part.getType() != Whole.getType() ||
      Back->getPointerOperand() != Whole.getPointerOperand())
    return nullptr;
  for (const Instruction *I = &Whole; I != Back; I = I->getNextNode())
    if (!I || I->mayWriteToMemory())
      return nullptr;
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&Part))
    for (auto [To, From] : enumerate(Shuffle->getShuffleMask()))
      if (From != int(To) && From < int(Shuffle->getShuffleMask().size()))
        return nullptr;
  return Back;
}

/// Returns whether \p Part, the one user of \p Whole, has lost its own users.
static bool replaceUser(LoadInst &Whole, Instruction &Part) {
  if (!isa<ExtractElementInst, InsertElementInst, ShuffleVectorInst>(Part) ||
      Part.getOperand(0) != &Whole)
    return false;
  auto *Vector = cast<FixedVectorType>(Whole.getType());
  int Count = Vector->getNumElements();
  Type *T = Vector->getElementType();
  Align Alignment =
      commonAlignment(Whole.getAlign(), T->getScalarSizeInBits() / 8);
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(&Part);
  ArrayRef<int> Mask = Shuffle ? Shuffle->getShuffleMask() : ArrayRef<int>();
  StoreInst *Back = updateOf(Whole, Part);
  IRBuilder<> B(Back ? static_cast<Instruction *>(Back) : &Whole);
  auto At = [&](Value *Index) {
    return B.CreateGEP(T, Whole.getPointerOperand(), Index);
  };
  if (Back) {
    if (!Shuffle)
      B.CreateAlignedStore(Part.getOperand(1), At(Part.getOperand(2)),
                           Alignment);
    for (auto [To, From] : enumerate(Mask))
      if (From >= Count)
        B.CreateAlignedStore(
            B.CreateExtractElement(Part.getOperand(1), From - Count),
            At(B.getInt64(To)), Alignment);
    Back->eraseFromParent();
    return true;
  }
  Value *Read = nullptr;
  if (isa<ExtractElementInst>(Part) && isa<Constant>(Part.getOperand(1)))
    Read = B.CreateAlignedLoad(T, At(Part.getOperand(1)), Alignment);
  // A vector of three is read as one of four.
  if (Shuffle && int(Mask.size()) < Count && Mask != ArrayRef({0, 1, 2}) &&
      all_of(Mask, [&](int From) { return From >= 0 && From < Count; })) {
    Read = PoisonValue::get(Part.getType());
    for (auto [To, From] : enumerate(Mask))
      Read = B.CreateInsertElement(
          Read, B.CreateAlignedLoad(T, At(B.getInt64(From)), Alignment), To);
  }
  if (Read)
    Part.replaceAllUsesWith(Read);
  return Read;
}

void narrowToElements(Function &F) {
  SmallVector<LoadInst *> Loads;
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->isSimple() && I.getType()->isVectorTy() &&
        !isa<AllocaInst>(Load->getPointerOperand()->stripPointerCasts()))
      Loads.push_back(Load);
  for (LoadInst *Whole : Loads) {
    if (Whole->hasOneUse())
      if (auto *Part = cast<Instruction>(Whole->user_back());
          replaceUser(*Whole, *Part))
        Part->eraseFromParent();
    if (Whole->use_empty())
      Whole->eraseFromParent();
  }
}

} // namespace oclc::check
