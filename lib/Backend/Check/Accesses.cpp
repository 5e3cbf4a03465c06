#include "Backend/Check/Accesses.h"

#include "Backend/Check/Flatten.h"

using namespace llvm;

namespace oclc::check {

static unsigned spaceOf(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}

static bool onlyReads(SiteKind Kind) {
  return Kind == SiteKind::Read || Kind == SiteKind::AtomicRead;
}

void Accesses::noteUse(const Access &A) {
  const auto *Size = dyn_cast<ConstantInt>(A.Size);
  Usage Own = {
      A.Kind != SiteKind::Write && A.Kind != SiteKind::Fill, !onlyReads(A.Kind),
      A.Kind >= SiteKind::AtomicRead,
      uint32_t(commonAlignment(A.Alignment, Size ? Size->getZExtValue() : 1)
                   .value()),
      uint32_t(A.Alignment.value())};
  for (uint32_t Object : Pointers.objectsOf(A.Pointer))
    if (Object != UnknownObject)
      E.Table.Objects[Object].Used.add(Own);
    else if (spaceOf(A.Pointer) != PrivateSpace)
      E.Table.Stray.add(Own);
}

Value *Accesses::isQuick(const Access &A) {
  auto [Tag, Offset] = Pointers.of(A.Pointer);
  Value *IsWatched = B.CreateIsNotNull(
      B.CreateAnd(Tag, onlyReads(A.Kind) ? tag::WatchReads : tag::WatchWrites));
  // The number of offsets at which it fits does not change in a loop.
  Value *Size = B.CreateSelect(IsWatched, B.getInt64(0),
                               B.CreateLShr(Tag, tag::SizeShift));
  Value *Places = B.CreateSelect(
      B.CreateICmpUGE(Size, A.Size),
      B.CreateAdd(B.CreateSub(Size, A.Size), B.getInt64(1)), B.getInt64(0));
  if (isZero(Places))
    return B.getFalse();
  Value *Fits = B.CreateICmpULT(Offset, Places);
  if (A.Alignment == 1)
    return Fits;
  return E.both(Fits,
                B.CreateIsNull(B.CreateAnd(Offset, A.Alignment.value() - 1)));
}

Value *Accesses::ask(Instruction &I, const Access &A) {
  auto [Tag, Offset] = Pointers.of(A.Pointer);
  Value *At = E.addSite({.Kind = A.Kind,
                         .IsAsync = I.hasMetadata(note::Async),
                         .IsNarrow = A.IsNarrow,
                         .Alignment = uint32_t(A.Alignment.value())});
  if (A.Kind == SiteKind::Read)
    return E.callForItem(offsetof(Thread, Read), At, {Tag, Offset, A.Size});
  Value *Address = B.getInt64(0), *Source = Address;
  // A private variable whose address the runtime gets must stay in memory.
  if (E.wants(Races) && A.Source && spaceOf(A.Pointer) != PrivateSpace) {
    Value *IsPrivate = Pointers.isPrivate(A.Pointer);
    Address = B.CreateSelect(IsPrivate, Address, E.word(A.Pointer));
    if (A.IsCopy) {
      Source = B.CreateSelect(IsPrivate, Source, E.word(A.Source));
    } else if (E.Layout.getTypeStoreSize(A.Source->getType()) <=
               sizeof(Thread::Value)) {
      Source = E.field(offsetof(Thread, Value));
      B.CreateAlignedStore(A.Source, Source, Align(1));
    }
  }
  return E.callForItem(offsetof(Thread, Write), At,
                       {Tag, Offset, A.Size, Address, Source});
}

Value *Accesses::judge(Instruction &I, const Access &A) {
  Bits.require(A.Pointer, SiteKind::UninitializedAddress);
  noteUse(A);
  Value *IsQuick = isQuick(A);
  Value *Verdict = E.choose(
      B.CreateNot(IsQuick), {B.getInt64(Allowed)},
      [&] { return Values{ask(I, A)}; }, !takesTurns(E.Wanted))[0];
  // Arithmetic on a pointer may lead back into a member.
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
  return Verdict;
}

/// Runs \p I and \p After only if \p IsAllowed. For an instruction with a
/// result, \p After gives its shadow, and the origin of what holds pointers.
void Accesses::guard(Instruction &I, Value *IsAllowed,
                     function_ref<Values()> After) {
  Type *T = I.getType();
  Values Otherwise;
  if (!T->isVoidTy()) {
    Otherwise.assign(holdsPointers(T) ? 3 : 1,
                     Constant::getNullValue(shadowType(T)));
    Otherwise.push_back(T->isTargetExtTy() ? PoisonValue::get(T)
                                           : Constant::getNullValue(T));
  }
  SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  B.SetInsertPoint(I.getNextNode());
  B.SetCurrentDebugLocation(I.getDebugLoc());
  Values Results = E.choose(IsAllowed, Otherwise, [&] {
    I.moveBefore(B.GetInsertPoint());
    Values Own = After();
    if (!T->isVoidTy())
      Own.push_back(&I);
    return Own;
  });
  if (isZero(IsAllowed))
    E.Dead.push_back(&I);
  if (T->isVoidTy())
    return;
  Value *Result = Results.back();
  for (Use *Each : Uses)
    Each->set(Result);
  Bits.replace(&I, Result, Results[0]);
  if (holdsPointers(T) && !isa<Constant>(Result))
    Pointers.set(Result, {Results[1], Results[2]});
}

Accesses::Place Accesses::planeOf(Value *Pointer, Plane Which) {
  Value *IsPrivate = Pointers.isPrivate(Pointer);
  if (isZero(IsPrivate) ||
      !(Which == Plane::Shadow ? E.wants(Validity) : Pointers.hasPlanes()))
    return {B.getFalse(), nullptr};
  return {IsPrivate, Pointers.inPlane(Pointer, Which)};
}

Accesses::Place Accesses::shadowOf(Value *Pointer, Value *Verdict) {
  Place Private = planeOf(Pointer, Plane::Shadow);
  if (!E.wants(Validity) || spaceOf(Pointer) == PrivateSpace)
    return Private;
  Place Shared = {B.CreateICmpUGT(Verdict, B.getInt64(Allowed)),
                  B.CreateIntToPtr(Verdict, B.getPtrTy())};
  if (isa<ConstantInt>(Private.Exists))
    return isZero(Private.Exists) ? Shared : Private;
  return {E.either(Private.Exists, Shared.Exists),
          B.CreateSelect(Private.Exists, Private.Address, Shared.Address)};
}

/// A plane has the alignment of its variable's type, not of the access.
Value *Accesses::read(Place From, Type *T) {
  T = shadowType(T);
  return E.choose(From.Exists, {Constant::getNullValue(T)}, [&] {
    return Values{B.CreateAlignedLoad(T, From.Address, Align(1))};
  })[0];
}

void Accesses::write(Place To, Value *V) {
  E.when(To.Exists, [&] { B.CreateAlignedStore(V, To.Address, Align(1)); });
}

void Accesses::fill(Place To, Value *Byte, Value *Size) {
  E.when(To.Exists, [&] { B.CreateMemSet(To.Address, Byte, Size, Align(1)); });
}

void Accesses::copy(Place To, Place From, MemTransferInst &Like) {
  fill({E.both(To.Exists, B.CreateNot(From.Exists)), To.Address}, B.getInt8(0),
       Like.getLength());
  E.when(E.both(To.Exists, From.Exists), [&] {
    B.CreateMemTransferInst(Like.getIntrinsicID(), To.Address, Align(1),
                            From.Address, Align(1), Like.getLength());
  });
}

void Accesses::escape(Value *Pointer) {
  if (!Pointer->getType()->isPointerTy())
    return;
  Place Shadow = planeOf(Pointer, Plane::Shadow);
  if (isZero(Shadow.Exists))
    return;
  auto [Tag, Offset] = Pointers.of(Pointer);
  fill({Shadow.Exists, B.CreatePtrAdd(Shadow.Address, B.CreateNeg(Offset))},
       B.getInt8(0), B.CreateLShr(Tag, tag::SizeShift));
}

/// Returns the shadow to store: what has been reported counts as initialised.
Value *Accesses::checkStored(Value *Pointer, Value *V, Value *Shadow) {
  unsigned Space = spaceOf(Pointer);
  if (isZero(Shadow) || (Space != GlobalSpace && Space != GenericSpace) ||
      V->getType()->isAggregateType())
    return Shadow;
  // Optimised SPIR-V copies a small struct as one integer, padding and all.
  bool MayBePadded = Bits.isLoaded(V) && V->getType()->isIntegerTy();
  Value *IsBad =
      MayBePadded ? B.CreateIsNull(B.CreateNot(Shadow)) : Bits.any(Shadow);
  Bits.faultIf(E.both(IsBad, B.CreateNot(Pointers.isPrivate(Pointer))),
               SiteKind::UninitializedStore, V, {Pointers.of(Pointer).Tag});
  return Space == GenericSpace
             ? Shadow
             : B.CreateSelect(IsBad, Constant::getNullValue(Shadow->getType()),
                              Shadow);
}

void Accesses::visitLoad(LoadInst &I) {
  Value *Pointer = I.getPointerOperand();
  Type *T = I.getType();
  Value *Verdict = judge(I, {Pointer, sizeOf(T), I.getAlign(), SiteKind::Read});
  guard(I, B.CreateIsNotNull(Verdict), [&] {
    Values Own = {read(shadowOf(Pointer, Verdict), T)};
    if (holdsPointers(T))
      for (Plane Which : {Plane::Tags, Plane::Offsets})
        Own.push_back(read(planeOf(Pointer, Which), T));
    return Own;
  });
}

void Accesses::visitStore(StoreInst &I) {
  Value *Pointer = I.getPointerOperand(), *V = I.getValueOperand();
  Type *T = V->getType();
  Value *Verdict =
      judge(I, {Pointer, sizeOf(T), I.getAlign(), SiteKind::Write, V});
  guard(I, B.CreateIsNotNull(Verdict), [&] {
    write(shadowOf(Pointer, Verdict), checkStored(Pointer, V, Bits.of(V)));
    if (!holdsPointers(T)) {
      write(planeOf(Pointer, Plane::Tags),
            Constant::getNullValue(shadowType(T)));
      return Values();
    }
    Place Tags = planeOf(Pointer, Plane::Tags);
    write(Tags, Pointers.of(V).Tag);
    write(planeOf(Pointer, Plane::Offsets), Pointers.of(V).Offset);
    if (E.wants(Validity))
      E.when(B.CreateNot(Tags.Exists), [&] { escape(V); });
    return Values();
  });
}

/// Clang lists the members of a struct that it copies, by offset, size and
/// type. Those of type char may be arrays or unions, which have padding.
void Accesses::checkMembers(MemTransferInst &I, Place From) {
  const MDNode *Members = I.getMetadata(LLVMContext::MD_tbaa_struct);
  if (!Members ||
      !is_contained({GlobalSpace, GenericSpace}, I.getDestAddressSpace()))
    return;
  Value *IsShared = B.CreateNot(Pointers.isPrivate(I.getRawDest()));
  E.when(E.both(From.Exists, IsShared), [&] {
    Value *IsBad = B.getFalse();
    for (unsigned Next = 0; Next + 2 < Members->getNumOperands(); Next += 3) {
      auto Number = [&](unsigned Index) {
        return mdconst::extract<ConstantInt>(Members->getOperand(Next + Index));
      };
      uint64_t Size = Number(1)->getZExtValue();
      if (Size > sizeof(uint64_t) || !isPowerOf2_64(Size))
        continue;
      Value *Shadow = B.CreateAlignedLoad(
          B.getIntNTy(Size * 8), B.CreatePtrAdd(From.Address, Number(0)),
          Align(1));
      IsBad = E.either(IsBad, B.CreateIsNull(B.CreateNot(Shadow)));
    }
    SmallVector<uint32_t, 2> Sources = Pointers.objectsOf(I.getRawSource());
    E.faultIf(IsBad,
              {.Kind = SiteKind::UninitializedStore,
               .Objects = {Sources.begin(), Sources.end()}},
              {Pointers.of(I.getRawDest()).Tag});
  });
}

void Accesses::visitCopy(MemTransferInst &I) {
  Value *To = I.getRawDest(), *From = I.getRawSource();
  Value *Size = E.word(I.getLength());
  Value *Read =
      judge(I, {From, Size, I.getSourceAlign().valueOrOne(), SiteKind::Read});
  Value *Written = E.choose(B.CreateIsNotNull(Read), {Read}, [&] {
    return Values{judge(I, {To, Size, I.getDestAlign().valueOrOne(),
                            SiteKind::Write, From, /*IsCopy=*/true})};
  })[0];
  guard(I, B.CreateIsNotNull(Written), [&] {
    Place Shadow = shadowOf(From, Read);
    checkMembers(I, Shadow);
    copy(shadowOf(To, Written), Shadow, I);
    for (Plane Which : {Plane::Tags, Plane::Offsets})
      copy(planeOf(To, Which), planeOf(From, Which), I);
    return Values();
  });
}

void Accesses::visitFill(MemSetInst &I) {
  Value *To = I.getRawDest(), *Size = E.word(I.getLength());
  Value *Verdict = judge(I, {To, Size, I.getDestAlign().valueOrOne(),
                             SiteKind::Fill, I.getValue()});
  guard(I, B.CreateIsNotNull(Verdict), [&] {
    fill(shadowOf(To, Verdict), Bits.of(I.getValue()), Size);
    fill(planeOf(To, Plane::Tags), B.getInt8(0), Size);
    return Values();
  });
}

void Accesses::visitAtomic(Instruction &I, const Atomic &Described) {
  Value *Pointer = Described.Pointer;
  Value *Size = sizeOf(Described.Object);
  Value *Verdict = judge(
      I, {Pointer, Size, E.Layout.getABITypeAlign(Described.Object),
          Described.Kind, Described.Expected, false, Described.isNarrow()});
  orderBefore(E, Described);
  guard(I, B.CreateIsNotNull(Verdict), [&] {
    if (!I.getType()->isVoidTy())
      orderAfter(E, Described);
    Place Shadow = shadowOf(Pointer, Verdict);
    Value *Old = read(Shadow, Described.Object);
    if (Described.Kind != SiteKind::AtomicRead) {
      Value *New =
          Described.Updates ? Old : Constant::getNullValue(Old->getType());
      if (Described.Operand)
        New = E.either(New,
                       Bits.spread(Bits.of(Described.Operand), Old->getType()));
      write(Shadow, checkStored(Pointer, &I, New));
    }
    Type *T = I.getType();
    if (T->isVoidTy())
      return Values();
    Values Own(holdsPointers(T) ? 3 : 1, Constant::getNullValue(shadowType(T)));
    Own[0] = Bits.spread(Old, shadowType(T));
    return Own;
  });
}

void Accesses::startLife(Value *Variable) {
  Value *Size = B.CreateLShr(Pointers.of(Variable).Tag, tag::SizeShift);
  fill(planeOf(Variable, Plane::Shadow), B.getInt8(-1), Size);
  fill(planeOf(Variable, Plane::Tags), B.getInt8(0), Size);
}

bool Accesses::visit(Instruction &I) {
  if (std::optional<Atomic> Described = describeAtomic(I))
    visitAtomic(I, *Described);
  else if (auto *Load = dyn_cast<LoadInst>(&I))
    visitLoad(*Load);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    visitStore(*Store);
  else if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    visitCopy(*Copy);
  else if (auto *Fill = dyn_cast<MemSetInst>(&I))
    visitFill(*Fill);
  else if (!I.isLifetimeStartOrEnd())
    return false;
  if (I.isLifetimeStartOrEnd()) {
    if (cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::lifetime_start)
      startLife(I.getOperand(0));
    E.Dead.push_back(&I);
  }
  return true;
}

} // namespace oclc::check
