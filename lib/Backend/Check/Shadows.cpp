#include "Backend/Check/Shadows.h"

#include "Backend/Check/Atomics.h"
#include "Backend/Check/Flatten.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace oclc::check {

Shadows::Shadows(Emitter &E, Origins &Pointers)
    : E(E), B(E.B), Pointers(Pointers) {
  if (E.wants(Validity))
    findSuspects();
}

/// The address of an instruction that gives what it reads, or null.
static Value *readAddress(Instruction &I) {
  if (std::optional<Atomic> Described = describeAtomic(I))
    return Described->Pointer;
  return isa<LoadInst>(I) ? I.getOperand(0) : nullptr;
}

void Shadows::findSuspects() {
  SmallVector<const Value *> Pending;
  for (Instruction *I : E.instructions())
    if (isUnassigned(*I) || readAddress(*I))
      Pending.push_back(I);
  while (!Pending.empty()) {
    const Value *V = Pending.pop_back_val();
    if (V->getType()->isVoidTy() || !Suspects.insert(V).second)
      continue;
    for (const Use &Each : V->uses()) {
      const auto *By = cast<Instruction>(Each.getUser());
      if (const Function *Callee = keptCallee(*By))
        Pending.push_back(Callee->getArg(Each.getOperandNo()));
      else if (isa<ReturnInst>(By))
        append_range(Pending, By->getFunction()->users());
      else
        Pending.push_back(By);
    }
  }
}

Value *Shadows::of(Value *V) {
  Value *Shadow = Known.lookup(V);
  return Shadow ? Shadow : Constant::getNullValue(shadowType(V->getType()));
}

void Shadows::replace(Instruction *Access, Value *Result, Value *Shadow) {
  if (isZero(Shadow))
    return;
  Known[Result] = Shadow;
  Accesses[Result] = Access;
  Suspects.insert(Result);
}

static unsigned partsOf(Type *T) {
  return T->isStructTy() ? T->getStructNumElements() : T->getArrayNumElements();
}

Value *Shadows::any(Value *Shadow) {
  Type *T = Shadow->getType();
  if (isZero(Shadow))
    return B.getFalse();
  if (T->isVectorTy())
    return B.CreateIsNotNull(B.CreateOrReduce(Shadow));
  if (!T->isAggregateType())
    return B.CreateIsNotNull(Shadow);
  Value *Found = B.getFalse();
  for (unsigned Part = 0; Part < partsOf(T); ++Part)
    Found = E.either(Found, any(B.CreateExtractValue(Shadow, Part)));
  return Found;
}

Value *Shadows::spread(Value *Shadow, Type *To) {
  Value *Clean = Constant::getNullValue(To);
  if (isZero(Shadow))
    return Clean;
  if (To->isAggregateType()) {
    for (unsigned Part = 0; Part < partsOf(To); ++Part)
      Clean = B.CreateInsertValue(
          Clean, spread(Shadow, ExtractValueInst::getIndexedType(To, Part)),
          Part);
    return Clean;
  }
  auto *From = dyn_cast<VectorType>(Shadow->getType());
  auto *Vector = dyn_cast<VectorType>(To);
  if (From && Vector && From->getElementCount() == Vector->getElementCount())
    return B.CreateSExt(B.CreateIsNotNull(Shadow), To);
  Value *Element = B.CreateSExt(any(Shadow), To->getScalarType());
  return Vector ? B.CreateVectorSplat(Vector->getElementCount(), Element)
                : Element;
}

Value *Shadows::ofOperands(Instruction &I) {
  Type *T = shadowType(I.getType());
  Value *Shadow = Constant::getNullValue(T);
  for (Value *Operand : I.operand_values())
    if (Value *Own = Known.lookup(Operand))
      Shadow = T->isAggregateType() ? spread(E.either(any(Shadow), any(Own)), T)
                                    : E.either(Shadow, spread(Own, T));
  return Shadow;
}

Value *Shadows::ofBinary(BinaryOperator &I) {
  Value *Left = of(I.getOperand(0)), *Right = of(I.getOperand(1));
  if (I.isShift())
    return E.either(isZero(Left) ? Left
                                 : B.CreateFreeze(B.CreateBinOp(
                                       I.getOpcode(), Left, I.getOperand(1))),
                    spread(Right, Left->getType()));
  if (I.getOpcode() != Instruction::And && I.getOpcode() != Instruction::Or)
    return E.either(Left, Right);
  // A known 0 decides an `and`, and a known 1 an `or`.
  auto Open = [&](unsigned Operand, Value *Shadow) {
    Value *V = I.getOperand(Operand);
    return E.either(I.getOpcode() == Instruction::Or ? B.CreateNot(V) : V,
                    Shadow);
  };
  return B.CreateAnd({E.either(Left, Right), Open(0, Left), Open(1, Right)});
}

/// An element that the mask leaves open is padding.
Value *Shadows::ofShuffle(ShuffleVectorInst &I) {
  SmallVector<int> Picked, Kept;
  for (auto [Index, From] : enumerate(I.getShuffleMask())) {
    Picked.push_back(std::max(From, 0));
    Kept.push_back(From < 0 ? I.getShuffleMask().size() : Index);
  }
  Value *Shadow =
      B.CreateShuffleVector(of(I.getOperand(0)), of(I.getOperand(1)), Picked);
  return B.CreateShuffleVector(Shadow,
                               Constant::getNullValue(Shadow->getType()), Kept);
}

Value *Shadows::ofCall(CallInst &Call) {
  StringRef Name = builtinOf(Call);
  Type *T = shadowType(Call.getType());
  auto Of = [&](unsigned Index) { return of(Call.getArgOperand(Index)); };
  if (Name == "select") {
    Value *Choice = Call.getArgOperand(2);
    Choice =
        T->isVectorTy() ? B.CreateIsNeg(Choice) : B.CreateIsNotNull(Choice);
    return E.either(B.CreateSelect(Choice, Of(1), Of(0)), spread(Of(2), T));
  }
  if (Name == "bitselect") {
    Value *Mask = B.CreateBitCast(Call.getArgOperand(2), T);
    return B.CreateOr({B.CreateAnd(Of(0), B.CreateNot(Mask)),
                       B.CreateAnd(Of(1), Mask), Of(2)});
  }
  // These may leave out any element.
  if (Name == "shuffle" || Name == "shuffle2" || Name == "cross") {
    Value *All = Name == "shuffle2" ? B.CreateAnd(Of(0), Of(1)) : Of(0);
    return spread(B.CreateAndReduce(All), T);
  }
  // These give the value of another work-item, or come from the runtime.
  if (!Call.getCalledFunction() || Name.contains("broadcast") ||
      Name.contains("group_shuffle") || Name.contains("group_rotate") ||
      Name.contains("clustered_rotate") || Name.starts_with("read_image"))
    return Constant::getNullValue(T);
  return ofOperands(Call);
}

Value *Shadows::compute(Instruction &I) {
  Type *T = shadowType(I.getType());
  auto Of = [&](unsigned Operand) { return of(I.getOperand(Operand)); };
  switch (I.getOpcode()) {
  case Instruction::PHI:
    Phis.push_back(cast<PHINode>(&I));
    return IRBuilder<>(&I).CreatePHI(T, I.getNumOperands());
  case Instruction::Freeze:
    return isUnassigned(I) ? spread(B.getTrue(), T) : Of(0);
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return ofBinary(cast<BinaryOperator>(I));
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return B.CreateIntCast(Of(0), T, isa<SExtInst>(I));
  case Instruction::BitCast:
  case Instruction::AddrSpaceCast:
    return B.CreateBitCast(Of(0), T);
  case Instruction::Select: {
    Value *Chosen =
        Of(1) == Of(2) ? Of(1) : B.CreateSelect(I.getOperand(0), Of(1), Of(2));
    return T->isAggregateType() ? Chosen : E.either(Chosen, spread(Of(0), T));
  }
  case Instruction::ExtractElement:
    return E.either(
        B.CreateFreeze(B.CreateExtractElement(Of(0), I.getOperand(1))),
        spread(Of(1), T));
  case Instruction::InsertElement:
    return E.either(
        B.CreateFreeze(B.CreateInsertElement(Of(0), Of(1), I.getOperand(2))),
        spread(Of(2), T));
  case Instruction::ShuffleVector:
    return ofShuffle(cast<ShuffleVectorInst>(I));
  case Instruction::ExtractValue:
    return B.CreateExtractValue(Of(0), cast<ExtractValueInst>(I).getIndices());
  case Instruction::InsertValue:
    return B.CreateInsertValue(Of(0), Of(1),
                               cast<InsertValueInst>(I).getIndices());
  case Instruction::Call:
    return ofCall(cast<CallInst>(I));
  default:
    return ofOperands(I);
  }
}

void Shadows::visit(Instruction &I) {
  auto IsSuspect = [&](Value *V) { return Known.contains(V); };
  if (!E.wants(Validity) || I.getType()->isVoidTy() ||
      !(isa<PHINode>(I)
            ? Suspects.contains(&I)
            : isUnassigned(I) || any_of(I.operand_values(), IsSuspect)))
    return;
  if (Value *Shadow = compute(I); !isZero(Shadow))
    Known[&I] = Shadow;
}

void Shadows::finish() {
  for (PHINode *Phi : Phis)
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      cast<PHINode>(of(Phi))->addIncoming(of(Incoming), From);
}

void Shadows::faultIf(Value *Condition, SiteKind Kind, Value *V,
                      Values Details) {
  if (isZero(Condition))
    return;
  constexpr size_t MaxReached = 256;
  SmallSetVector<Value *, 16> Reached;
  SmallSetVector<uint32_t, 4> Sources;
  Reached.insert(V);
  auto Follow = [&](const auto &Operands) {
    for (Value *Each : Operands)
      if (Suspects.contains(Each))
        Reached.insert(Each);
  };
  for (size_t Next = 0; Next < std::min(Reached.size(), MaxReached); ++Next) {
    Instruction *I = Accesses.lookup(Reached[Next]);
    I = I ? I : dyn_cast<Instruction>(Reached[Next]);
    if (!I || keptCallee(*I))
      Follow(acrossCalls(*Reached[Next]));
    else if (isUnassigned(*I))
      Sources.insert(Pointers.objectFor(I));
    else if (Value *Address = readAddress(*I))
      Sources.insert_range(Pointers.objectsOf(Address));
    else
      Follow(I->operand_values());
  }
  E.faultIf(Condition,
            {.Kind = Kind, .Objects = {Sources.begin(), Sources.end()}},
            std::move(Details));
}

void Shadows::require(Value *V, SiteKind Kind) { faultIf(any(of(V)), Kind, V); }

} // namespace oclc::check
