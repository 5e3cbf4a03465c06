// An integer of an odd width becomes 64-bit limbs, least significant first,
// with the bits above its width cleared:
//
//   %s = add i128 %a, %b   =>   %s0 = add i64 %a0, %b0
//                               %s1 = %a1 + %b1 + (%s0 < %a0)
//
// Most such values come from a literal like `1ULL` and are soon truncated, so
// the upper limbs die.

#include "Backend/SPIRV/Passes/LegalTypes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace oclc::spirv {
namespace {

using Limbs = SmallVector<Value *, 2>;

bool isOdd(const Value *V) {
  Type *T = V->getType();
  return T->isFP128Ty() || (T->isIntegerTy() && !isLegal(T));
}

unsigned widthOf(const Value *V) { return V->getType()->getScalarSizeInBits(); }
unsigned limbCount(const Value *V) { return divideCeil(widthOf(V), 64); }

class Splitter {
public:
  explicit Splitter(Function &F)
      : F(F), B(F.getContext(), InstSimplifyFolder(F.getDataLayout())) {}

  void run();

private:
  Limbs limbsOf(Value *V);
  Limbs extend(Value *V, size_t Count, bool IsSigned);
  void define(Instruction &I, Limbs Result);

  Limbs add(const Limbs &X, const Limbs &Y, Value *Carry);
  Limbs multiply(const Limbs &X, const Limbs &Y);
  Limbs shift(Instruction &I);
  Limbs shiftBy(const Limbs &X, uint64_t Count, unsigned Opcode);
  Value *compare(ICmpInst &Comparison);
  Limbs access(Instruction &I);
  Limbs compute(Instruction &I);
  void narrowOperands(Instruction &I);

  Function &F;
  IRBuilder<InstSimplifyFolder> B;
  Type *const Limb = B.getInt64Ty();
  Value *const Zero = B.getInt64(0);
  DenseMap<Value *, SmallVector<TrackingVH<Value>, 2>> Split;
};

} // namespace

Limbs Splitter::limbsOf(Value *V) {
  if (!isOdd(V))
    return {B.CreateZExt(V, Limb)};
  if (auto Known = Split.find(V); Known != Split.end())
    return Limbs(Known->second.begin(), Known->second.end());
  // Constants fold. Anything else keeps its odd type, and is reported later.
  if (isa<UndefValue>(V))
    V = Constant::getNullValue(V->getType());
  V = B.CreateBitCast(V, B.getIntNTy(widthOf(V)));
  Limbs Result;
  for (uint64_t N = 0; N < limbCount(V); ++N)
    Result.push_back(B.CreateZExtOrTrunc(B.CreateLShr(V, 64 * N), Limb));
  return Result;
}

Limbs Splitter::extend(Value *V, size_t Count, bool IsSigned) {
  Limbs Result = limbsOf(V);
  if (uint64_t Spare = -widthOf(V) % 64; IsSigned)
    Result.back() = B.CreateAShr(B.CreateShl(Result.back(), Spare), Spare);
  Result.resize(Count, IsSigned ? B.CreateAShr(Result.back(), 63) : Zero);
  return Result;
}

void Splitter::define(Instruction &I, Limbs Result) {
  if (!isOdd(&I))
    return I.replaceAllUsesWith(B.CreateTrunc(Result[0], I.getType()));
  Result.back() = B.CreateAnd(Result.back(), UINT64_MAX >> -widthOf(&I) % 64);
  Split[&I].assign(Result.begin(), Result.end());
}

Limbs Splitter::add(const Limbs &X, const Limbs &Y, Value *Carry) {
  Limbs Sum;
  for (auto [Left, Right] : zip_equal(X, Y)) {
    Value *Partial = B.CreateAdd(Left, Right);
    Sum.push_back(B.CreateAdd(Partial, Carry));
    Carry = B.CreateZExt(B.CreateOr(B.CreateICmpULT(Partial, Left),
                                    B.CreateICmpULT(Sum.back(), Partial)),
                         Limb);
  }
  return Sum;
}

/// Long multiplication on 32-bit digits, whose products fit a limb.
Limbs Splitter::multiply(const Limbs &X, const Limbs &Y) {
  auto Digit = [&](const Limbs &Number, size_t N) {
    return N % 2 ? B.CreateLShr(Number[N / 2], 32)
                 : B.CreateAnd(Number[N / 2], UINT32_MAX);
  };
  Limbs Product(X.size(), Zero);
  for (size_t I = 0; I < 2 * X.size(); ++I)
    for (size_t J = 0; I + J < 2 * X.size(); ++J) {
      Limbs Term(X.size(), Zero);
      Term[0] = B.CreateMul(Digit(X, I), Digit(Y, J));
      Product =
          add(Product, shiftBy(Term, 32 * (I + J), Instruction::Shl), Zero);
    }
  Product[0] = B.CreateMul(X[0], Y[0]);
  return Product;
}

Limbs Splitter::shiftBy(const Limbs &X, uint64_t Count, unsigned Opcode) {
  Value *Above =
      Opcode == Instruction::AShr ? B.CreateAShr(X.back(), 63) : Zero;
  auto At = [&](int64_t N) {
    return N < 0 ? Zero : N < std::ssize(X) ? X[N] : Above;
  };
  int64_t Distance = Opcode == Instruction::Shl ? -int64_t(Count) : Count;
  int64_t Whole = Distance >> 6;
  uint64_t Bits = Distance & 63;
  Limbs Result;
  for (int64_t N = Whole; N < Whole + std::ssize(X); ++N)
    Result.push_back(Bits ? B.CreateOr(B.CreateLShr(At(N), Bits),
                                       B.CreateShl(At(N + 1), 64 - Bits))
                          : At(N));
  return Result;
}

Limbs Splitter::shift(Instruction &I) {
  unsigned Opcode = I.getOpcode();
  Limbs Result =
      extend(I.getOperand(0), limbCount(&I), Opcode == Instruction::AShr);
  Value *Count = limbsOf(I.getOperand(1))[0];
  if (auto *Known = dyn_cast<ConstantInt>(Count))
    return shiftBy(Result, Known->getLimitedValue(widthOf(&I)), Opcode);
  for (uint64_t Step = 1; Step < widthOf(&I); Step *= 2) {
    Value *IsSet = B.CreateIsNotNull(B.CreateAnd(Count, Step));
    Limbs Shifted = shiftBy(Result, Step, Opcode);
    for (auto [Old, New] : zip_equal(Result, Shifted))
      Old = B.CreateSelect(IsSet, New, Old);
  }
  return Result;
}

/// The highest limb that differs decides. Only the top one has a sign.
Value *Splitter::compare(ICmpInst &Comparison) {
  size_t Count = limbCount(Comparison.getOperand(0));
  Limbs X = extend(Comparison.getOperand(0), Count, Comparison.isSigned());
  Limbs Y = extend(Comparison.getOperand(1), Count, Comparison.isSigned());
  Value *Result = nullptr;
  for (size_t N = 0; N < Count; ++N) {
    Value *Here =
        B.CreateICmp(N + 1 == Count ? Comparison.getPredicate()
                                    : Comparison.getUnsignedPredicate(),
                     X[N], Y[N]);
    Result =
        N ? B.CreateSelect(B.CreateICmpEQ(X[N], Y[N]), Result, Here) : Here;
  }
  return Result;
}

/// Loads or stores the largest pieces that fit. Returns the value's limbs.
Limbs Splitter::access(Instruction &I) {
  bool IsStore = isa<StoreInst>(I);
  Limbs Result =
      IsStore ? limbsOf(I.getOperand(0)) : Limbs(limbCount(&I), Zero);
  uint64_t Size = F.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
  for (uint64_t Offset = 0, Bytes; Offset < Size; Offset += Bytes) {
    Bytes = std::min<uint64_t>(8, llvm::bit_floor(Size - Offset));
    Type *Piece = B.getIntNTy(8 * Bytes);
    Value *Address = B.CreateConstInBoundsGEP1_32(
        B.getInt8Ty(), getLoadStorePointerOperand(&I), Offset);
    Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Offset);
    Value *&Part = Result[Offset / 8];
    uint64_t Position = Offset % 8 * 8;
    if (IsStore) {
      B.CreateAlignedStore(B.CreateTrunc(B.CreateLShr(Part, Position), Piece),
                           Address, Alignment, I.isVolatile());
    } else {
      Value *Loaded =
          B.CreateAlignedLoad(Piece, Address, Alignment, I.isVolatile());
      Part =
          B.CreateOr(Part, B.CreateShl(B.CreateZExt(Loaded, Limb), Position));
    }
  }
  return Result;
}

/// The limbs of \p I's result, or none if it is not an integer operation.
Limbs Splitter::compute(Instruction &I) {
  auto Input = [&](unsigned N) { return limbsOf(I.getOperand(N)); };
  Limbs Result;
  switch (I.getOpcode()) {
  case Instruction::BitCast:
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::Freeze:
    return extend(I.getOperand(0), limbCount(&I), isa<SExtInst>(I));
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
  case Instruction::Select: {
    unsigned First = isa<SelectInst>(I);
    Limbs X = Input(First), Y = Input(First + 1);
    for (auto [Left, Right] : zip_equal(X, Y))
      Result.push_back(First
                           ? B.CreateSelect(I.getOperand(0), Left, Right)
                           : B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(),
                                           Left, Right));
    return Result;
  }
  case Instruction::Add:
  case Instruction::Mul:
    Result = Input(0);
    return I.getOpcode() == Instruction::Add ? add(Result, Input(1), Zero)
                                             : multiply(Result, Input(1));
  case Instruction::Sub:
    for (Value *Part : Input(1))
      Result.push_back(B.CreateNot(Part));
    return add(Input(0), Result, B.getInt64(1));
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return shift(I);
  case Instruction::ICmp:
    return {compare(cast<ICmpInst>(I))};
  case Instruction::Load:
  case Instruction::Store:
    return I.isAtomic() ? Limbs() : access(I);
  default:
    return {};
  }
}

/// An index fits 64 bits, and a switch can go by the number of its case.
void Splitter::narrowOperands(Instruction &I) {
  if (isa<GetElementPtrInst, ExtractElementInst, InsertElementInst>(I) &&
      !isOdd(&I))
    for (Use &Index : I.operands())
      if (isOdd(Index))
        Index = extend(Index, 1, /*IsSigned=*/true)[0];
  auto *Switch = dyn_cast<SwitchInst>(&I);
  if (!Switch)
    return;
  Limbs Condition = limbsOf(Switch->getCondition());
  Value *Number = B.getInt32(Switch->getNumCases());
  for (SwitchInst::CaseHandle Case : Switch->cases()) {
    Value *Matches = B.getTrue();
    Limbs Label = limbsOf(Case.getCaseValue());
    for (auto [Left, Right] : zip_equal(Condition, Label))
      Matches = B.CreateAnd(Matches, B.CreateICmpEQ(Left, Right));
    Case.setValue(B.getInt32(Case.getCaseIndex()));
    Number = B.CreateSelect(Matches, Case.getCaseValue(), Number);
  }
  Switch->setCondition(Number);
}

void Splitter::run() {
  SmallVector<Instruction *> Replaced;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    for (Instruction &I : *Block) {
      if (!isOdd(&I) && none_of(I.operands(), isOdd))
        continue;
      B.SetInsertPoint(&I);
      if (isa<PHINode>(I)) {
        // The folder would look through a phi that has no operands yet.
        for (unsigned N = 0; N < limbCount(&I); ++N) {
          PHINode *Part = B.CreatePHI(Limb, I.getNumOperands());
          for (BasicBlock *From : cast<PHINode>(I).blocks())
            Part->addIncoming(
                new FreezeInst(UndefValue::get(Limb), "",
                               From->getTerminator()->getIterator()),
                From);
          Split[&I].push_back(Part);
        }
      } else if (Limbs Result = compute(I); Result.empty()) {
        narrowOperands(I);
        continue;
      } else if (!isa<StoreInst>(I)) {
        define(I, Result);
      }
      Replaced.push_back(&I);
    }

  for (Instruction *I : Replaced)
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (auto [N, From] : enumerate(Phi->blocks())) {
        B.SetInsertPoint(From->getTerminator());
        Limbs Incoming = limbsOf(Phi->getIncomingValue(N));
        for (auto [Part, Input] : zip_equal(Split[Phi], Incoming))
          cast<PHINode>(*Part).setIncomingValue(N, Input);
      }
  Split.clear();
  for (Instruction *I : Replaced) {
    // A user that is left has the odd type still, and is reported.
    I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
  SmallVector<WeakTrackingVH> Candidates(make_pointer_range(instructions(F)));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Candidates);
}

void splitIntegers(Function &F) {
  EliminateUnreachableBlocks(F);
  Splitter(F).run();
}

} // namespace oclc::spirv
