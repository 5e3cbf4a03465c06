// If every access to an array is in sight, its words are interleaved by lane:
//
//   a[0] of lanes 0, 1, 2 ...   a[1] of lanes 0, 1, 2 ...
//
// so an index that is the same in all lanes is one vector access. An array
// whose address escapes keeps each work-item's bytes together. A function that
// is given a pointer into interleaved arrays gets its offset instead.

#include "Backend/CPU/Group/PrivateMemory.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/Native/Inline.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

/// Offsets within an interleaved block must fit an int.
static constexpr uint64_t MaxInterleavedSize = 1 << 20;

uint64_t PrivateLayout::reserve(uint64_t Size, Align Alignment) {
  Largest = std::max(Largest, Alignment);
  uint64_t Start = alignTo(End, std::max(Alignment, Align(64)));
  End = Start + Size * Width;
  return Start;
}

Value *PrivateLayout::cell(IRBuilderBase &B, uint64_t Start,
                           uint64_t CellSize) const {
  Value *Cells = B.CreateInBoundsPtrAdd(createQuery(B, Primitive::PrivateBase),
                                        B.getInt64(Start));
  return B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), CellSize), Cells,
                             createQuery(B, Primitive::Lane));
}

namespace {

/// Arrays that share a pointer, through a phi, a select or a parameter, and so
/// a layout.
class ArraySet {
public:
  explicit ArraySet(AllocaInst &First);

  SmallVector<AllocaInst *, 1> Arrays;
  void lower(PrivateLayout &Layout, Shortcuts &Allowed);

private:
  bool visit(Value &Pointer);
  unsigned chooseGranule() const;
  Value *offsetOf(Value *Pointer);
  void passOffsets();
  void rewrite(Instruction &Access, Value *Cell, unsigned Granule,
               unsigned Width);

  const DataLayout &Sizes;
  SmallSetVector<Value *, 16> Pointers;
  SmallVector<Instruction *> Accesses;
  bool Escapes = false;
  /// Each pointer as an i32 count of bytes, had the arrays been end to end.
  DenseMap<Value *, WeakTrackingVH> Offsets;
};

} // namespace

/// Returns false if \p Pointer is made or used in a way that hides an access.
bool ArraySet::visit(Value &Pointer) {
  if (auto *Parameter = dyn_cast<Argument>(&Pointer)) {
    // A kernel has no callers.
    if (Parameter->getParent()->use_empty())
      return false;
    for (User *Call : Parameter->getParent()->users())
      if (Value *From = Call->getOperand(Parameter->getArgNo());
          !isa<UndefValue>(From))
        Pointers.insert(From);
  } else if (isa<AllocaInst, GetElementPtrInst, AddrSpaceCastInst, PHINode,
                 SelectInst>(Pointer)) {
    for (Value *From : cast<Instruction>(Pointer).operands())
      if (From->getType()->isPointerTy() && !isa<UndefValue>(From))
        Pointers.insert(From);
  } else {
    return false;
  }
  if (auto *Array = dyn_cast<AllocaInst>(&Pointer))
    Arrays.push_back(Array);
  for (Use &U : Pointer.uses()) {
    auto *By = cast<Instruction>(U.getUser());
    if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(By))
      Pointers.insert(By);
    else if (Function *Callee = definedCallee(*By);
             Callee && isFromProgram(*Callee) && !Callee->isVarArg())
      Pointers.insert(Callee->getArg(U.getOperandNo()));
    else if (isa<LoadInst, StoreInst>(By) && isPacked(getLoadStoreType(By)) &&
             !getLoadStoreType(By)->isPtrOrPtrVectorTy())
      Accesses.push_back(By);
    else
      return false;
  }
  return true;
}

ArraySet::ArraySet(AllocaInst &First) : Sizes(First.getDataLayout()) {
  Pointers.insert(&First);
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    Escapes |= !visit(*Pointers[Next]);
}

/// The unit of interleaving. An access is a whole number of them, or lies
/// within one.
unsigned ArraySet::chooseGranule() const {
  auto ElementSize = [](const Instruction *Access) {
    return getLoadStoreType(Access)->getScalarSizeInBits() / 8;
  };
  bool HasWords = any_of(
      Accesses, [&](Instruction *Access) { return ElementSize(Access) >= 4; });
  uint64_t Granule = 8;
  for (Instruction *Access : Accesses) {
    uint64_t Size = Sizes.getTypeStoreSize(getLoadStoreType(Access));
    uint64_t Alignment = getLoadStoreAlignment(Access).value();
    if (!HasWords || ElementSize(Access) >= 4)
      Granule = std::min<uint64_t>(Granule, ElementSize(Access));
    if (Alignment < Size)
      Granule = std::min(Granule, Alignment);
    if (!isPowerOf2_64(Size))
      Granule = std::min(Granule, Size & -Size);
  }
  return Granule;
}

Value *ArraySet::offsetOf(Value *Pointer) {
  Type *Int = Type::getInt32Ty(Pointer->getContext());
  if (isa<UndefValue>(Pointer))
    return ConstantInt::get(Int, 0);
  if (Value *Known = Offsets.lookup(Pointer))
    return Known;
  if (auto *Parameter = dyn_cast<Argument>(Pointer))
    return Offsets[Pointer] =
               IRBuilder<>(&Parameter->getParent()->front().front())
                   .CreatePtrToInt(Parameter, Int);
  auto &I = *cast<Instruction>(Pointer);
  IRBuilder<> B(&I);
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    PHINode *Offset = B.CreatePHI(Int, Phi->getNumIncomingValues());
    Offsets[Pointer] = Offset;
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      Offset->addIncoming(offsetOf(Incoming), From);
    return Offset;
  }
  Value *Offset = offsetOf(I.getOperand(isa<SelectInst>(I) ? 1 : 0));
  if (isa<SelectInst>(I)) {
    Offset = B.CreateSelect(I.getOperand(0), Offset, offsetOf(I.getOperand(2)));
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    SmallMapVector<Value *, APInt, 4> Terms;
    APInt Fixed(64, 0);
    GEP->collectOffset(Sizes, 64, Terms, Fixed);
    for (auto &[Term, Scale] : Terms)
      Offset = B.CreateAdd(Offset, B.CreateMul(B.CreateSExtOrTrunc(Term, Int),
                                               B.getInt(Scale.trunc(32))));
    Offset = B.CreateAdd(Offset, B.getInt(Fixed.trunc(32)));
  }
  return Offsets[Pointer] = Offset;
}

void ArraySet::rewrite(Instruction &Access, Value *Cell, unsigned Granule,
                       unsigned Width) {
  IRBuilder<> B(&Access);
  Type *T = getLoadStoreType(&Access);
  unsigned Size = Sizes.getTypeStoreSize(T);
  Value *Offset = offsetOf(getLoadStorePointerOperand(&Access));
  Type *Row = ArrayType::get(B.getInt8Ty(), Width);
  Value *Address =
      Size >= Granule
          ? B.CreateInBoundsGEP(Row, Cell, Offset)
          : B.CreateInBoundsPtrAdd(
                B.CreateInBoundsGEP(Row, Cell, B.CreateAnd(Offset, -Granule)),
                B.CreateAnd(Offset, Granule - 1));

  unsigned Count = std::max(Size / Granule, 1U);
  Type *Piece = Count == 1 ? T
                : T->getScalarSizeInBits() == Granule * 8
                    ? T->getScalarType()
                    : B.getIntNTy(Granule * 8);
  Type *Pieces = Count == 1 ? T : FixedVectorType::get(Piece, Count);
  auto *Store = dyn_cast<StoreInst>(&Access);
  Value *All = Store ? B.CreateBitCast(Store->getValueOperand(), Pieces)
                     : PoisonValue::get(Pieces);
  Align Alignment(std::min(Size, Granule));
  for (unsigned Index = 0; Index < Count; ++Index) {
    Value *At = Index == 0 ? Address
                           : B.CreateConstInBoundsGEP1_64(Row, Address,
                                                          Index * Granule);
    Instruction *New = nullptr;
    if (Store) {
      New = B.CreateAlignedStore(
          Count == 1 ? All : B.CreateExtractElement(All, Index), At, Alignment);
    } else {
      New = B.CreateAlignedLoad(Piece, At, Alignment);
      All = Count == 1 ? New : B.CreateInsertElement(All, New, Index);
    }
    mark(*New, marker::Private);
  }
  if (!Store)
    Access.replaceAllUsesWith(B.CreateBitCast(All, T));
  Access.eraseFromParent();
}

void ArraySet::passOffsets() {
  for (Value *Pointer : Pointers)
    if (auto *Parameter = dyn_cast<Argument>(Pointer))
      for (User *Call : Parameter->getParent()->users()) {
        Use &Actual = Call->getOperandUse(Parameter->getArgNo());
        Value *Offset = offsetOf(Actual);
        Actual = IRBuilder<>(cast<Instruction>(Call))
                     .CreateIntToPtr(Offset, Actual->getType());
      }
}

void ArraySet::lower(PrivateLayout &Layout, Shortcuts &Allowed) {
  IRBuilder<> B(Arrays.front()->getContext());
  auto CellFor = [&](Instruction &User, uint64_t Start, uint64_t Size) {
    B.SetInsertPoint(&User.getFunction()->front().front());
    return Layout.cell(B, Start, Size);
  };
  uint64_t Total = 0;
  for (AllocaInst *Array : Arrays) {
    Offsets[Array] = B.getInt32(uint32_t(Total));
    Total += alignTo(*Array->getAllocationSize(Sizes), 8);
  }
  if (Escapes || Total > MaxInterleavedSize ||
      !Allowed.take(Shortcut::Interleave)) {
    for (AllocaInst *Array : Arrays) {
      uint64_t Size =
          alignTo(*Array->getAllocationSize(Sizes), Array->getAlign());
      Array->replaceAllUsesWith(
          CellFor(*Array, Layout.reserve(Size, Array->getAlign()), Size));
    }
  } else {
    unsigned Granule = chooseGranule();
    uint64_t Start = Layout.reserve(Total, Align(Granule));
    SmallDenseMap<Function *, Value *> Cells;
    for (Instruction *Access : Accesses) {
      Value *&Cell = Cells[Access->getFunction()];
      if (!Cell)
        Cell = CellFor(*Access, Start, Granule);
      rewrite(*Access, Cell, Granule, Layout.width());
    }
    passOffsets();
    for (AllocaInst *Array : Arrays)
      Array->replaceAllUsesWith(PoisonValue::get(Array->getType()));
  }
  for (AllocaInst *Array : Arrays)
    Array->eraseFromParent();
}

void lowerPrivateMemory(ArrayRef<Function *> Functions, PrivateLayout &Layout,
                        Shortcuts &Allowed) {
  SmallVector<WeakVH> Arrays;
  for (Function *F : Functions)
    for (Instruction &I : instructions(F))
      if (isa<AllocaInst>(I))
        Arrays.emplace_back(&I);
  for (Value *Array : Arrays)
    if (Array)
      ArraySet(*cast<AllocaInst>(Array)).lower(Layout, Allowed);
}

} // namespace oclc
