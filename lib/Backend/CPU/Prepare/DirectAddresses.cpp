// Counts an address from its root in one 32-bit index, which Indices.h knows to
// fit. However far the pointer strays on the way, the sum is right modulo 2^32.
//
//   p = a + far;  q = p + row;  q[i]   =>   a[(int)far + (int)row + i]
//
// A pointer that a loop moves becomes an index that it moves. The pointers stay
// for their other uses. All of local memory has one root.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

#include <numeric>

using namespace llvm;

namespace oclc {

/// The most pointers that one address may be made from.
static constexpr size_t MaxPointers = 64;

namespace {
struct Step {
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Fixed = APInt(64, 0);
};

struct Origin {
  /// Null for all of local memory.
  Value *Root = nullptr;
  /// In bytes. It divides every step.
  uint64_t Unit = 0;
};

class Rewriter {
public:
  explicit Rewriter(Function &F) : F(F), Sizes(F.getDataLayout()) {}
  bool rewrite(Use &Address);

private:
  std::optional<Step> stepOf(const Value &Pointer) const;
  std::optional<Origin> findOrigin(Value &Pointer) const;
  Value *indexOf(Value *Pointer, const Origin &From);

  Function &F;
  const DataLayout &Sizes;
  DenseMap<std::tuple<Value *, Value *, uint64_t>, Value *> Indices;
};
} // namespace

std::optional<Step> Rewriter::stepOf(const Value &Pointer) const {
  const auto *GEP = dyn_cast<GEPOperator>(&Pointer);
  Step Found;
  if (!GEP || !GEP->collectOffset(Sizes, 64, Found.Terms, Found.Fixed))
    return std::nullopt;
  return Found;
}

static bool isRoot(const Value &Pointer) {
  return !isa<GEPOperator>(Pointer) && reachOf(Pointer) != UnknownReach;
}

std::optional<Origin> Rewriter::findOrigin(Value &Pointer) const {
  SmallSetVector<Value *, 8> Pointers;
  SmallVector<Value *, 2> Roots;
  Pointers.insert(&Pointer);
  Origin Found;
  auto Divide = [&](const APInt &Bytes) {
    Found.Unit = std::gcd(Found.Unit, Bytes.abs().getZExtValue());
  };
  bool IsLocal = Pointer.getType()->getPointerAddressSpace() == LocalSpace;
  for (size_t Next = 0; Next < Pointers.size(); ++Next) {
    Value *V = Pointers[Next];
    if (Next == MaxPointers)
      return std::nullopt;
    if (std::optional<Step> Own = stepOf(*V)) {
      for (auto &[Term, Scale] : Own->Terms) {
        if (!IsLocal && mayLeaveObject(*Term))
          return std::nullopt;
        Divide(Scale);
      }
      Divide(Own->Fixed);
      Pointers.insert(cast<User>(V)->getOperand(0));
    } else if (isa<SelectInst, PHINode>(V) && (IsLocal || !isRoot(*V))) {
      Pointers.insert_range(
          drop_begin(cast<User>(V)->operand_values(), isa<SelectInst>(V)));
    } else if (isRoot(*V)) {
      Roots.push_back(V);
    } else if (!isa<UndefValue>(V)) {
      return std::nullopt;
    }
  }
  if (Roots.empty() || Found.Unit == 0 || Found.Unit > UINT32_MAX)
    return std::nullopt;
  if (Roots.size() == 1) {
    Found.Root = Roots.front();
    // Another block's choice of roots may not hold where the index is used.
    bool IsStable =
        !isa<Instruction>(Found.Root) ||
        count_if(Pointers, IsaPred<PHINode>) == isa<PHINode>(Found.Root);
    return IsStable && indexFitsInt(*Found.Root, Found.Unit)
               ? std::optional(Found)
               : std::nullopt;
  }
  if (!IsLocal)
    return std::nullopt;
  for (const Value *Root : Roots)
    Divide(APInt(64, isa<Argument>(Root)
                         ? LaunchAlignment
                         : Root->getPointerAlignment(Sizes).value()));
  return Found;
}

Value *Rewriter::indexOf(Value *Pointer, const Origin &From) {
  IRBuilder<> B(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  Type *Int = B.getInt32Ty();
  if (Pointer == From.Root || isa<UndefValue>(Pointer))
    return B.getInt32(0);
  std::tuple Key(Pointer, From.Root, From.Unit);
  if (Value *Known = Indices.lookup(Key))
    return Known;
  auto InUnits = [&](const APInt &Bytes) {
    return B.getInt(Bytes.sdiv(int64_t(From.Unit)).trunc(32));
  };
  auto *I = dyn_cast<Instruction>(Pointer);
  if (auto *Phi = dyn_cast<PHINode>(Pointer)) {
    PHINode *Index = IRBuilder<>(Phi).CreatePHI(Int, Phi->getNumOperands());
    Indices[Key] = Index;
    for (auto [Incoming, Block] : zip(Phi->incoming_values(), Phi->blocks()))
      Index->addIncoming(indexOf(Incoming, From), Block);
    return Index;
  }
  Value *Index = nullptr;
  if (isa<SelectInst>(Pointer)) {
    Value *True = indexOf(I->getOperand(1), From);
    Value *False = indexOf(I->getOperand(2), From);
    Index = IRBuilder<>(I).CreateSelect(I->getOperand(0), True, False);
  } else if (std::optional<Step> Own = stepOf(*Pointer)) {
    Index = indexOf(cast<User>(Pointer)->getOperand(0), From);
    if (I)
      B.SetInsertPoint(I);
    else if (auto *Before = dyn_cast<Instruction>(Index))
      B.SetInsertPoint(Before->getNextNode());
    for (auto &[Term, Scale] : Own->Terms)
      Index = B.CreateAdd(
          B.CreateMul(B.CreateSExtOrTrunc(Term, Int), InUnits(Scale)), Index);
    Index = B.CreateAdd(Index, InUnits(Own->Fixed));
  } else {
    Value *Base = B.CreatePtrToInt(createQuery(B, Primitive::LocalBase), Int);
    Index = B.CreateLShr(B.CreateSub(B.CreatePtrToInt(Pointer, Int), Base),
                         Log2_64(From.Unit));
  }
  return Indices[Key] = Index;
}

bool Rewriter::rewrite(Use &Address) {
  // A field's offset stays apart, so that the unit can be the whole struct.
  APInt Near(64, 0);
  Value *Pointer = Address;
  for (std::optional<Step> Last;
       (Last = stepOf(*Pointer)) && Last->Terms.empty() &&
       (Near + Last->Fixed).isSignedIntN(NearOffsetBits);
       Pointer = cast<User>(Pointer)->getOperand(0))
    Near += Last->Fixed;
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(Pointer);
      GEP && reachOf(*GEP->getPointerOperand()) != UnknownReach &&
      isDirect(*GEP))
    return false;
  std::optional<Origin> From = findOrigin(*Pointer);
  if (!From)
    return false;
  Value *Index = indexOf(Pointer, *From);
  IRBuilder<> B(cast<Instruction>(Address.getUser()));
  Value *Root =
      From->Root ? From->Root
                 : B.CreateAddrSpaceCast(createQuery(B, Primitive::LocalBase),
                                         Pointer->getType());
  Value *Direct =
      B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), From->Unit), Root,
                          B.CreateSExt(Index, B.getInt64Ty()));
  Address =
      Near.isZero() ? Direct : B.CreateInBoundsPtrAdd(Direct, B.getInt(Near));
  return true;
}

bool makeAddressesDirect(Function &F, unsigned Width) {
  ShapeAnalysis Shapes(F, Width);
  SmallVector<Use *> Irregular;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      if (Use &Address = I.getOperandUse(isa<StoreInst>(I));
          Shapes(Address).isVarying())
        Irregular.push_back(&Address);
  Rewriter Work(F);
  bool Changed = false;
  for (Use *Address : Irregular)
    Changed |= Work.rewrite(*Address);
  return Changed;
}

} // namespace oclc
