#include "Backend/Check/Guards.h"

#include "Backend/Check/Atomics.h"
#include "Backend/Check/Flatten.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc::check {

static bool onlyReads(SiteKind Kind) {
  return Kind == SiteKind::Read || Kind == SiteKind::AtomicRead;
}

/// For the builtins that stay calls, and move data through a pointer.
static SmallVector<Access, 2> accessesOfCall(CallInst &Call) {
  StringRef Name = builtinOf(Call);
  if (Name == "capture_event_profiling_info")
    return {{Call.getArgOperand(2),
             ConstantInt::get(Type::getInt64Ty(Call.getContext()), 16),
             Align(8), SiteKind::Write}};
  bool Writes = Name.consume_front("__read_pipe_");
  if (!Writes && !Name.consume_front("__write_pipe_"))
    return {};
  // The packet is followed by its size and its alignment.
  unsigned Packet = Call.arg_size() - 3;
  return {{Call.getArgOperand(Packet), Call.getArgOperand(Packet + 1), Align(1),
           Writes ? SiteKind::Write : SiteKind::Read}};
}

SmallVector<Access, 2> accessesOf(Instruction &I) {
  const DataLayout &Layout = I.getDataLayout();
  auto SizeOf = [&](Type *T) {
    return ConstantInt::get(Type::getInt64Ty(I.getContext()),
                            Layout.getTypeStoreSize(T));
  };
  if (std::optional<Atomic> Own = describeAtomic(I))
    return {{Own->Pointer, SizeOf(Own->Object),
             Layout.getABITypeAlign(Own->Object), Own->Kind, Own->Expected,
             /*IsCopy=*/false, Own->isNarrow()}};
  SmallVector<Access, 2> All;
  if (auto *Load = dyn_cast<LoadInst>(&I))
    All = {{Load->getPointerOperand(), SizeOf(I.getType()), Load->getAlign(),
            SiteKind::Read}};
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    All = {{Store->getPointerOperand(), SizeOf(Store->getAccessType()),
            Store->getAlign(), SiteKind::Write, Store->getValueOperand()}};
  else if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    All = {{Copy->getRawSource(), Copy->getLength(),
            Copy->getSourceAlign().valueOrOne(), SiteKind::Read},
           {Copy->getRawDest(), Copy->getLength(),
            Copy->getDestAlign().valueOrOne(), SiteKind::Write,
            Copy->getRawSource(), /*IsCopy=*/true}};
  else if (auto *Fill = dyn_cast<MemSetInst>(&I))
    All = {{Fill->getRawDest(), Fill->getLength(),
            Fill->getDestAlign().valueOrOne(), SiteKind::Fill,
            Fill->getValue()}};
  else if (auto *Call = dyn_cast<CallInst>(&I))
    All = accessesOfCall(*Call);
  for (Access &Each : All)
    Each.IsAsync = I.hasMetadata(note::Async);
  return All;
}

void noteUse(Emitter &E, Origins &Pointers, const Access &A) {
  const auto *Size = dyn_cast<ConstantInt>(A.Size);
  Align Granule = commonAlignment(A.Alignment, Size ? Size->getZExtValue() : 1);
  Usage Own = {A.Kind != SiteKind::Write && A.Kind != SiteKind::Fill,
               !onlyReads(A.Kind), A.Kind >= SiteKind::AtomicRead,
               uint32_t(Granule.value()), uint32_t(A.Alignment.value())};
  E.HasNarrowAtomics |=
      A.IsNarrow &&
      A.Pointer->getType()->getPointerAddressSpace() != LocalSpace;
  for (uint32_t Object : Pointers.objectsOf(A.Pointer))
    if (Object != UnknownObject)
      E.Table.Objects[Object].Used.add(Own);
    else if (A.Pointer->getType()->getPointerAddressSpace() != PrivateSpace)
      E.Table.Stray.add(Own);
}

Value *Guard::fits(Value *Tag) {
  Value *Offset = Pointers.of(A.Pointer).Offset, *Length = E.word(A.Size);
  Value *IsWatched = B.CreateIsNotNull(
      B.CreateAnd(Tag, onlyReads(A.Kind) ? tag::WatchReads : tag::WatchWrites));
  // The number of offsets at which it fits does not change in a loop.
  Value *Size = B.CreateSelect(IsWatched, B.getInt64(0),
                               B.CreateLShr(Tag, tag::SizeShift));
  Value *Places = B.CreateSelect(
      B.CreateICmpUGE(Size, Length),
      B.CreateAdd(B.CreateSub(Size, Length), B.getInt64(1)), B.getInt64(0));
  if (isZero(Places))
    return B.getFalse();
  Value *Fits = B.CreateICmpULT(Offset, Places);
  if (A.Alignment == 1)
    return Fits;
  return E.both(Fits,
                B.CreateIsNull(B.CreateAnd(Offset, A.Alignment.value() - 1)));
}

Value *Guard::site() {
  if (!Site)
    Site = E.addSite({.Kind = A.Kind,
                      .IsAsync = A.IsAsync,
                      .IsNarrow = A.IsNarrow,
                      .Alignment = uint32_t(A.Alignment.value())});
  return Site;
}

Value *Guard::isUsual() {
  uint32_t Object = Pointers.sharedObjectOf(A.Pointer);
  if (!Object)
    return fits(Pointers.of(A.Pointer).Tag);
  Usage Used = E.Table.usageOf(Object);
  if (!E.wants(Races) || !Used.Writes)
    return fits(Pointers.lookoutTag(Object));
  const auto *Size = dyn_cast<ConstantInt>(A.Size);
  bool IsAtomic = A.Kind >= SiteKind::AtomicRead;
  // Other work-items may run while a builtin writes.
  bool IsCall = A.Kind == SiteKind::Write && !A.Source;
  if (!Size || Size->isZero() || IsCall ||
      Size->getZExtValue() > Stamps::MaxCells * Used.Granule || A.IsAsync ||
      A.Kind == SiteKind::CompareExchange || (IsAtomic && E.HasNarrowAtomics))
    return B.getFalse();
  Stamps Cells(
      E, Object, Pointers.of(A.Pointer).Offset, Size->getZExtValue(), site(),
      (IsAtomic ? AtomicStamp : 0) | (onlyReads(A.Kind) ? 0 : WriteStamp));
  if (!IsAtomic && !onlyReads(A.Kind))
    Written.emplace(Cells);
  return E.choose(fits(Pointers.lookoutTag(Object)), {B.getFalse()}, [&] {
    return Values{Written ? Cells.mayOverwrite() : Cells.share()};
  })[0];
}

Value *Guard::ask() {
  auto [Tag, Offset] = Pointers.of(A.Pointer);
  if (A.Kind == SiteKind::Read)
    return E.callForItem(offsetof(Thread, Read), site(), {Tag, Offset, A.Size});
  Value *Address = B.getInt64(0), *Source = Address;
  // A private variable whose address the runtime gets must stay in memory.
  if (E.wants(Races) && A.Source &&
      A.Pointer->getType()->getPointerAddressSpace() != PrivateSpace) {
    Value *IsPrivate = Pointers.isPrivate(A.Pointer);
    Address = B.CreateSelect(IsPrivate, Address, E.word(A.Pointer));
    Source = B.CreateSelect(IsPrivate, Source,
                            E.word(A.IsCopy ? A.Source : E.spill(A.Source)));
  }
  return E.callForItem(offsetof(Thread, Write), site(),
                       {Tag, Offset, A.Size, Address, Source});
}

/// Arithmetic on a pointer may lead back into a member, so only subscripts
/// count.
void Guard::checkMembers() {
  for (auto *Step = dyn_cast<GetElementPtrInst>(A.Pointer);
       Step && isZero(Step->getOperand(1));
       Step = dyn_cast<GetElementPtrInst>(Step->getPointerOperand())) {
    if (!Step->hasMetadata(note::Member))
      continue;
    Value *Index = B.CreateSExt(Step->getOperand(2), B.getInt64Ty());
    Value *Length =
        B.getInt64(Step->getSourceElementType()->getArrayNumElements());
    Value *IsOutside = B.CreateICmpUGE(Index, Length);
    if (isZero(IsOutside))
      continue;
    SmallVector<uint32_t, 2> Objects = Pointers.objectsOf(A.Pointer);
    E.faultIf(E.both(IsOutside, B.CreateIsNotNull(Verdict)),
              {.Kind = SiteKind::MemberIndex,
               .Objects = {Objects.begin(), Objects.end()}},
              {Index, Length});
    Verdict = B.CreateSelect(IsOutside, B.getInt64(Refused), Verdict);
  }
}

Guard::Guard(Emitter &E, Origins &Pointers, Shadows &Bits, const Access &A)
    : E(E), B(E.B), Pointers(Pointers), A(A) {
  Bits.require(A.Pointer, SiteKind::UninitializedAddress);
  IsUsual = isUsual();
  Verdict = E.choose(
      B.CreateNot(IsUsual), {B.getInt64(Allowed)},
      [&] { return Values{ask()}; },
      /*IsRare=*/true)[0];
  checkMembers();
}

void Guard::finish() {
  if (Written)
    E.when(IsUsual, [&] {
      E.when(Written->overwrite(), [&] { ask(); }, /*IsRare=*/true);
    });
}

} // namespace oclc::check
