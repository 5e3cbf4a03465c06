// Without a margin, a window reaches from its first lane's cell to its last's,
// in either order. Both are in the object, and so is all between them.

#include "Backend/CPU/Vectorize/Windows.h"

#include "Backend/CPU/Analysis/LinearAddress.h"
#include "Backend/CPU/Base/Transpose.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

/// Whether \p I is unlikely to spread the lanes of its operands.
static bool keepsLanesClose(const Instruction &I, const ShapeAnalysis &Shapes) {
  if (!isPure(I) || I.getType()->isVectorTy())
    return false;
  if (I.getType()->isFloatingPointTy() ||
      isa<CmpInst, SelectInst, FreezeInst, MinMaxIntrinsic>(I) ||
      I.getType()->isIntegerTy(1))
    return true;
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    return true;
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::LShr:
  case Instruction::AShr:
    return Shapes(I.getOperand(1)).isUniform();
  default:
    return I.isCast() && !isa<BitCastInst>(I);
  }
}

bool movesSlowly(const Value &Pointer, uint64_t Size,
                 const ShapeAnalysis &Shapes) {
  constexpr size_t MaxSources = 40;
  LinearAddress Address(Pointer);
  SmallSetVector<const Value *, 8> Sources;
  for (auto [Term, Scale] : Address.Terms)
    if (!Shapes.hoped(Term).isUniform() &&
        (Scale != Size || !Sources.insert(Term)))
      return false;
  for (size_t Next = 0; Next < Sources.size(); ++Next) {
    if (Shape How = Shapes.hoped(Sources[Next]); !How.isVarying()) {
      if (std::abs(How.stride()) > 1)
        return false;
      continue;
    }
    const auto *I = dyn_cast<Instruction>(Sources[Next]);
    if (!I || !keepsLanesClose(*I, Shapes) || Sources.size() > MaxSources)
      return false;
    for (const Value *Operand : I->operands())
      if (!Shapes(Operand).isUniform())
        Sources.insert(Operand);
  }
  return Shapes(Address.Base).isUniform();
}

bool canLoadWindows(Lanes &L, const Addresses &Where, Type *Cell) {
  return L.Target.HasGather && L.Width >= L.Target.lanes() &&
         Cell->getPrimitiveSizeInBits() == 32 && !Cell->isVectorTy() &&
         Where.asElements(4).first;
}

Value *loadWindows(Lanes &L, Addresses Where, Type *Cell, bool Margin,
                   function_ref<Value *()> Otherwise) {
  IRBuilderBase &B = L.B;
  unsigned Count = L.Target.lanes();
  if (Margin)
    Where.redirectInactive();
  auto [Base, Given] = Where.asElements(4);
  Value *Indices = B.CreateFreeze(Given);
  auto OfLane = [&](unsigned Pick) {
    SmallVector<int> Order;
    for (unsigned Lane = 0; Lane < L.Width; ++Lane)
      Order.push_back(alignDown(Lane, Count) + Pick);
    return B.CreateShuffleVector(Indices, Order);
  };
  Value *Lowest = OfLane(0);
  Value *Reach = ConstantInt::get(Indices->getType(), Count - 1);
  if (!Margin) {
    Value *First = Lowest, *Last = OfLane(Count - 1);
    Lowest = B.CreateBinaryIntrinsic(Intrinsic::smin, First, Last);
    Value *Highest = B.CreateBinaryIntrinsic(Intrinsic::smax, First, Last);
    Reach = B.CreateBinaryIntrinsic(Intrinsic::umin,
                                    B.CreateSub(Highest, Lowest), Reach);
  }
  Value *Offsets = B.CreateSub(Indices, Lowest);
  Value *Inside = B.CreateICmpULE(Offsets, Reach);
  auto Emit = [&] {
    auto *Window = FixedVectorType::get(Cell, Count);
    SmallVector<Value *> Parts;
    for (unsigned Start = 0; Start < L.Width; Start += Count) {
      auto Part = [&](Value *Wide) {
        return B.CreateShuffleVector(Wide,
                                     createSequentialMask(Start, Count, 0));
      };
      Value *At =
          B.CreateGEP(Cell, Base, B.CreateExtractElement(Lowest, Start));
      Value *Own = Part(Reach);
      Value *Cells =
          Margin
              ? cast<Value>(B.CreateAlignedLoad(Window, At, Align(1)))
              : B.CreateMaskedLoad(
                    Window, At, Align(1),
                    B.CreateICmpSLE(B.CreateStepVector(Own->getType()), Own));
      Parts.push_back(permute(B, Cells, Part(Offsets)));
    }
    return concatenate(B, Parts);
  };
  return L.ifLikely(L.all(Margin ? Inside : B.CreateAnd(Inside, L.Mask)), Emit,
                    Otherwise);
}

} // namespace oclc
