#include "Backend/Check/Origins.h"

#include "Backend/Check/Flatten.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace oclc::check {

bool holdsPointers(const Type *T) {
  return T->isPointerTy() ||
         (T->isAggregateType() && any_of(T->subtypes(), holdsPointers));
}

Type *shadowType(Type *T) {
  LLVMContext &Context = T->getContext();
  if (T->isArrayTy())
    return ArrayType::get(shadowType(T->getArrayElementType()),
                          T->getArrayNumElements());
  if (const auto *Struct = dyn_cast<StructType>(T))
    return StructType::get(Context,
                           to_vector(map_range(T->subtypes(), shadowType)),
                           Struct->isPacked());
  // Pointers and handles have no size of their own.
  unsigned Bits = T->getScalarSizeInBits();
  return T->getWithNewType(IntegerType::get(Context, Bits ? Bits : 64));
}

Origins::Origins(Emitter &E) : E(E), B(E.B) {
  SmallVector<Instruction *> All = E.instructions();
  HasPlanes = any_of(All, [&](const Instruction *I) {
    return isa<LoadInst>(I) && !E.accessesThread(*I) &&
           holdsPointers(I->getType()) &&
           is_contained({PrivateSpace, GenericSpace},
                        getLoadStoreAddressSpace(I));
  });
  unsigned Planes = 1 + E.wants(Validity) + 2 * HasPlanes;
  for (Instruction *I : All)
    if (auto *Variable = dyn_cast<AllocaInst>(I);
        Variable && I->getParent()->isEntryBlock()) {
      objectFor(Variable);
      if (Planes > 1)
        Variable->setAllocatedType(
            ArrayType::get(Variable->getAllocatedType(), Planes));
    }
  // Callers come first, so that each search is short.
  for (Function *F : drop_begin(E.Functions))
    for (Argument &Parameter : F->args())
      if (Parameter.getType()->isPointerTy()) {
        Bases Found = basesOf(&Parameter);
        ParameterBases[&Parameter] = std::move(Found);
      }
  // The runtime finds an image by its descriptor.
  for (Argument &Parameter : E.Kernel.args())
    if (const auto *T = dyn_cast<TargetExtType>(Parameter.getType());
        T && T->getName().ends_with("Image"))
      objectFor(&Parameter);
}

static std::string nameOf(const GlobalVariable &Variable) {
  SmallVector<DIGlobalVariableExpression *, 1> Descriptions;
  Variable.getDebugInfo(Descriptions);
  if (!Descriptions.empty())
    return Descriptions.front()->getVariable()->getName().str();
  // Clang puts the name of its function first.
  std::string Name = sourceNameOf(Variable);
  return Name.substr(Name.rfind('.') + 1);
}

uint32_t Origins::objectFor(Value *Root) {
  if (uint32_t Object = Objects.lookup(Root))
    return Object;
  Type *T = Root->getType();
  Variable New;
  if (const auto *Parameter = dyn_cast<Argument>(Root)) {
    New.Argument = Parameter->getArgNo();
    New.Space = T->isPointerTy() ? AddressSpace(T->getPointerAddressSpace())
                                 : GlobalSpace;
  } else if (const auto *Global = dyn_cast<GlobalVariable>(Root)) {
    New = {nameOf(*Global),
           Global->isConstant() ? ConstantSpace
                                : AddressSpace(Global->getAddressSpace()),
           NoArgument, E.Layout.getTypeAllocSize(Global->getValueType())};
  } else {
    New.Name = variableName(*cast<Instruction>(Root));
    if (const auto *Private = dyn_cast<AllocaInst>(Root))
      New.Size = *Private->getAllocationSize(E.Layout);
  }
  return Objects[Root] = E.addObject(std::move(New));
}

static bool isRoot(const Value *V) {
  const auto *Parameter = dyn_cast<Argument>(V);
  return Parameter
             ? !Parameter->hasByValAttr() && !staysCall(*Parameter->getParent())
             : isa<GlobalVariable, AllocaInst>(V);
}

Origin Origins::ofRoot(Value *Root) {
  uint32_t Object = objectFor(Root);
  const Variable &Described = E.Table.Objects[Object];
  if (isa<Argument>(Root))
    return {E.lookout(Object, offsetof(Lookout, Tag)), B.getInt64(0)};
  uint64_t Flags = 0;
  if (isa<AllocaInst>(Root))
    Flags = tag::Private;
  else if (Described.Space == ConstantSpace)
    Flags = tag::WatchWrites;
  else if (E.wants(Races) ||
           (Described.Space == LocalSpace && E.wants(Validity)))
    Flags = tag::WatchReads | tag::WatchWrites;
  return {B.getInt64(tag::make(Object, Described.Size, Flags)), B.getInt64(0)};
}

static Origin unknownOrigin(IRBuilderBase &B) {
  return {B.getInt64(tag::make(UnknownObject, tag::MaxSize)),
          B.getInt64(UnknownOffset)};
}

Origin Origins::of(Value *V) {
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  if (V->getType()->isAggregateType()) {
    Constant *None = Constant::getNullValue(shadowType(V->getType()));
    return {None, None};
  }
  if (isRoot(V)) {
    Origin Own = ofRoot(V);
    return Known[V] = Own;
  }
  if (isa<ConstantPointerNull, UndefValue>(V) || isUnassigned(*V))
    return {B.getInt64(tag::make(NullObject, 0)), B.getInt64(0)};
  if (isa<Constant>(V)) {
    APInt Distance(64, 0);
    Value *Base = V->stripAndAccumulateConstantOffsets(
        E.Layout, Distance, /*AllowNonInbounds=*/true);
    if (Base != V) {
      Origin Start = of(Base);
      return {Start.Tag, B.CreateAdd(Start.Offset, B.getInt(Distance))};
    }
  }
  return unknownOrigin(B);
}

/// The values from which \p Pointer is derived.
Origins::Bases Origins::basesOf(Value *Pointer, bool CrossesCalls) {
  SmallSetVector<Value *, 8> Reached;
  Reached.insert(Pointer);
  Bases Found;
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Value *V = Reached[Next];
    if (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator>(V))
      Reached.insert(cast<User>(V)->getOperand(0));
    else if (isa<PHINode, SelectInst>(V))
      Reached.insert_range(
          drop_begin(cast<User>(V)->operand_values(), isa<SelectInst>(V)));
    else if (auto Earlier = ParameterBases.find(V);
             CrossesCalls && Earlier != ParameterBases.end())
      Reached.insert_range(Earlier->second);
    else if (auto Sources = acrossCalls(*V); CrossesCalls && !Sources.empty())
      Reached.insert_range(Sources);
    else
      Found.push_back(V);
  }
  return Found;
}

SmallVector<uint32_t, 2> Origins::objectsOf(Value *Pointer) {
  SmallVector<uint32_t, 2> Found;
  for (Value *Base : basesOf(Pointer))
    if (isRoot(Base))
      Found.push_back(objectFor(Base));
    else if (isa<Instruction>(Base) && !isUnassigned(*Base))
      Found.push_back(UnknownObject);
  return Found;
}

uint32_t Origins::sharedObjectOf(Value *Pointer) {
  Bases All = basesOf(Pointer);
  return All.size() == 1 && isRoot(All[0]) && !isa<AllocaInst>(All[0])
             ? objectFor(All[0])
             : NullObject;
}

Value *Origins::lookoutTag(uint32_t Object) {
  const Variable &Described = E.Table.Objects[Object];
  if (Described.Argument != NoArgument)
    return E.lookout(Object, offsetof(Lookout, OwnTag));
  return B.getInt64(
      tag::make(Object, Described.Size,
                Described.Space == ConstantSpace ? tag::WatchWrites : 0));
}

Origin Origins::lookUp(Value *Pointer) {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (Space == PrivateSpace)
    return unknownOrigin(B);
  LooksUp = true;
  Value *Tag = E.call(offsetof(Thread, Find), {Pointer, B.getInt64(Space)});
  return {Tag, E.call(offsetof(Thread, OffsetIn), {Tag, Pointer})};
}

void Origins::set(Value *V, Origin Stored) {
  if (V->getType()->isPointerTy()) {
    Values Found =
        E.choose(B.CreateIsNull(Stored.Tag), {Stored.Tag, Stored.Offset}, [&] {
          auto [Tag, Offset] = lookUp(V);
          return Values{Tag, Offset};
        });
    Stored = {Found[0], Found[1]};
  }
  Known[V] = Stored;
}

/// The address that \p Number is computed from by offsets and masks, if there
/// is just one.
static PtrToIntInst *addressIn(Value *Number) {
  constexpr size_t MaxTerms = 16;
  SmallVector<Value *> Terms = {Number};
  SmallVector<PtrToIntInst *, 1> Found;
  for (size_t Next = 0; Next < Terms.size(); ++Next) {
    auto *I = dyn_cast<Instruction>(Terms[Next]);
    if (Next == MaxTerms || isa_and_nonnull<PHINode, SelectInst>(I))
      return nullptr;
    if (auto *Address = dyn_cast_or_null<PtrToIntInst>(I))
      Found.push_back(Address);
    else if (I && is_contained(
                      {Instruction::Add, Instruction::Sub, Instruction::And},
                      I->getOpcode()))
      append_range(Terms, I->operand_values());
  }
  return Found.size() == 1 ? Found[0] : nullptr;
}

void Origins::visit(Instruction &I) {
  if (!holdsPointers(I.getType()) || isa<AllocaInst>(I) || isUnassigned(I))
    return;
  auto Of = [&](unsigned Operand) { return of(I.getOperand(Operand)); };
  Origin Own = {};
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    Type *T = shadowType(I.getType());
    IRBuilder<> Before(Phi);
    Bases All = basesOf(Phi, /*CrossesCalls=*/false);
    bool HasOneTag =
        All.size() == 1 && (isRoot(All[0]) || isa<Argument>(All[0]));
    Own = {HasOneTag ? of(All[0]).Tag : Before.CreatePHI(T, 2),
           Before.CreatePHI(T, 2)};
    Phis.push_back(Phi);
  } else if (isa<GetElementPtrInst>(I)) {
    Own = Of(0);
    Value *Step = emitGEPOffset(&B, E.Layout, &I, /*NoAssumptions=*/true);
    Own.Offset = isZero(Own.Offset) ? Step : B.CreateAdd(Own.Offset, Step);
  } else if (isa<AddrSpaceCastInst, BitCastInst, FreezeInst>(I)) {
    Own = Of(0);
  } else if (isa<SelectInst>(I)) {
    Origin True = Of(1), False = Of(2);
    Own = {B.CreateSelect(I.getOperand(0), True.Tag, False.Tag),
           B.CreateSelect(I.getOperand(0), True.Offset, False.Offset)};
  } else if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    Own = Of(0);
    if (holdsPointers(I.getOperand(1)->getType()))
      Own = {
          B.CreateInsertValue(Own.Tag, Of(1).Tag, Insert->getIndices()),
          B.CreateInsertValue(Own.Offset, Of(1).Offset, Insert->getIndices())};
  } else if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    return set(&I, {B.CreateExtractValue(Of(0).Tag, Extract->getIndices()),
                    B.CreateExtractValue(Of(0).Offset, Extract->getIndices())});
  } else if (PtrToIntInst *Address =
                 isa<IntToPtrInst>(I) &&
                         I.getType()->getPointerAddressSpace() == PrivateSpace
                     ? addressIn(I.getOperand(0))
                     : nullptr) {
    // The runtime does not know where private variables are.
    Own = of(Address->getPointerOperand());
    Own.Offset = B.CreateAdd(
        Own.Offset, B.CreateSub(E.word(I.getOperand(0)), E.word(Address)));
  } else if (I.getType()->isPointerTy() && !I.use_empty()) {
    Own = lookUp(&I);
  } else {
    return;
  }
  Known[&I] = Own;
}

void Origins::finish() {
  if (!LooksUp)
    return;
  B.SetInsertPoint(E.Kernel.front().getTerminator());
  for (Argument &Parameter : E.Kernel.args())
    if (Parameter.getType()->isPointerTy() && isRoot(&Parameter))
      objectFor(&Parameter);
  Value *Lookouts = E.constant(offsetof(Thread, Lookouts), B.getPtrTy());
  for (auto [Root, Object] : Objects)
    if (E.Table.Objects[Object].Space == LocalSpace)
      B.CreateStore(
          E.word(Root),
          B.CreatePtrAdd(Lookouts, B.getInt64(Object * sizeof(Lookout) +
                                              offsetof(Lookout, Start))));
}

void Origins::finishFunction() {
  for (PHINode *Phi : std::exchange(Phis, {})) {
    Origin Own = of(Phi);
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
      Origin Given = of(Incoming);
      if (auto *Tag = dyn_cast<PHINode>(Own.Tag))
        Tag->addIncoming(Given.Tag, From);
      cast<PHINode>(Own.Offset)->addIncoming(Given.Offset, From);
    }
  }
}

Value *Origins::isPrivate(Value *Pointer) {
  if (!is_contained({PrivateSpace, GenericSpace},
                    Pointer->getType()->getPointerAddressSpace()))
    return B.getFalse();
  return B.CreateIsNotNull(B.CreateAnd(of(Pointer).Tag, tag::Private));
}

Value *Origins::inPlane(Value *Pointer, Plane Which) {
  Value *Size = B.CreateLShr(of(Pointer).Tag, tag::SizeShift);
  unsigned Index = unsigned(Which) + E.wants(Validity);
  return B.CreatePtrAdd(B.CreateAddrSpaceCast(Pointer, B.getPtrTy()),
                        B.CreateMul(Size, B.getInt64(Index)));
}

} // namespace oclc::check
