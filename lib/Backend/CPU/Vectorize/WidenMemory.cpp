// Loads and stores, by how the address differs from lane to lane:
//
//   the same              one scalar access; the last active lane's store wins
//   a small stride        one vector access and a shuffle
//   probably such         that, behind a guard
//   anything else         a gather or scatter
//
// An inactive lane never changes memory, and reads only where nothing can
// fault: local and private memory, which have margins and belong to this
// thread.

#include "Backend/CPU/Analysis/CostModel.h"
#include "Backend/CPU/Analysis/LinearAddress.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Transpose.h"
#include "Backend/CPU/Vectorize/Clusters.h"
#include "Backend/CPU/Vectorize/Corrections.h"
#include "Backend/CPU/Vectorize/Widen.h"
#include "Backend/CPU/Vectorize/Windows.h"
#include "Program/KernelInfo.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

namespace {

class Access {
public:
  Access(Lanes &L, Instruction &I);
  Value *emit();

private:
  bool isRegular(int64_t Stride) const;
  bool ownsSpan(int64_t Stride) const {
    return IsOwned && uint64_t(std::abs(Stride)) * L.Width <= ScratchMargin;
  }
  Value *emitUniform(Value *Address);
  Value *emitStrided(Value *First, int64_t Stride);
  void prefetch(Value *Start, int64_t Bytes);
  Value *emitSpan(Value *First, int64_t Stride);
  Value *emitIrregular(Addresses Where);
  Value *emitIfRegular(const Addresses &Where,
                       function_ref<Value *()> Otherwise);
  Value *emitGather(Addresses Where);
  Value *emitLaneLoop(const Addresses &Where);

  Lanes &L;
  IRBuilderBase &B;
  Instruction &I;
  Value *Pointer;
  Align Alignment;
  /// What one lane moves. A short vector of up to 64 bits is one integer.
  Type *Cell;
  int64_t Size;
  int64_t ElementSize;
  /// In local or private memory.
  bool IsOwned;
  /// The cells of all lanes, or null for a load.
  Value *Stored = nullptr;
};

} // namespace

Access::Access(Lanes &L, Instruction &I)
    : L(L), B(L.B), I(I), Pointer(getLoadStorePointerOperand(&I)),
      Alignment(getLoadStoreAlignment(&I)), Cell(getLoadStoreType(&I)),
      Size(I.getDataLayout().getTypeStoreSize(Cell)),
      IsOwned((getLoadStoreAddressSpace(&I) == LocalSpace ||
               I.hasMetadata(marker::Private)) &&
              L.Owner.take(Shortcut::OwnMemory)) {
  if (Cell->isVectorTy() && !Cell->isPtrOrPtrVectorTy() && Size <= 8 &&
      isPowerOf2_64(Size))
    Cell = B.getIntNTy(Size * 8);
  ElementSize = Size / elementCount(Cell);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    Stored = B.CreateBitCast(L.vector(Store->getValueOperand()), L.wide(Cell));
}

Value *Access::emitUniform(Value *Address) {
  if (!Stored)
    return L.splat(B.CreateAlignedLoad(Cell, Address, Alignment));
  if (Cell->isVectorTy())
    return emitLaneLoop(Addresses(L, Address, 0, std::nullopt));
  B.CreateAlignedStore(B.CreateExtractElement(Stored, L.lastActive()), Address,
                       Alignment);
  return nullptr;
}

/// Whether one vector access can serve all lanes. A store may only cover gaps
/// that no other thread writes.
bool Access::isRegular(int64_t Stride) const {
  bool MayCoverGaps = !Stored || ownsSpan(Stride) || L.Target.HasMaskRegisters;
  return isDense(Stride, Cell, I.getDataLayout()) &&
         (Stride <= Size || MayCoverGaps);
}

/// A loop that steps by the size of the range touches a new page each time,
/// which no hardware prefetcher follows.
void Access::prefetch(Value *Start, int64_t Bytes) {
  constexpr int64_t IterationsAhead = 4;
  constexpr int64_t CacheLine = 64;
  const Loop *Around = L.Shapes.flow().loops().getLoopFor(I.getParent());
  if (!Around || Stored || getLoadStoreAddressSpace(&I) != GlobalSpace)
    return;
  for (auto [Term, Scale] : LinearAddress(*Pointer).Terms) {
    const auto *Phi = dyn_cast<PHINode>(
        isa<ZExtInst>(Term) ? cast<User>(Term)->getOperand(0) : Term);
    if (!Phi || Phi->getParent() != Around->getHeader() ||
        L.Shapes(Phi).isUniform())
      continue;
    Value *Step = nullptr;

    if (!match(Phi->getIncomingValueForBlock(Around->getLoopLatch()),
               m_c_Add(m_Specific(Phi), m_Value(Step))) ||
        isa<Constant>(Step) || !Around->isLoopInvariant(Step) ||
        !L.Shapes(Step).isUniform())
      continue;
    Value *Ahead = B.CreatePtrAdd(
        Start, B.CreateMul(B.CreateSExt(L.first(Step), B.getInt64Ty()),
                           B.getInt64(IterationsAhead * Scale)));
    for (int64_t Offset = 0; Offset < Bytes; Offset += CacheLine)
      B.CreateIntrinsic(Intrinsic::prefetch, Ahead->getType(),
                        {B.CreatePtrAdd(Ahead, B.getInt64(Offset)),
                         /*Write=*/B.getInt32(0), /*Locality=*/B.getInt32(3),
                         /*Data=*/B.getInt32(1)});
  }
}

/// Accesses everything from the lowest lane's cell to the highest's.
Value *Access::emitSpan(Value *First, int64_t Stride) {
  // The lane at which the span starts may be inactive, and misaligned.
  Alignment = commonAlignment(Alignment, Stride);
  int Count = elementCount(Cell);
  int Step = std::abs(Stride) / ElementSize;
  // The gap after the last cell may be another object's, unless we own it.
  bool MayOverrun = ownsSpan(Stride) || !L.allActive() || Stored;
  int Length = Step * (L.Width - 1) + (MayOverrun ? Step : Count);
  SmallVector<int> ToLanes;
  SmallVector<int> ToSpan(Length, PoisonMaskElem);
  SmallVector<int> Owners(Length, L.Width);
  for (unsigned Lane = 0; Lane < L.Width; ++Lane)
    for (int Element = 0; Element < Count; ++Element) {
      int At = (Stride > 0 ? Lane : L.Width - 1 - Lane) * Step + Element;
      ToSpan[At] = ToLanes.size();
      Owners[At] = Lane;
      ToLanes.push_back(At);
    }
  auto Arrange = [&](Value *From, ArrayRef<int> Order) {
    return Stride == Size ? From : B.CreateShuffleVector(From, Order);
  };
  auto StoredSpan = [&] {
    // LLVM 22 never ends on some shuffles that spread bytes out.
    if (Stride <= Size || Stride > 8 || !isPowerOf2_64(Stride) ||
        !Cell->isIntegerTy())
      return Arrange(Stored, ToSpan);
    return B.CreateBitCast(
        B.CreateZExt(Stored, L.wide(B.getIntNTy(Stride * 8))),
        FixedVectorType::get(Cell, Length));
  };
  Type *Span = FixedVectorType::get(Cell->getScalarType(), Length);
  Value *Start =
      Stride > 0 ? First
                 : B.CreatePtrAdd(First, B.getInt64(Stride * (L.Width - 1)));
  prefetch(Start, Length * ElementSize);
  auto Plain = [&]() -> Value * {
    if (!Stored)
      return Arrange(B.CreateAlignedLoad(Span, Start, Alignment), ToLanes);
    B.CreateAlignedStore(StoredSpan(), Start, Alignment);
    return nullptr;
  };
  bool HasGaps = Step != Count;
  if (Stored ? L.allActive() && !HasGaps : L.allActive() || ownsSpan(Stride))
    return Plain();

  Value *Mask =
      Stride == Size && Count == 1
          ? L.Mask
          : B.CreateShuffleVector(
                L.Mask, Constant::getNullValue(L.Mask->getType()), Owners);
  if (Stored && ownsSpan(Stride) && (!L.Target.HasMaskRegisters || !HasGaps)) {
    // If it is not volatile, LLVM makes a masked store of this, which takes
    // AMD's AVX2 twenty cycles, and on any processor stalls a load that
    // follows.
    Value *Old =
        B.CreateAlignedLoad(Span, Start, Alignment, /*isVolatile=*/true);
    B.CreateAlignedStore(B.CreateSelect(Mask, StoredSpan(), Old), Start,
                         Alignment);
    return nullptr;
  }
  bool CanMask = L.Target.HasMaskRegisters ||
                 (L.Target.HasMaskedWords && ElementSize >= 4 && Length > 1);
  auto Masked = [&]() -> Value * {
    if (!CanMask)
      return emitLaneLoop(Addresses(L, First, Stride, std::nullopt));
    if (!Stored)
      return Arrange(B.CreateMaskedLoad(Span, Start, Alignment, Mask), ToLanes);
    B.CreateMaskedStore(StoredSpan(), Start, Alignment, Mask);
    return nullptr;
  };
  // Only a store without a mask replaces a cache line unread.
  bool MaskIsFree = Stored ? L.Target.HasMaskRegisters &&
                                 !isUsuallyFull(*I.getParent(), L.Shapes)
                           : CanMask;
  if (MaskIsFree || HasGaps)
    return Masked();
  return L.ifLikely(L.all(L.Mask), Plain, Masked);
}

Value *Access::emitLaneLoop(const Addresses &Where) {
  LaneLoop Loop(L);
  Value *Address = Where.at(Loop);
  if (!Stored)
    return Loop.finish(B.CreateAlignedLoad(Cell, Address, Alignment));
  B.CreateAlignedStore(Loop.read(Stored, Cell), Address, Alignment);
  return Loop.finish();
}

Value *Access::emitGather(Addresses Where) {
  if (L.Target.HasGather && L.Width >= 4 && !Cell->isVectorTy()) {
    if (Size >= 4)
      return B.CreateMaskedGather(L.wide(Cell), Where.all(), Alignment, L.Mask);
    // The aligned word around a valid byte is on the same page.
    if (Alignment.value() >= uint64_t(Size)) {
      Addresses OfWords = Where;
      Value *Excess = OfWords.alignToWords();
      auto FromWords = [&] {
        Value *Words = B.CreateMaskedGather(Excess->getType(), OfWords.all(),
                                            Align(4), L.Mask);
        Value *Cells =
            B.CreateTrunc(B.CreateLShr(Words, B.CreateShl(Excess, 3)),
                          L.wide(B.getIntNTy(Size * 8)));
        return B.CreateBitCast(Cells, L.wide(Cell));
      };
      if (Size == 1)
        return FromWords();
      // The host may have put a struct of uchar2 at an odd address.
      Value *Fits =
          B.CreateICmpNE(B.CreateFreeze(Excess), L.splat(B.getInt32(3)));
      return L.ifLikely(L.all(B.CreateOr(Fits, B.CreateNot(L.Mask))), FromWords,
                        [&] { return emitLaneLoop(Where); });
    }
  }
  Where.redirectInactive();
  SmallVector<Value *> Cells;
  for (unsigned Lane = 0; Lane < L.Width; ++Lane)
    Cells.push_back(B.CreateAlignedLoad(Cell, Where.at(Lane), Alignment));
  if (Cell->isVectorTy())
    return concatenate(B, Cells);
  Value *Result = PoisonValue::get(L.wide(Cell));
  for (auto [Lane, Loaded] : enumerate(Cells))
    Result = B.CreateInsertElement(Result, Loaded, Lane);
  return Result;
}

Value *Access::emitIrregular(Addresses Where) {
  if (!Stored)
    return emitGather(Where);
  if (L.Target.HasScatter && L.Width >= 4 && !Cell->isVectorTy() && Size >= 4) {
    B.CreateMaskedScatter(Stored, Where.all(), Alignment, L.Mask);
    return nullptr;
  }
  if (!L.allActive())
    return emitLaneLoop(Where);
  unsigned Count = elementCount(Cell);
  for (unsigned Lane = 0; Lane < L.Width; ++Lane) {
    Value *Part =
        Cell->isVectorTy()
            ? B.CreateShuffleVector(
                  Stored, createSequentialMask(Lane * Count, Count, 0))
            : B.CreateExtractElement(Stored, Lane);
    B.CreateAlignedStore(Part, Where.at(Lane), Alignment);
  }
  return nullptr;
}

Value *Access::emitStrided(Value *First, int64_t Stride) {
  if (Stride == 0)
    return emitUniform(First);
  if (isRegular(Stride))
    return emitSpan(First, Stride);
  L.Owner.note(I, Cost::Irregular);
  return emitIrregular(Addresses(L, First, Stride, std::nullopt));
}

/// Compares the addresses themselves, if they are likely to be regular.
Value *Access::emitIfRegular(const Addresses &Where,
                             function_ref<Value *()> Otherwise) {
  std::optional<int64_t> Stride = uncorrectedStride(*Pointer, L.Shapes);
  if (L.Width < 4 || !(Stride > 0) || !isRegular(*Stride) ||
      !Where.mayStep(*Stride) || !L.Owner.take(Shortcut::Guards))
    return Otherwise();
  if (!Stored && Stride == Size && ownsSpan(Size) &&
      canLoadWindows(L, Where, Cell))
    return loadWindows(L, Where, Cell, /*Margin=*/true, Otherwise);
  // Its guards have just failed.
  if (!L.Shapes.hoped(Pointer).isVarying())
    return Otherwise();
  auto [First, Holds] = Where.testStride(*Stride);
  return L.ifLikely(Holds, [&] { return emitSpan(First, *Stride); }, Otherwise);
}

Value *Access::emit() {
  if (Shape Exact = L.Shapes(Pointer); !Exact.isVarying())
    return emitStrided(L.first(Pointer), Exact.stride());
  auto Irregular = [&] {
    Addresses Where(L, Pointer);
    auto Scattered = [&] { return emitIrregular(Where); };
    bool IsFull = isUsuallyFull(*I.getParent(), L.Shapes);
    if (IsFull && !Stored && L.Shapes.hoped(Pointer).isVarying() &&
        canLoadWindows(L, Where, Cell) &&
        movesSlowly(*Pointer, Size, L.Shapes) &&
        L.Owner.take(Shortcut::Clusters)) {
      L.Owner.note(I, Cost::Clustered);
      return loadWindows(L, Where, Cell, /*Margin=*/false, Scattered);
    }
    return IsFull && mayCluster(*Pointer, L.Shapes)
               ? emitClustered(L, I, Where, Cell, Stored, Scattered)
               : emitIfRegular(Where, Scattered);
  };
  Shape Hoped = L.Shapes.hoped(Pointer);
  if (Hoped.isVarying() || !isRegular(Hoped.stride()) ||
      !L.Owner.take(Shortcut::Guards)) {
    L.Owner.note(I, Cost::Irregular);
    return Irregular();
  }
  auto [First, Holds] = L.hopedFirst(Pointer);
  return L.ifLikely(
      Holds, [&] { return emitStrided(First, Hoped.stride()); }, Irregular);
}

Value *widenAccess(Lanes &L, Instruction &I) {
  if (all_of(I.operands(), [&](Value *V) { return L.Shapes(V).isUniform(); }))
    return emitOnce(L, I);
  Type *T = getLoadStoreType(&I);
  Value *Pointer = getLoadStorePointerOperand(&I);
  if (isa<LoadInst>(I) && !L.Shapes(&I).isVarying())
    return L.B.CreateAlignedLoad(T, L.first(Pointer),
                                 getLoadStoreAlignment(&I));

  // One thread runs the group, so nothing else can watch its memory.
  bool IsWatched = (I.isAtomic() || I.isVolatile()) &&
                   getLoadStoreAddressSpace(&I) != LocalSpace &&
                   !I.hasMetadata(marker::Private);
  if (!isPacked(T) || (IsWatched && (I.isAtomic() || isa<StoreInst>(I))))
    return emitPerLane(L, I);
  // No vector load is volatile, but none moves past this either.
  if (IsWatched)
    L.B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                    SyncScope::SingleThread);
  SaveAndRestore Restore(L.Mask);
  // An address that has left a divergent loop is valid in active lanes only.
  if (I.hasMetadata(marker::Unmasked) && !L.Shapes(Pointer).isVarying())
    L.Mask = Constant::getAllOnesValue(L.Mask->getType());
  Value *Cells = Access(L, I).emit();
  return Cells ? L.B.CreateBitCast(Cells, L.wide(T)) : nullptr;
}

} // namespace oclc
