#include "Backend/CPU/Lower/KnownLaunch.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Base/Types.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace oclc {

static bool isFactor(const Value &V) {
  return any_of(V.users(), [](const User *By) {
    return isa<CastInst>(By)
               ? isFactor(*By)
               : cast<Instruction>(By)->getOpcode() == Instruction::Mul;
  });
}

/// The integers that an argument consists of, each with its offset within it.
static SmallVector<std::pair<Value *, uint64_t>>
numbersIn(Argument &Parameter) {
  if (Parameter.getType()->isIntegerTy())
    return {{&Parameter, 0}};
  SmallVector<std::pair<Value *, uint64_t>> Numbers;
  for (User *By : Parameter.users())
    if (isa<ExtractElementInst>(By) && By->getType()->isIntegerTy())
      if (const auto *Index = dyn_cast<ConstantInt>(By->getOperand(1));
          Index && Index->getValue().ult(elementCount(Parameter.getType())))
        Numbers.emplace_back(By, Index->getZExtValue() *
                                     By->getType()->getScalarSizeInBits() / 8);
  return Numbers;
}

void assumeArguments(KernelUnit &Kernel, const LaunchFacts &Facts) {
  LaunchFacts &Assumes = Kernel.Code.Assumes;
  forEachHandle(Kernel, Facts, ArgumentKind::Sampler,
                [](Argument &Sampler, uint32_t Handle) {
                  Sampler.replaceAllUsesWith(
                      ConstantInt::get(Sampler.getType(), samplerOf(Handle)));
                });
  for (auto [Described, Parameter] :
       zip(Kernel.Info.Arguments, Kernel.Body->args())) {
    if (Described.Kind != ArgumentKind::Value)
      continue;
    for (auto [Number, Offset] : numbersIn(Parameter)) {
      uint64_t Word = (Described.Offset + Offset) / 4;
      unsigned Bits = Number->getType()->getIntegerBitWidth();
      auto Ones = Bits == 32 ? &LaunchFacts::Ones : &LaunchFacts::WideOnes;
      if ((Bits != 32 && Bits != 64) || Word >= 64 ||
          !(Facts.*Ones >> Word & 1) || !isFactor(*Number) ||
          !Kernel.Allowed.take(Shortcut::KnownLaunch))
        continue;
      Assumes.*Ones |= 1ULL << Word;
      Number->replaceAllUsesWith(ConstantInt::get(Number->getType(), 1));
    }
  }
}

/// Groups of one work-item need not be groups at all.
static void dissolveGroups(Function &F) {
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    IRBuilder<> B(Each.Call);
    if (Each.Which == Primitive::Barrier) {
      Each.replaceWith(nullptr);
    } else if (Each.Which == Primitive::NumGroups) {
      Each.replaceWith(createQuery(B, Primitive::GlobalSize, Each.dimension()));
    } else if (Each.Which == Primitive::GroupId) {
      Value *Id = createQuery(B, Primitive::GlobalId, Each.dimension());
      Each.replaceWith(B.CreateSub(
          Id, createQuery(B, Primitive::GlobalOffset, Each.dimension())));
    }
  }
}

void assumeLocalSize(KernelUnit &Kernel, const LaunchFacts &Facts) {
  KernelInfo &Info = Kernel.Info;
  if (!Facts.LocalSize[0] || !Kernel.Use.Any ||
      !Kernel.Allowed.take(Shortcut::KnownLaunch))
    return;
  Info.RequiredGroupSize = Kernel.Code.Assumes.LocalSize = Facts.LocalSize;
  Info.NeedsUniformGroups = true;
  foldGroupSize(*Kernel.Body, Info);
  if (Info.requiredItems() == 1 && !Info.hasLocalMemory() &&
      !Kernel.Use.SubGroups && !Kernel.Use.Collectives)
    dissolveGroups(*Kernel.Body);
}

/// The argument or variable that all of \p Pointer's values come from, or null.
static const Value *objectOf(const Value *Pointer) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/16);
  if (Objects.size() != 1 || !isa<Argument, GlobalVariable>(Objects.front()))
    return nullptr;
  // An index may lead to another buffer.
  for (const Value *At = Pointer; const auto *Step = dyn_cast<GEPOperator>(At);
       At = Step->getPointerOperand())
    if (any_of(Step->indices(),
               [](const Value *Index) { return mayLeaveObject(*Index); }))
      return nullptr;
  return Objects.front();
}

void separateMemory(KernelUnit &Kernel, const LaunchFacts &Facts) {
  constexpr size_t MaxObjects = 32;
  MapVector<const Value *, SmallVector<Instruction *>> Accesses;
  unsigned Buffers = 0;
  bool WritesBuffer = false;
  for (Instruction &I : instructions(Kernel.Body)) {
    const Value *Pointer =
        I.isAtomic() ? nullptr : getLoadStorePointerOperand(&I);
    const Value *Object = Pointer ? objectOf(Pointer) : nullptr;
    unsigned Space =
        Object ? Object->getType()->getPointerAddressSpace() : PrivateSpace;
    if (Space == PrivateSpace)
      continue;
    bool IsBuffer = isa<Argument>(Object) && Space != LocalSpace;
    Buffers += IsBuffer && !Accesses.contains(Object);
    WritesBuffer |= IsBuffer && isa<StoreInst>(I);
    Accesses[Object].push_back(&I);
  }
  if (Accesses.size() < 2 || Accesses.size() > MaxObjects ||
      !Kernel.Allowed.allows(Shortcut::DisjointBuffers))
    return;
  bool &AreDisjoint = Kernel.Code.Assumes.AreDisjoint;
  AreDisjoint = Facts.AreDisjoint && WritesBuffer && Buffers > 1 &&
                Kernel.Allowed.take(Shortcut::DisjointBuffers);

  // Each object in local memory is apart from all else in any launch.
  auto AreApart = [&](const Value *Left, const Value *Right) {
    auto IsLocal = [](const Value *V) {
      return V->getType()->getPointerAddressSpace() == LocalSpace;
    };
    return Left != Right && (AreDisjoint || IsLocal(Left) || IsLocal(Right));
  };
  LLVMContext &Context = Kernel.Body->getContext();
  MDBuilder Builder(Context);
  MDNode *Domain = Builder.createAnonymousAliasScopeDomain();
  SmallVector<Metadata *> Scopes;
  while (Scopes.size() < Accesses.size())
    Scopes.push_back(Builder.createAnonymousAliasScope(Domain));
  for (auto [Own, Scope] : zip(Accesses, Scopes)) {
    SmallVector<Metadata *> Others;
    for (auto [Other, OtherScope] : zip(Accesses, Scopes))
      if (AreApart(Own.first, Other.first))
        Others.push_back(OtherScope);
    for (Instruction *I : Own.second) {
      I->setMetadata(LLVMContext::MD_alias_scope, MDNode::get(Context, Scope));
      I->setMetadata(LLVMContext::MD_noalias, MDNode::get(Context, Others));
    }
  }
}

} // namespace oclc
