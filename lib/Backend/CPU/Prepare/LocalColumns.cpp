// An array in local memory whose lanes mostly take one row each, as in
// tile[get_local_id(0)][k], is stored column by column:
//
//   row * Columns + column   =>   column * Rows + row
//
// Programs run past the end of a row, and index flat arrays in that way too. So
// the types say nothing: the rows are as long as the lanes are apart, and each
// index must be shown to split into a row and a column that is within it.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Analysis/LinearAddress.h"
#include "Backend/CPU/Analysis/ValueRanges.h"
#include "Backend/CPU/Prepare/ArrayAccesses.h"
#include "Backend/Passes/LocalMemory.h"

using namespace llvm;

namespace oclc {

namespace {
/// The sizes of a cell, a row and the array, in bytes.
struct Grid {
  int64_t Cell = 0, Row = 0, Whole = 0;
};

/// An access, and its index once the array is transposed.
struct Moved {
  Instruction *Access;
  CellIndex Index;
};
} // namespace

/// Nothing unless fewer accesses would be gathers and scatters.
static std::optional<Grid> chooseGrid(const GlobalVariable &Array,
                                      const ArrayAccesses &Found,
                                      const ShapeAnalysis &Lanes) {
  const DataLayout &Sizes = Array.getDataLayout();
  Grid Chosen = {.Whole =
                     int64_t(Sizes.getTypeAllocSize(Array.getValueType()))};
  SmallMapVector<int64_t, double, 4> Gains;
  double Loss = 0;
  for (Instruction *I : make_first_range(Found)) {
    if (I->isAtomic())
      return std::nullopt;
    int64_t Size = Sizes.getTypeStoreSize(getLoadStoreType(I));
    if (!isPowerOf2_64(Size) || (Chosen.Cell && Chosen.Cell != Size))
      return std::nullopt;
    Chosen.Cell = Size;
    Shape How = Lanes.hoped(getLoadStorePointerOperand(I));
    if (!How.isUniform() && !How.isVarying())
      (isIrregular(*I, Lanes) ? Gains[std::abs(How.stride())] : Loss) +=
          frequencyOf(*I->getParent(), Lanes.flow().loops());
  }
  for (auto [Stride, Gain] : Gains)
    if (Gain > Loss && Stride % Chosen.Cell == 0 && Chosen.Whole % Stride == 0)
      std::tie(Chosen.Row, Loss) = {Stride, Gain};
  return Chosen.Row ? std::optional(Chosen) : std::nullopt;
}

static std::optional<Moved> transpose(Instruction &Access,
                                      const GlobalVariable &Array, Grid Old,
                                      ValueRanges &Ranges) {
  // The terms give the offset modulo 2^32, which is exact if they are small.
  constexpr int64_t Small = 1 << 24;
  LinearAddress Address(*getLoadStorePointerOperand(&Access));
  APInt Start(64, Address.Offset);
  if (Address.Base->stripAndAccumulateInBoundsConstantOffsets(
          Array.getDataLayout(), Start) != &Array ||
      Start.abs().ugt(Small) || Start.srem(Old.Cell) != 0)
    return std::nullopt;
  int64_t Rows = Old.Whole / Old.Row;
  Moved New = {&Access};
  int64_t Reach = 0;
  // What the terms that are not whole rows add up to, at least and at most.
  int64_t Low = 0;
  int64_t High = 0;
  for (auto [Term, Bytes] : Address.Terms) {
    auto Scale = int64_t(Bytes);
    auto *V = const_cast<Value *>(Term);
    ConstantRange Range = Ranges.at(*V, Access);
    if (Range.isEmptySet() || Range.getMinSignedBits() > Log2_64(Small) ||
        Scale < -Small || Scale > Small || Scale % Old.Cell != 0)
      return std::nullopt;
    auto [Least, Most] =
        std::minmax({Scale * Range.getSignedMin().getSExtValue(),
                     Scale * Range.getSignedMax().getSExtValue()});
    if ((Reach += std::max(-Least, Most)) > Small)
      return std::nullopt;
    bool IsRows = Scale % Old.Row == 0;
    New.Index.Terms.emplace_back(V, IsRows ? Scale / Old.Row
                                           : Scale / Old.Cell * Rows);
    Low += IsRows ? 0 : Least;
    High += IsRows ? 0 : Most;
  }
  int64_t Row = divideFloorSigned(Start.getSExtValue() + Low, Old.Row);
  int64_t InRow = Start.getSExtValue() - Row * Old.Row;
  if (InRow + High >= Old.Row)
    return std::nullopt;
  New.Index.Fixed = InRow / Old.Cell * Rows + Row;
  return New;
}

static void redirect(const Moved &New, GlobalVariable &Array, int64_t Cell) {
  IRBuilder<> B(New.Access);
  New.Access->setOperand(isa<StoreInst>(New.Access),
                         createCellAddress(B, Array, Cell, New.Index));
  setLoadStoreAlignment(
      New.Access,
      commonAlignment(Array.getPointerAlignment(Array.getDataLayout()), Cell));
}

bool transposeLocalArrays(Function &F, const KernelInfo &Kernel, bool IsLinear,
                          const ShapeAnalysis &Lanes, Shortcuts &Allowed) {
  // All are judged before any changes.
  SmallVector<std::tuple<GlobalVariable *, Grid, SmallVector<Moved>>> Chosen;
  std::optional<ValueRanges> Ranges;
  for (auto [Array, Place] : layOutLocalMemory(&F).Variables) {
    ArrayAccesses Found;
    std::optional<Grid> Old = findAccesses(*Array, F, Found)
                                  ? chooseGrid(*Array, Found, Lanes)
                                  : std::nullopt;
    if (!Old)
      continue;
    if (!Ranges)
      Ranges.emplace(F, Kernel, IsLinear);
    SmallVector<Moved> All;
    for (Instruction *I : make_first_range(Found))
      if (std::optional<Moved> New = transpose(*I, *Array, *Old, *Ranges))
        All.push_back(std::move(*New));
    if (All.size() == Found.size() && Allowed.take(Shortcut::LocalColumns))
      Chosen.emplace_back(Array, *Old, std::move(All));
  }
  for (const auto &[Array, Old, All] : Chosen)
    for (const Moved &New : All)
      redirect(New, *Array, Old.Cell);
  return !Chosen.empty();
}

} // namespace oclc
