// Chunks run in order, and so do the lanes of one store. What lanes change is
// the order between two accesses of different iterations in one chunk.

#include "Backend/CPU/Loops/Independence.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Analysis/LinearAddress.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

namespace {
struct Access {
  const Instruction *I;
  /// In the loop's own function, or null.
  const Value *Object;
  LinearAddress Address;
  int64_t Size;
  /// From one iteration to the next; 0 unless each has one such address.
  int64_t Stride;
};
} // namespace

static Access describe(const Instruction &I, const Iteration &In,
                       const ShapeAnalysis &Shapes) {
  const Value &Pointer = *getLoadStorePointerOperand(&I);
  const Value *Object = objectOf(Pointer);
  if (const auto *Parameter = dyn_cast_if_present<Argument>(Object))
    Object = objectOf(*In.Sources[Parameter->getArgNo()]);
  LinearAddress Address(Pointer);
  auto Repeats = [&](const Value *V) {
    const auto *Part = dyn_cast<Instruction>(V);
    return Part && Shapes.flow().loops().getLoopFor(Part->getParent());
  };
  bool IsFixed = !Shapes(&Pointer).isVarying() && !Repeats(Address.Base) &&
                 none_of(make_first_range(Address.Terms), Repeats);
  return {&I, Object, Address,
          int64_t(I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I))),
          IsFixed ? std::abs(Shapes(&Pointer).stride()) : 0};
}

static bool areApart(const Access &Left, const Access &Right,
                     bool AreDisjoint) {
  if (haveSeparateSpaces(*Left.I, *Right.I))
    return true;
  if (!Left.Object || !Right.Object || Left.Object == Right.Object)
    return false;
  const auto *First = dyn_cast<Argument>(Left.Object);
  const auto *Second = dyn_cast<Argument>(Right.Object);
  if (First && Second)
    return AreDisjoint || First->hasNoAliasAttr() || Second->hasNoAliasAttr();
  return (!First && !Second) || isa<AllocaInst>(Left.Object) ||
         isa<AllocaInst>(Right.Object);
}

/// Whether no two iterations of a chunk meet in these.
static bool keepStep(const Access &Left, const Access &Right, int64_t Width) {
  if (!Left.Stride || Left.Stride != Right.Stride ||
      !Left.Address.isComparable(Right.Address))
    return false;
  auto Distance = int64_t(Right.Address.Offset - Left.Address.Offset);
  if (!isInt<32>(Distance) || !isInt<32>(Left.Stride))
    return false;
  return none_of(seq<int64_t>(1 - Width, Width), [&](int64_t Later) {
    int64_t Start = Distance + Later * Left.Stride;
    return Later != 0 && Start < Left.Size && Start + Right.Size > 0;
  });
}

bool areIndependent(const Iteration &Each, const ShapeAnalysis &Shapes,
                    bool AreDisjoint) {
  std::vector<Access> Accesses;
  for (const Instruction &I : instructions(Each.Body))
    if (isa<LoadInst, StoreInst>(I))
      Accesses.push_back(describe(I, Each, Shapes));
  for (const Access &Store : Accesses) {
    if (!isa<StoreInst>(Store.I))
      continue;
    bool RunsOnce = !Shapes.flow().loops().getLoopFor(Store.I->getParent());
    for (const Access &Other : Accesses)
      if (!(&Other == &Store && RunsOnce) &&
          !areApart(Store, Other, AreDisjoint) &&
          !keepStep(Store, Other, Shapes.width()))
        return false;
  }
  return true;
}

} // namespace oclc
