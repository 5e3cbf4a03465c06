#include "Backend/Check/Accesses.h"

#include "Backend/Check/Flatten.h"

using namespace llvm;

namespace oclc::check {

static unsigned spaceOf(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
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

/// A plane starts at a multiple of its variable's size, not of its alignment.
static Align inPlanes(Align Alignment) { return std::min(Alignment, Align(4)); }

Accesses::Place Accesses::planeOf(const Access &A, Plane Which) {
  Value *IsPrivate = Pointers.isPrivate(A.Pointer);
  if (isZero(IsPrivate) ||
      !(Which == Plane::Shadow ? E.wants(Validity) : Pointers.hasPlanes()))
    return {B.getFalse(), nullptr};
  return {IsPrivate, Pointers.inPlane(A.Pointer, Which), inPlanes(A.Alignment)};
}

Accesses::Place Accesses::shadowOf(const Access &A, Value *Verdict) {
  if (!E.wants(Validity) || spaceOf(A.Pointer) == PrivateSpace)
    return planeOf(A, Plane::Shadow);
  if (uint32_t Object = Pointers.sharedObjectOf(A.Pointer)) {
    const Variable &Described = E.Table.Objects[Object];
    bool IsLocal = Described.Space == LocalSpace;
    if (!IsLocal && Described.Argument == NoArgument)
      return {B.getFalse(), nullptr};
    Value *Shadow =
        E.lookout(Object, offsetof(Lookout, Shadow), B.getPtrTy(GlobalSpace));
    return {IsLocal ? B.getTrue() : B.CreateIsNotNull(Shadow),
            B.CreateInBoundsPtrAdd(Shadow, Pointers.of(A.Pointer).Offset),
            inPlanes(A.Alignment)};
  }
  Place Private = planeOf(A, Plane::Shadow);
  Place Shared = {B.CreateICmpUGT(Verdict, B.getInt64(Allowed)),
                  B.CreateIntToPtr(Verdict, B.getPtrTy())};
  if (isa<ConstantInt>(Private.Exists))
    return isZero(Private.Exists) ? Shared : Private;
  return {E.either(Private.Exists, Shared.Exists),
          B.CreateSelect(Private.Exists, Private.Address, Shared.Address)};
}

Value *Accesses::read(Place From, Type *T) {
  T = shadowType(T);
  return E.choose(From.Exists, {Constant::getNullValue(T)}, [&] {
    return Values{B.CreateAlignedLoad(T, From.Address, From.Alignment)};
  })[0];
}

void Accesses::write(Place To, Value *V) {
  E.when(To.Exists, [&] { B.CreateAlignedStore(V, To.Address, To.Alignment); });
}

void Accesses::fill(Place To, Value *Byte, Value *Size) {
  E.when(To.Exists,
         [&] { B.CreateMemSet(To.Address, Byte, Size, To.Alignment); });
}

void Accesses::copy(Place To, Place From, MemTransferInst &Like) {
  fill({E.both(To.Exists, B.CreateNot(From.Exists)), To.Address, To.Alignment},
       B.getInt8(0), Like.getLength());
  E.when(E.both(To.Exists, From.Exists), [&] {
    B.CreateMemTransferInst(Like.getIntrinsicID(), To.Address, To.Alignment,
                            From.Address, From.Alignment, Like.getLength());
  });
}

void Accesses::escape(Value *Pointer) {
  if (!Pointer->getType()->isPointerTy())
    return;
  Place Shadow = planeOf({Pointer}, Plane::Shadow);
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

void Accesses::visitLoad(LoadInst &I, const Access &A) {
  Type *T = I.getType();
  Guard Read(E, Pointers, Bits, A);
  guard(I, B.CreateIsNotNull(Read.Verdict), [&] {
    Values Own = {read(shadowOf(A, Read.Verdict), T)};
    if (holdsPointers(T))
      for (Plane Which : {Plane::Tags, Plane::Offsets})
        Own.push_back(read(planeOf(A, Which), T));
    return Own;
  });
}

void Accesses::visitStore(StoreInst &I, const Access &A) {
  Value *V = I.getValueOperand();
  Guard Write(E, Pointers, Bits, A);
  guard(I, B.CreateIsNotNull(Write.Verdict), [&] {
    Write.finish();
    write(shadowOf(A, Write.Verdict), checkStored(A.Pointer, V, Bits.of(V)));
    Place Tags = planeOf(A, Plane::Tags);
    if (!holdsPointers(V->getType())) {
      write(Tags, Constant::getNullValue(shadowType(V->getType())));
      return Values();
    }
    write(Tags, Pointers.of(V).Tag);
    write(planeOf(A, Plane::Offsets), Pointers.of(V).Offset);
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

void Accesses::visitCopy(MemTransferInst &I, const Access &From,
                         const Access &To) {
  Guard Read(E, Pointers, Bits, From);
  // The runtime must not look at a source that is not there.
  Access Checked = To;
  Checked.Source = B.CreateSelect(B.CreateIsNotNull(Read.Verdict), To.Source,
                                  Constant::getNullValue(To.Source->getType()));
  Guard Write(E, Pointers, Bits, Checked);
  guard(
      I,
      E.both(B.CreateIsNotNull(Read.Verdict), B.CreateIsNotNull(Write.Verdict)),
      [&] {
        Write.finish();
        Place Shadow = shadowOf(From, Read.Verdict);
        checkMembers(I, Shadow);
        copy(shadowOf(To, Write.Verdict), Shadow, I);
        for (Plane Which : {Plane::Tags, Plane::Offsets})
          copy(planeOf(To, Which), planeOf(From, Which), I);
        return Values();
      });
}

void Accesses::visitFill(MemSetInst &I, const Access &A) {
  Guard Write(E, Pointers, Bits, A);
  guard(I, B.CreateIsNotNull(Write.Verdict), [&] {
    Write.finish();
    fill(shadowOf(A, Write.Verdict), Bits.of(I.getValue()), A.Size);
    fill(planeOf(A, Plane::Tags), B.getInt8(0), A.Size);
    return Values();
  });
}

void Accesses::visitAtomic(Instruction &I, const Access &A) {
  Atomic Described = *describeAtomic(I);
  Value *Pointer = A.Pointer;
  Value *Verdict = Guard(E, Pointers, Bits, A).Verdict;
  orderBefore(E, Described);
  guard(I, B.CreateIsNotNull(Verdict), [&] {
    if (!I.getType()->isVoidTy())
      orderAfter(E, Described);
    Place Shadow = shadowOf(A, Verdict);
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

/// After a pipe's function, which gives 0 if it has moved the packet.
void Accesses::checkPacket(Instruction &I, const Access &A, Value *Verdict) {
  bool Sends = A.Kind == SiteKind::Read;
  // With a reservation, it fails only if that does not hold the index.
  if (builtinOf(I).ends_with("_4"))
    E.faultIf(B.CreateIsNotNull(&I),
              {.Kind = SiteKind::PacketIndex,
               .Builtin = Sends ? "write_pipe" : "read_pipe"},
              {I.getOperand(2)});
  // Any part of it may be padding.
  constexpr uint64_t MaxSize = 128;
  const auto *Size = dyn_cast<ConstantInt>(A.Size);
  if (!Sends || !Size || Size->isZero() || Size->getZExtValue() > MaxSize)
    return;
  Value *Shadow =
      read(shadowOf(A, Verdict),
           FixedVectorType::get(B.getInt8Ty(), Size->getZExtValue()));
  if (isZero(Shadow))
    return;
  SmallVector<uint32_t, 2> Sources = Pointers.objectsOf(A.Pointer);
  E.faultIf(B.CreateNot(Bits.any(B.CreateNot(Shadow))),
            {.Kind = SiteKind::UninitializedStore,
             .Objects = {Sources.begin(), Sources.end()}});
}

void Accesses::visitCall(Instruction &I, const Access &A) {
  Guard Own(E, Pointers, Bits, A);
  guard(I, B.CreateIsNotNull(Own.Verdict), [&] {
    Own.finish();
    bool IsPipe = !I.getType()->isVoidTy();
    if (IsPipe)
      checkPacket(I, A, Own.Verdict);
    if (A.Kind == SiteKind::Write)
      E.when(IsPipe ? B.CreateIsNull(&I) : B.getTrue(), [&] {
        fill(shadowOf(A, Own.Verdict), B.getInt8(0), A.Size);
        fill(planeOf(A, Plane::Tags), B.getInt8(0), A.Size);
      });
    return IsPipe ? Values{Constant::getNullValue(I.getType())} : Values();
  });
}

void Accesses::startLife(Value *Variable) {
  Value *Size = B.CreateLShr(Pointers.of(Variable).Tag, tag::SizeShift);
  Access Whole = {Variable, Size,
                  commonAlignment(Variable->getPointerAlignment(E.Layout),
                                  cast<ConstantInt>(Size)->getZExtValue())};
  fill(planeOf(Whole, Plane::Shadow), B.getInt8(-1), Size);
  fill(planeOf(Whole, Plane::Tags), B.getInt8(0), Size);
}

bool Accesses::visit(Instruction &I) {
  if (I.isLifetimeStartOrEnd()) {
    if (cast<IntrinsicInst>(I).getIntrinsicID() == Intrinsic::lifetime_start)
      startLife(I.getOperand(0));
    E.Dead.push_back(&I);
    return true;
  }
  SmallVector<Access, 2> Own = accessesOf(I);
  if (Own.empty())
    return false;
  if (Own[0].Kind >= SiteKind::AtomicRead)
    visitAtomic(I, Own[0]);
  else if (auto *Load = dyn_cast<LoadInst>(&I))
    visitLoad(*Load, Own[0]);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    visitStore(*Store, Own[0]);
  else if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    visitCopy(*Copy, Own[0], Own[1]);
  else if (auto *Fill = dyn_cast<MemSetInst>(&I))
    visitFill(*Fill, Own[0]);
  else
    visitCall(I, Own[0]);
  return true;
}

} // namespace oclc::check
