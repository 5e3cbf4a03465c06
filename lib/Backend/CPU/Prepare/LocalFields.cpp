// An array of structs or vectors in local memory becomes an array for each
// member, in the same space, so that neighbouring indices are neighbours in
// memory:
//
//   x0 y0 z0 x1 y1 z1 ...   =>   x0 x1 ... y0 y1 ... z0 z1 ...

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/CPU/Prepare/ArrayAccesses.h"
#include "Backend/Passes/LocalMemory.h"

#include <map>

using namespace llvm;

namespace oclc {

/// What \p Access moves at a time: one element, if vectors are split.
static Type *cellOf(const Instruction &Access, bool SplitsVectors) {
  Type *T = isa<LoadInst, StoreInst>(Access) ? getLoadStoreType(&Access)
                                             : Access.getOperand(1)->getType();
  return SplitsVectors && isPacked(T) && !Access.isAtomic() ? T->getScalarType()
                                                            : T;
}

namespace {
class Splitter {
public:
  Splitter(GlobalVariable &Array, bool SplitsVectors)
      : Array(Array), Sizes(Array.getDataLayout()),
        SplitsVectors(SplitsVectors),
        Alignment(Array.getPointerAlignment(Sizes)) {}

  /// Whether \p F accesses at least two cells, which do not overlap and have
  /// fixed places in an element.
  bool findCells(const Function &F);
  bool isMostlyInOrder(const ShapeAnalysis &Lanes) const;
  void split() const;

private:
  Value *address(IRBuilderBase &B, const ArrayOffset &At, int64_t Size,
                 unsigned Part) const;

  GlobalVariable &Array;
  const DataLayout &Sizes;
  const bool SplitsVectors;
  const Align Alignment;
  int64_t Stride = 0;
  ArrayAccesses Found;
};
} // namespace

static unsigned partsOf(const Instruction &Access, const Type *Cell) {
  return Cell->isVectorTy() || Access.isAtomic()
             ? 1
             : elementCount(getLoadStoreType(&Access));
}

bool Splitter::findCells(const Function &F) {
  Type *Element = Array.getValueType();
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  Stride = Sizes.getTypeAllocSize(Element);
  if (!isa<StructType, VectorType>(Element) ||
      Element == Array.getValueType() || !Stride ||
      !findAccesses(Array, F, Found))
    return false;
  std::map<int64_t, int64_t> Cells;
  for (const auto &[I, At] : Found) {
    Type *Cell = cellOf(*I, SplitsVectors);
    int64_t Size = Sizes.getTypeStoreSize(Cell);
    int64_t Start = mod(At.Fixed.getSExtValue(), Stride);
    int64_t End = Start + Size * partsOf(*I, Cell);
    auto IsWhole = [&](const APInt &Scale) { return Scale.srem(Stride) == 0; };
    // Smaller cells would each take a mask, which AVX2 lacks for them.
    if (!all_of(make_second_range(At.Terms), IsWhole) || !isPowerOf2_64(Size) ||
        (Element->isVectorTy() && Size < 4) || Start % Size != 0 ||
        End > Stride || (I->isAtomic() && Alignment < uint64_t(Size)))
      return false;
    for (; Start < End; Start += Size)
      if (Cells.try_emplace(Start, Size).first->second != Size)
        return false;
  }
  return Cells.size() > 1 &&
         all_of(zip(Cells, drop_begin(Cells)), [](auto Neighbours) {
           auto [Low, High] = Neighbours;
           return Low.first + Low.second <= High.first;
         });
}

/// Out of order, one access of a whole element becomes a gather for each cell.
bool Splitter::isMostlyInOrder(const ShapeAnalysis &Lanes) const {
  constexpr double GatherCost = 4;
  double Gain = 0;
  for (const auto &[I, At] : Found) {
    Shape How = Lanes.hoped(I->getOperand(isa<StoreInst>(I)));
    bool IsInOrder = !How.isVarying() && std::abs(How.stride()) <= 2 * Stride;
    if (!How.isUniform())
      Gain += frequencyOf(*I->getParent(), Lanes.flow().loops()) *
              (IsInOrder ? 1 : -GatherCost);
  }
  return Gain > 0;
}

Value *Splitter::address(IRBuilderBase &B, const ArrayOffset &At, int64_t Size,
                         unsigned Part) const {
  int64_t Count = Sizes.getTypeAllocSize(Array.getValueType()) / Stride;
  int64_t Fixed = At.Fixed.getSExtValue();
  int64_t Start = mod(Fixed, Stride);
  CellIndex Index = {.Fixed = (Start / Size + Part) * Count +
                              (Fixed - Start) / Stride};
  for (const auto &[Term, Scale] : At.Terms)
    Index.Terms.emplace_back(Term, Scale.getSExtValue() / Stride);
  return createCellAddress(B, Array, Size, Index);
}

void Splitter::split() const {
  SmallVector<std::pair<Instruction *, Value *>> Replaced;
  for (const auto &[I, At] : Found) {
    IRBuilder<> B(I);
    Type *Cell = cellOf(*I, SplitsVectors);
    int64_t Size = Sizes.getTypeStoreSize(Cell);
    auto Copy = [&](unsigned Part) {
      Instruction *Own = I->clone();
      Own->setOperand(isa<StoreInst>(I), address(B, At, Size, Part));
      if (isa<LoadInst, StoreInst>(I))
        setLoadStoreAlignment(Own, commonAlignment(Alignment, Size));
      if (isa<LoadInst>(I))
        Own->mutateType(Cell);
      else if (isa<StoreInst>(I) && getLoadStoreType(I) != Cell)
        Own->setOperand(0, B.CreateExtractElement(I->getOperand(0), Part));
      return B.Insert(Own);
    };
    Value *Result = nullptr;
    if (isa<StoreInst>(I))
      for_each(seq(partsOf(*I, Cell)), Copy);
    else
      Result = I->getType() == Cell ? Copy(0) : assemble(B, I->getType(), Copy);
    Replaced.emplace_back(I, Result);
  }
  // Only now, as one access may give another its index.
  for (auto [Old, New] : Replaced) {
    if (New)
      Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
  }
}

bool splitLocalArrays(Function &F, bool SplitsVectors,
                      const ShapeAnalysis *Lanes, Shortcuts &Allowed) {
  // All are judged before any changes, but each is read anew after that.
  SmallVector<GlobalVariable *> Chosen;
  for (auto [Array, Place] : layOutLocalMemory(&F).Variables)
    if (Splitter Work(*Array, SplitsVectors);
        Work.findCells(F) && (!Lanes || Work.isMostlyInOrder(*Lanes)) &&
        Allowed.take(Shortcut::LocalFields))
      Chosen.push_back(Array);
  for (GlobalVariable *Array : Chosen)
    if (Splitter Work(*Array, SplitsVectors); Work.findCells(F))
      Work.split();
  return !Chosen.empty();
}

} // namespace oclc
