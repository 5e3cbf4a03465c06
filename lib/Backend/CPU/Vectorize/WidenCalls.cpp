// Calls of primitives, of the functions that stay out of line, and of
// printf.

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/LaneIntrinsics.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Transpose.h"
#include "Backend/CPU/Vectorize/LaneLoop.h"
#include "Backend/CPU/Vectorize/Widen.h"

#include "Backend/Native/Inline.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace oclc {

/// A chunk is a sub-group in kernels that use them.
static Value *widenShuffle(Lanes &L, CallInst &Call) {
  IRBuilderBase &B = L.B;
  Value *Source = Call.getArgOperand(0);
  Value *From = Call.getArgOperand(1);
  if (L.Shapes(Source).isUniform())
    return L.first(Source);
  Value *Values = B.CreateFreeze(L.vector(Source));
  if (L.Shapes(From).isUniform())
    return B.CreateExtractElement(Values,
                                  B.CreateAnd(L.first(From), L.Width - 1));
  return permute(B, Values, L.vector(From));
}

/// The operations are numbered as in Builtins/Primitives.h.
static Value *widenReduction(Lanes &L, CallInst &Call) {
  constexpr std::array OnIntegers = {RecurKind::Add, RecurKind::SMin,
                                     RecurKind::SMax, RecurKind::UMin,
                                     RecurKind::UMax};
  constexpr std::array OnFloats = {RecurKind::FAdd, RecurKind::FMin,
                                   RecurKind::FMax};
  uint64_t Number = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  RecurKind Kind =
      Call.getType()->isIntegerTy() ? OnIntegers[Number] : OnFloats[Number];
  Value *Terms = L.blend(L.Mask, L.vector(Call.getArgOperand(0)),
                         L.vector(Call.getArgOperand(1)));
  if (Kind == RecurKind::FAdd)
    return foldHalves(L.B, Terms, [&](Value *Low, Value *High) {
      return L.B.CreateFAdd(Low, High);
    });
  IRBuilderBase::FastMathFlagGuard Restore(L.B);
  L.B.getFastMathFlags().setNoNaNs();
  return createSimpleReduction(L.B, Terms, Kind);
}

/// A function of the library is vectorised one register wide, and called for
/// each part of the chunk that has an active lane.
static Value *callVariant(Lanes &L, CallInst &Call, Function &Callee) {
  IRBuilderBase &B = L.B;
  bool IsOwn = isFromProgram(Callee);
  unsigned Width = IsOwn ? L.Width : std::min(L.Width, L.Target.lanes());
  SmallVector<Shape> Shapes;
  for (Value *Argument : Call.args()) {
    // Each further kind of stride would be another variant to compile.
    Shape How = L.Shapes(Argument);
    bool IsUseful = How.isUniform() || How == Shape::strided(1) ||
                    (IsOwn && Argument->getType()->isPointerTy());
    Shapes.push_back(IsUseful ? How : Shape::varying());
  }
  Function &Variant = L.Owner.variant(Callee, Width, Shapes);

  SmallVector<Value *> Results;
  for (unsigned Start = 0; Start < L.Width; Start += Width) {
    auto Part = [&](Value *Wide) {
      unsigned Count = elementCount(Wide->getType()) / L.Width;
      return Width == L.Width
                 ? Wide
                 : B.CreateShuffleVector(
                       Wide,
                       createSequentialMask(Start * Count, Width * Count, 0));
    };
    SmallVector<Value *> Arguments;
    for (auto [Argument, How] : zip(Call.args(), Shapes)) {
      if (How.isVarying())
        Arguments.push_back(Part(L.vector(Argument)));
      else if (How.isUniform() || Start == 0)
        Arguments.push_back(L.first(Argument));
      else
        Arguments.push_back(B.CreateExtractElement(L.vector(Argument), Start));
    }
    Value *Mask = Part(L.Mask);
    Arguments.push_back(
        B.CreateSExt(Mask, Variant.getFunctionType()->params().back()));
    Type *T = Variant.getReturnType();
    auto Run = [&]() -> Value * {
      CallInst *Result = B.CreateCall(&Variant, Arguments);
      Result->setCallingConv(Variant.getCallingConv());
      return T->isVoidTy() ? nullptr : Result;
    };
    auto Skip = [&]() -> Value * {
      return T->isVoidTy() ? nullptr : PoisonValue::get(T);
    };
    Results.push_back(Width == L.Width || L.allActive()
                          ? Run()
                          : L.ifLikely(B.CreateOrReduce(Mask), Run, Skip));
  }
  return Results.size() == 1 || !Results.front() ? Results.front()
                                                 : concatenate(B, Results);
}

Value *widenCall(Lanes &L, CallInst &Call) {
  IRBuilderBase &B = L.B;
  if (std::optional<Primitive> Which = primitiveOf(Call)) {
    if (Which == Primitive::Shuffle)
      return widenShuffle(L, Call);
    if (Which == Primitive::LaneReduce)
      return widenReduction(L, Call);
    if (Which != Primitive::Ballot)
      return emitOnce(L, Call);
    Value *Votes = B.CreateLogicalAnd(L.Mask, L.vector(Call.getArgOperand(0)));
    return B.CreateZExt(L.bits(Votes), Call.getType());
  }
  if (!Call.getType()->isVoidTy() && L.Shapes(&Call).isUniform())
    return emitOnce(L, Call);
  if (isLaneIntrinsic(Call))
    return emitLaneIntrinsic(B, Call, L.Width,
                             [&](Value *V) { return L.vector(V); });
  // Only a short rare path is worth the time to compile it wide.
  constexpr unsigned MaxRareSize = 48;
  Function *Callee = definedCallee(Call);
  if (Callee &&
      (isFromProgram(*Callee) || !Callee->hasFnAttribute(Attribute::Cold) ||
       Callee->getInstructionCount() <= MaxRareSize))
    return callVariant(L, Call, *Callee);
  return emitPerLane(L, Call);
}

} // namespace oclc
