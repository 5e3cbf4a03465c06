// The two lines of a register are those of its first and its last lane. Both
// hold a valid address, so reading them whole cannot fault. A store expands the
// lanes, which must ascend, to their places, and writes those under a mask.

#include "Backend/CPU/Vectorize/Clusters.h"

#include "Backend/CPU/Analysis/LinearAddress.h"
#include "Backend/CPU/Base/Transpose.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicsX86.h"

using namespace llvm;

namespace oclc {

static constexpr unsigned LineSize = 64;

/// Returns false if \p V depends on data, or spreads lanes by a factor.
static bool findPattern(const Value &V, const ShapeAnalysis &Shapes,
                        unsigned Depth, bool &Found) {
  if (!Shapes(&V).isVarying())
    return true;
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || !isPure(*I) || Depth == 0)
    return false;
  if (I->isBinaryOp() && !isa<Constant>(I->getOperand(1))) {
    if (I->getOpcode() == Instruction::Mul && Shapes.hoped(I).isVarying())
      return false;
    Found |= I->isIntDivRem() || I->isBitwiseLogicOp() || I->isShift();
  }
  Found |= Shapes.hoped(I).isVarying();
  return all_of(I->operands(), [&](const Value *Operand) {
    return findPattern(*Operand, Shapes, Depth - 1, Found);
  });
}

bool mayCluster(const Value &Pointer, const ShapeAnalysis &Shapes) {
  bool Found = false;
  return all_of(LinearAddress(Pointer).Terms,
                [&](const auto &Term) {
                  // Lanes that are further apart than this fill more than two
                  // lines.
                  bool IsNear = std::abs(int64_t(Term.second)) <= 32 ||
                                !Shapes(Term.first).isVarying() ||
                                Shapes.hoped(Term.first).isUniform();
                  return IsNear &&
                         findPattern(*Term.first, Shapes, /*Depth=*/8, Found);
                }) &&
         Found;
}

namespace {
class Cluster {
public:
  Cluster(Lanes &L, Value *Base, Value *Indices, unsigned Size);

  Value *holds(bool IsStore);
  Value *load(unsigned Start);
  void store(unsigned Start, Value *Cells);
  unsigned lanes() const { return Count; }

private:
  Value *part(Value *Wide, unsigned Start) {
    return B.CreateShuffleVector(Wide, createSequentialMask(Start, Count, 0));
  }
  /// In each lane, what lane \p Pick of its register has.
  Value *spread(Value *Wide, function_ref<unsigned(unsigned)> Pick);
  Value *lineOf(unsigned Lane) {
    return B.CreateGEP(Line->getElementType(), Origin,
                       B.CreateExtractElement(Lines, Lane));
  }

  Lanes &L;
  IRBuilderBase &B;
  unsigned Count;
  FixedVectorType *Line;
  Value *IsAligned;
  /// The start of a line, from which the indices below count.
  Value *Origin;
  Value *Indices;
  Value *HasNotWrapped;
  Value *Lines;
  Value *InFirst;
  /// The place of each lane within its two lines.
  Value *Places;
};
} // namespace

Cluster::Cluster(Lanes &L, Value *Base, Value *Given, unsigned Size)
    : L(L), B(L.B), Count(LineSize / Size),
      Line(FixedVectorType::get(B.getIntNTy(Size * 8), Count)) {
  Value *Excess =
      B.CreateAnd(B.CreatePtrToInt(Base, B.getInt32Ty()), LineSize - 1);
  IsAligned = B.CreateIsNull(B.CreateAnd(Excess, Size - 1));
  // Alias analysis must not see that a line is larger than the variable.
  Origin = B.CreateFreeze(B.CreatePtrAdd(Base, B.CreateNeg(Excess)));
  Indices = B.CreateFreeze(
      B.CreateAdd(Given, L.splat(B.CreateLShr(Excess, Log2_32(Size)))));
  HasNotWrapped = B.CreateICmpSGE(Indices, B.CreateFreeze(Given));
  Lines = B.CreateAnd(Indices, ~(Count - 1));
  InFirst = B.CreateICmpEQ(Lines, spread(Lines, [](unsigned) { return 0; }));
  Value *Within = B.CreateAnd(Indices, Count - 1);
  Places = B.CreateSelect(InFirst, Within, B.CreateOr(Within, Count));
}

Value *Cluster::spread(Value *Wide, function_ref<unsigned(unsigned)> Pick) {
  SmallVector<int> Order;
  for (unsigned Lane = 0; Lane < L.Width; ++Lane)
    Order.push_back(alignDown(Lane, Count) + Pick(Lane % Count));
  return B.CreateShuffleVector(Wide, Order);
}

Value *Cluster::holds(bool IsStore) {
  Value *InLast =
      B.CreateICmpEQ(Lines, spread(Lines, [&](unsigned) { return Count - 1; }));
  Value *Fits =
      B.CreateAnd({L.Mask, HasNotWrapped, B.CreateOr(InFirst, InLast)});
  if (IsStore) {
    // The first lane of a register is compared with itself.
    Value *Before =
        spread(Indices, [](unsigned Lane) { return Lane - (Lane > 0); });
    Value *Step = B.CreateZExt(
        B.CreateIsNotNull(B.CreateAnd(L.steps(B.getInt32Ty(), 1), Count - 1)),
        Indices->getType());
    Fits =
        B.CreateAnd(Fits, B.CreateICmpSGE(B.CreateSub(Indices, Step), Before));
  }
  return B.CreateAnd(IsAligned, L.all(Fits));
}

Value *Cluster::load(unsigned Start) {
  Value *First = B.CreateAlignedLoad(Line, lineOf(Start), Align(LineSize));
  Value *Last =
      B.CreateAlignedLoad(Line, lineOf(Start + Count - 1), Align(LineSize));
  return B.CreateIntrinsic(
      Count == 16 ? Intrinsic::x86_avx512_vpermi2var_d_512
                  : Intrinsic::x86_avx512_vpermi2var_q_512,
      {First, B.CreateZExt(part(Places, Start), Line), Last});
}

void Cluster::store(unsigned Start, Value *Cells) {
  Value *Own = part(Places, Start);
  Value *Taken =
      B.CreateOrReduce(B.CreateShl(ConstantInt::get(Own->getType(), 1), Own));
  Value *Zeros = Constant::getNullValue(Line);
  Cells = B.CreateBitCast(part(Cells, Start), Line);
  for (unsigned Lane : {Start, Start + Count - 1}) {
    if (Lane != Start) {
      Cells =
          B.CreateIntrinsic(Intrinsic::x86_avx512_mask_compress, Line,
                            {Cells, Zeros, B.CreateNot(part(InFirst, Start))});
      Taken = B.CreateLShr(Taken, Count);
    }
    Value *Mask = B.CreateBitCast(B.CreateTrunc(Taken, B.getIntNTy(Count)),
                                  Line->getWithNewBitWidth(1));
    B.CreateMaskedStore(B.CreateIntrinsic(Intrinsic::x86_avx512_mask_expand,
                                          Line, {Cells, Zeros, Mask}),
                        lineOf(Lane), Align(LineSize), Mask);
  }
}

Value *emitClustered(Lanes &L, const Instruction &Access,
                     const Addresses &Where, Type *Cell, Value *Stored,
                     function_ref<Value *()> Otherwise) {
  unsigned Size = Cell->getScalarSizeInBits() / 8;
  auto [Base, Indices] = Where.asElements(Size);
  if (!L.Target.PermutesLines || Cell->isVectorTy() || Size < 4 || !Base ||
      L.Width * Size < LineSize || !L.Owner.take(Shortcut::Clusters))
    return Otherwise();
  L.Owner.note(Access, Cost::Clustered);
  Cluster Found(L, Base, Indices, Size);
  auto Emit = [&]() -> Value * {
    SmallVector<Value *> Parts;
    for (unsigned Start = 0; Start < L.Width; Start += Found.lanes())
      if (Stored)
        Found.store(Start, Stored);
      else
        Parts.push_back(Found.load(Start));
    return Stored ? nullptr
                  : L.B.CreateBitCast(concatenate(L.B, Parts), L.wide(Cell));
  };
  return L.ifLikely(Found.holds(Stored), Emit, Otherwise);
}

} // namespace oclc
