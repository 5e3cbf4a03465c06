// LLVM lowers a general shuffle one result register at a time, which takes
// several times the instructions of a transposition. So the common cases are
// spelt out: shifts where a lane's elements fill one 32-bit word, 4 x 4
// blocks within 128 bits for 32-bit elements, and blends for triples.

#include "Backend/CPU/Base/Transpose.h"

#include "llvm/Analysis/VectorUtils.h"

#include <array>

using namespace llvm;

namespace oclc {

static unsigned lengthOf(const Value *Vector) {
  return cast<FixedVectorType>(Vector->getType())->getNumElements();
}

Value *concatenate(IRBuilderBase &B, ArrayRef<Value *> Parts) {
  Type *T = Parts.front()->getType();
  if (Parts.size() == 1 || !T->isStructTy())
    return Parts.size() == 1 ? Parts.front() : concatenateVectors(B, Parts);
  SmallVector<Value *> Fields;
  SmallVector<Type *> Types;
  for (unsigned Field = 0; Field < T->getStructNumElements(); ++Field) {
    SmallVector<Value *> Pieces;
    for (Value *Part : Parts)
      Pieces.push_back(B.CreateExtractValue(Part, Field));
    Types.push_back(Fields.emplace_back(concatenate(B, Pieces))->getType());
  }
  Value *Result = PoisonValue::get(StructType::get(B.getContext(), Types));
  for (auto [Field, Joined] : enumerate(Fields))
    Result = B.CreateInsertValue(Result, Joined, Field);
  return Result;
}

static bool fillsWord(Type *Vector, unsigned Count) {
  return Vector->isIntOrIntVectorTy() && Count > 1 &&
         Vector->getScalarSizeInBits() * Count == 32;
}

static bool fitsBlocks(Type *Vector, unsigned Count, unsigned Width) {
  return Vector->getScalarSizeInBits() == 32 && Count % 4 == 0 &&
         Width % 4 == 0;
}

/// Transposes each 4 x 4 block that lies across the four rows.
static std::array<Value *, 4> transposeBlocks(IRBuilderBase &B,
                                              ArrayRef<Value *> Rows) {
  unsigned Width = lengthOf(Rows[0]);
  auto Mix = [&](Value *Left, Value *Right, std::array<unsigned, 4> Pattern) {
    SmallVector<int> Order;
    for (unsigned Block = 0; Block < Width; Block += 4)
      for (unsigned From : Pattern)
        Order.push_back(Block + From % 4 + From / 4 * Width);
    return B.CreateShuffleVector(Left, Right, Order);
  };
  Value *Low01 = Mix(Rows[0], Rows[1], {0, 4, 1, 5});
  Value *High01 = Mix(Rows[0], Rows[1], {2, 6, 3, 7});
  Value *Low23 = Mix(Rows[2], Rows[3], {0, 4, 1, 5});
  Value *High23 = Mix(Rows[2], Rows[3], {2, 6, 3, 7});
  return {Mix(Low01, Low23, {0, 1, 4, 5}), Mix(Low01, Low23, {2, 3, 6, 7}),
          Mix(High01, High23, {0, 1, 4, 5}), Mix(High01, High23, {2, 3, 6, 7})};
}

/// The lanes in which triples are moved, or 0.
static unsigned tripleLanes(Type *Vector, unsigned Count, unsigned Width) {
  unsigned Bits = Vector->getScalarSizeInBits();
  if (Count != 3 || Width < 4 || !isPowerOf2_32(Width) || Bits < 8 || Bits > 64)
    return 0;
  return std::min(Width, Bits < 32 ? 128 / Bits : 256 / Bits);
}

static Value *slice(IRBuilderBase &B, Value *Of, unsigned Start,
                    unsigned Count) {
  return B.CreateShuffleVector(Of, createSequentialMask(Start, Count, 0));
}

/// Place i comes from the same place in row \p RowOf(i).
static Value *blendRows(IRBuilderBase &B, ArrayRef<Value *> Rows,
                        function_ref<unsigned(unsigned)> RowOf) {
  unsigned Length = lengthOf(Rows.front());
  Value *Result = Rows.front();
  for (unsigned Row = 1; Row < Rows.size(); ++Row) {
    SmallVector<int> Order;
    for (unsigned Place = 0; Place < Length; ++Place)
      Order.push_back(Place + (RowOf(Place) == Row ? Length : 0));
    Result = B.CreateShuffleVector(Result, Rows[Row], Order);
  }
  return Result;
}

/// In three registers of triples, no two x have the same place. So two blends
/// and a permutation collect them.
static Value *takeFromTriples(IRBuilderBase &B, Value *Together, unsigned Index,
                              unsigned Lanes) {
  SmallVector<Value *> Parts;
  for (unsigned Start = 0; Start < lengthOf(Together); Start += 3 * Lanes) {
    SmallVector<Value *, 3> Rows;
    for (unsigned Row = 0; Row < 3; ++Row)
      Rows.push_back(slice(B, Together, Start + Row * Lanes, Lanes));
    SmallVector<int> Order;
    SmallVector<unsigned> RowOf(Lanes);
    for (unsigned At = Index; At < 3 * Lanes; At += 3)
      RowOf[Order.emplace_back(At % Lanes)] = At / Lanes;
    Parts.push_back(B.CreateShuffleVector(
        blendRows(B, Rows, [&](unsigned Place) { return RowOf[Place]; }),
        Order));
  }
  return concatenate(B, Parts);
}

static Value *makeTriples(IRBuilderBase &B, ArrayRef<Value *> Elements,
                          unsigned Lanes) {
  SmallVector<Value *> Parts;
  for (unsigned Start = 0; Start < lengthOf(Elements[0]); Start += Lanes) {
    SmallVector<Value *, 3> Placed;
    for (auto [Index, Element] : enumerate(Elements)) {
      SmallVector<int> Order(Lanes);
      for (unsigned Lane = 0; Lane < Lanes; ++Lane)
        Order[(3 * Lane + Index) % Lanes] = Start + Lane;
      Placed.push_back(B.CreateShuffleVector(Element, Order));
    }
    for (unsigned Row = 0; Row < 3; ++Row)
      Parts.push_back(blendRows(B, Placed, [&](unsigned Place) {
        return (Row * Lanes + Place) % 3;
      }));
  }
  return concatenate(B, Parts);
}

SmallVector<Value *> deinterleave(IRBuilderBase &B, Value *Together,
                                  unsigned Count) {
  Type *T = Together->getType();
  unsigned Width = lengthOf(Together) / Count;
  SmallVector<Value *> Elements;
  if (fillsWord(T, Count)) {
    Value *Words =
        B.CreateBitCast(Together, FixedVectorType::get(B.getInt32Ty(), Width));
    for (unsigned Shift = 0; Shift < 32; Shift += 32 / Count)
      Elements.push_back(
          B.CreateTrunc(B.CreateLShr(Words, Shift),
                        FixedVectorType::get(T->getScalarType(), Width)));
  } else if (fitsBlocks(T, Count, Width)) {
    for (unsigned Start = 0; Start < Count; Start += 4) {
      SmallVector<Value *, 4> Rows;
      for (unsigned Row = 0; Row < 4; ++Row) {
        SmallVector<int> Order;
        for (unsigned Lane = Row; Lane < Width; Lane += 4)
          append_range(Order, createSequentialMask(Lane * Count + Start, 4, 0));
        Rows.push_back(B.CreateShuffleVector(Together, Order));
      }
      append_range(Elements, transposeBlocks(B, Rows));
    }
  } else if (unsigned Lanes = tripleLanes(T, Count, Width)) {
    for (unsigned Index = 0; Index < Count; ++Index)
      Elements.push_back(takeFromTriples(B, Together, Index, Lanes));
  } else {
    for (unsigned Index = 0; Index < Count; ++Index)
      Elements.push_back(B.CreateShuffleVector(
          Together, createStrideMask(Index, Count, Width)));
  }
  return Elements;
}

Value *interleave(IRBuilderBase &B, ArrayRef<Value *> Elements) {
  Type *T = Elements.front()->getType();
  unsigned Count = Elements.size();
  unsigned Width = lengthOf(Elements.front());
  if (fillsWord(T, Count)) {
    auto *WordsType = FixedVectorType::get(B.getInt32Ty(), Width);
    Value *Words = Constant::getNullValue(WordsType);
    // One undefined element must not spoil the others.
    for (auto [Index, Element] : enumerate(Elements))
      Words = B.CreateOr(
          B.CreateShl(B.CreateZExt(B.CreateFreeze(Element), WordsType),
                      Index * 32 / Count),
          Words);
    return B.CreateBitCast(
        Words, FixedVectorType::get(T->getScalarType(), Width * Count));
  }
  if (unsigned Lanes = tripleLanes(T, Count, Width))
    return makeTriples(B, Elements, Lanes);
  if (!fitsBlocks(T, Count, Width))
    return B.CreateShuffleVector(concatenate(B, Elements),
                                 createInterleaveMask(Width, Count));
  SmallVector<Value *> Rows;
  for (unsigned Start = 0; Start < Count; Start += 4)
    append_range(Rows, transposeBlocks(B, Elements.slice(Start, 4)));
  SmallVector<int> Order;
  for (unsigned Lane = 0; Lane < Width; ++Lane)
    for (unsigned Start = 0; Start < Count; Start += 4)
      append_range(Order, createSequentialMask(
                              (Start + Lane % 4) * Width + Lane / 4 * 4, 4, 0));
  return B.CreateShuffleVector(concatenate(B, Rows), Order);
}

Value *permute(IRBuilderBase &B, Value *Values, Value *Indices) {
  // The code generator knows this pattern as a variable permutation.
  unsigned Count = cast<FixedVectorType>(Values->getType())->getNumElements();
  Indices = B.CreateAnd(B.CreateFreeze(Indices), Count - 1);
  Value *Result = PoisonValue::get(Values->getType());
  for (unsigned Lane = 0; Lane < Count; ++Lane)
    Result = B.CreateInsertElement(
        Result,
        B.CreateExtractElement(Values, B.CreateExtractElement(Indices, Lane)),
        Lane);
  return Result;
}

} // namespace oclc
