#include "Backend/CPU/Vectorize/Lanes.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Transpose.h"
#include "Backend/CPU/Vectorize/Widen.h"
#include "Program/Assert.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace oclc {

Type *wideType(Type *T, unsigned Width) {
  if (!T->isAggregateType())
    return FixedVectorType::get(T->getScalarType(), elementCount(T) * Width);
  SmallVector<Type *> Fields = fieldTypes(T);
  for (Type *&Field : Fields)
    Field = wideType(Field, Width);
  return StructType::get(T->getContext(), Fields);
}

Value *allOf(IRBuilderBase &B, ArrayRef<Value *> Guards) {
  if (Guards.empty())
    return B.getTrue();
  // A guard may be poison if one before it fails.
  Value *All = Guards.front();
  for (Value *Guard : Guards.drop_front())
    All = B.CreateLogicalAnd(All, Guard);
  return All;
}

Lanes::Lanes(Vectorizer &Owner, IRBuilderBase &B, const ShapeAnalysis &Shapes)
    : Owner(Owner), B(B), Shapes(Shapes), Target(Owner.target()),
      Width(Shapes.width()) {
  OCLC_ASSERT(isPowerOf2_32(Width) && Width <= MaxLanes, "a mask fits 64 bits");
}

Lanes::Scope::~Scope() {
  while (L.Derived.size() > Mark)
    L.OnDemand.erase(L.Derived.pop_back_val());
}

Value *Lanes::remember(Key What, Value *Result) {
  OnDemand[What] = Result;
  Derived.push_back(What);
  return Result;
}

Value *Lanes::first(Value *V) {
  OCLC_ASSERT(!Shapes(V).isVarying(), "a varying value has no first lane");
  return isa<Instruction, Argument>(V) ? Values.lookup(V) : V;
}

Value *Lanes::vector(Value *V) {
  if (Value *Known = OnDemand.lookup({V, AllElements}))
    return Known;
  Shape How = Shapes(V);
  if (!How.isVarying())
    return remember({V, AllElements}, spread(first(V), How.stride()));
  if (Value *Defined = Values.lookup(V))
    return Defined;
  return remember({V, AllElements},
                  widenArithmetic(*this, *cast<Instruction>(V)));
}

SmallVector<Value *> Lanes::operands(Instruction &I) {
  return map_to_vector(I.operand_values(), [&](Value *V) {
    return Shapes(V).isUniform() ? first(V) : vector(V);
  });
}

Value *Lanes::element(Value *V, unsigned Index) {
  while (auto *Insert = dyn_cast<InsertElementInst>(V)) {
    const auto *At = dyn_cast<ConstantInt>(Insert->getOperand(2));
    if (!At)
      break;
    if (At->equalsInt(Index))
      return vector(Insert->getOperand(1));
    V = Insert->getOperand(0);
  }
  if (!Shapes(V).isVarying())
    return splat(B.CreateExtractElement(first(V), Index));
  if (!OnDemand.contains({V, Index}))
    for (auto [Each, Element] :
         enumerate(deinterleave(B, vector(V), elementCount(V->getType()))))
      remember({V, Each}, Element);
  return OnDemand.lookup({V, Index});
}

std::pair<Value *, Value *> Lanes::hopedFirst(Value *V) {
  SmallVector<Value *> Guards;
  SmallDenseMap<Value *, Value *, 16> Emitted;
  auto Hoped = [&](const Value *Of) { return Shapes.hoped(Of); };
  std::function<Value *(Value *)> FirstLaneOf = [&](Value *Of) {
    if (!Shapes(Of).isVarying())
      return first(Of);
    if (Value *Known = Emitted.lookup(Of))
      return Known;
    Value *Result = emitFirstLane(B, *cast<Instruction>(Of), Hoped, Width,
                                  FirstLaneOf, Guards);
    return Emitted[Of] = Result;
  };
  Value *First = FirstLaneOf(V);
  return {First, allOf(B, Guards)};
}

Value *Lanes::splat(Value *Scalar) {
  Type *T = Scalar->getType();
  if (isa<PoisonValue>(Scalar))
    return PoisonValue::get(wide(T));
  if (T->isAggregateType()) {
    Value *Result = PoisonValue::get(wide(T));
    for (unsigned Field = 0; Field < fieldTypes(T).size(); ++Field)
      Result = B.CreateInsertValue(
          Result, splat(B.CreateExtractValue(Scalar, Field)), Field);
    return Result;
  }
  if (!T->isVectorTy())
    return B.CreateVectorSplat(Width, Scalar);
  SmallVector<int> Order;
  for (unsigned Index = 0; Index < Width * elementCount(T); ++Index)
    Order.push_back(Index % elementCount(T));
  return B.CreateShuffleVector(Scalar, Order);
}

Constant *Lanes::steps(Type *T, int64_t Stride) const {
  SmallVector<Constant *> Steps;
  for (uint64_t Lane = 0; Lane < Width; ++Lane)
    Steps.push_back(ConstantInt::get(T, Lane * Stride, /*IsSigned=*/false,
                                     /*ImplicitTrunc=*/true));
  return ConstantVector::get(Steps);
}

Value *Lanes::spread(Value *First, int64_t Stride) {
  if (Stride == 0)
    return splat(First);
  if (First->getType()->isPointerTy())
    return B.CreatePtrAdd(First, steps(B.getInt64Ty(), Stride));
  return B.CreateAdd(splat(First), steps(First->getType(), Stride));
}

Value *Lanes::repeat(Value *Take, unsigned Count) {
  if (Count == 1)
    return Take;
  return B.CreateShuffleVector(Take, createReplicatedMask(Count, Width));
}

static bool isAllTrue(const Value *Mask) {
  const auto *Known = dyn_cast<Constant>(Mask);
  return Known && Known->isAllOnesValue();
}

Value *Lanes::blend(Value *Take, Value *New, Value *Old) {
  Type *T = New->getType();
  if (isAllTrue(Take))
    return New;
  if (!T->isAggregateType())
    return B.CreateSelect(repeat(Take, elementCount(T) / Width), New, Old);
  Value *Result = PoisonValue::get(T);
  for (unsigned Field = 0; Field < T->getStructNumElements(); ++Field) {
    Value *NewField = B.CreateExtractValue(New, Field);
    Value *OldField = B.CreateExtractValue(Old, Field);
    Result =
        B.CreateInsertValue(Result, blend(Take, NewField, OldField), Field);
  }
  return Result;
}

bool Lanes::allActive() const { return isAllTrue(Mask); }

Value *Lanes::bits(Value *Of) {
  Type *T = B.getIntNTy(Width);
  return isAllTrue(Of) ? Constant::getAllOnesValue(T) : B.CreateBitCast(Of, T);
}

Value *Lanes::all(Value *Of) {
  return B.CreateICmpEQ(bits(Of),
                        Constant::getAllOnesValue(B.getIntNTy(Width)));
}

Value *Lanes::firstActive() {
  if (allActive())
    return B.getInt64(0);
  return B.CreateBinaryIntrinsic(
      Intrinsic::cttz, B.CreateZExt(bits(Mask), B.getInt64Ty()), B.getTrue());
}

Value *Lanes::lastActive() {
  if (allActive())
    return B.getInt64(Width - 1);
  Value *Above = B.CreateBinaryIntrinsic(
      Intrinsic::ctlz, B.CreateZExt(bits(Mask), B.getInt64Ty()), B.getTrue());
  return B.CreateXor(Above, 63);
}

Value *foldHalves(IRBuilderBase &B, Value *Terms,
                  function_ref<Value *(Value *, Value *)> Combine) {
  for (unsigned Half = elementCount(Terms->getType()) / 2; Half; Half /= 2) {
    Value *Low = B.CreateShuffleVector(Terms, createSequentialMask(0, Half, 0));
    Value *High =
        B.CreateShuffleVector(Terms, createSequentialMask(Half, Half, 0));
    Terms = Combine(Low, High);
  }
  return B.CreateExtractElement(Terms, uint64_t(0));
}

BasicBlock *Lanes::newBlock(const Twine &Name) {
  return BasicBlock::Create(B.getContext(), Name,
                            B.GetInsertBlock()->getParent());
}

AllocaInst *Lanes::newVariable(Type *T) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(T);
}

Value *Lanes::ifLikely(Value *Condition, function_ref<Value *()> Then,
                       function_ref<Value *()> Else) {
  if (const auto *Known = dyn_cast<ConstantInt>(Condition))
    return Known->isOne() ? Then() : Else();
  BasicBlock *Blocks[] = {newBlock("likely"), newBlock("unlikely")};
  BasicBlock *Join = newBlock("either");
  B.CreateCondBr(Condition, Blocks[0], Blocks[1],
                 MDBuilder(B.getContext()).createBranchWeights(15, 1));
  Value *Results[2] = {};
  for (unsigned Side : {0, 1}) {
    Scope Within(*this);
    B.SetInsertPoint(Blocks[Side]);
    Results[Side] = Side == 0 ? Then() : Else();
    Blocks[Side] = B.GetInsertBlock();
    B.CreateBr(Join);
  }
  B.SetInsertPoint(Join);
  if (!Results[0])
    return nullptr;
  PHINode *Result = B.CreatePHI(Results[0]->getType(), 2);
  for (unsigned Side : {0, 1})
    Result->addIncoming(Results[Side], Blocks[Side]);
  return Result;
}

} // namespace oclc
