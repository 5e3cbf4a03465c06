#include "Backend/CPU/Lower/KnownLaunch.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/Passes/LocalMemory.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace oclc {

static bool isFactor(const Value &V) {
  return any_of(V.users(), [](const User *By) {
    return isa<CastInst>(By)
               ? isFactor(*By)
               : cast<Instruction>(By)->getOpcode() == Instruction::Mul;
  });
}

/// Whether \p V is a term of an index, which mayLeaveObject() would suspect.
static bool isOffset(const Value &V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  return any_of(V.users(), [&](const User *By) {
    unsigned Opcode = cast<Instruction>(By)->getOpcode();
    bool Passes = is_contained<unsigned>({Instruction::Add, Instruction::Sub,
                                          Instruction::Shl, Instruction::PHI,
                                          Instruction::Select},
                                         Opcode) ||
                  (Opcode == Instruction::Mul &&
                   any_of(By->operands(), IsaPred<Constant>));
    return isa<GetElementPtrInst>(By) ||
           (Passes && Depth < MaxDepth && isOffset(*By, Depth + 1));
  });
}

/// Nothing writes a struct argument: see copyStructArguments().
static void addMembers(Value &Pointer, int64_t Offset, uint64_t Size,
                       NumberList &Numbers) {
  for (User *By : Pointer.users()) {
    const DataLayout &Sizes = cast<Instruction>(By)->getDataLayout();
    auto *Step = dyn_cast<GEPOperator>(By);
    if (APInt More(64, 0); Step && Step->accumulateConstantOffset(Sizes, More))
      addMembers(*By, Offset + More.getSExtValue(), Size, Numbers);
    else if (isa<LoadInst>(By) && By->getType()->isIntegerTy() &&
             uint64_t(Offset) < Size)
      Numbers.emplace_back(By, Offset);
  }
}

/// The integers that an argument consists of, each with its offset within it.
static NumberList numbersIn(Argument &Parameter, uint64_t Size) {
  if (Parameter.getType()->isIntegerTy())
    return {{&Parameter, 0}};
  NumberList Numbers;
  if (Parameter.hasByValAttr())
    addMembers(Parameter, 0, Size, Numbers);
  for (User *By : Parameter.users())
    if (isa<ExtractElementInst>(By) && By->getType()->isIntegerTy())
      if (const auto *Index = dyn_cast<ConstantInt>(By->getOperand(1));
          Index && Index->getValue().ult(elementCount(Parameter.getType())))
        Numbers.emplace_back(By, Index->getZExtValue() *
                                     By->getType()->getScalarSizeInBits() / 8);
  return Numbers;
}

NumberList argumentNumbers(KernelUnit &Kernel) {
  NumberList All;
  for (auto [Described, Parameter] :
       zip(Kernel.Info.Arguments, Kernel.Body->args()))
    if (Described.Kind == ArgumentKind::Value)
      for (auto [Number, Offset] : numbersIn(Parameter, Described.Size))
        All.emplace_back(Number, Described.Offset + Offset);
  return All;
}

/// \p Number starts at byte \p Offset of the argument block.
static void assumeNumber(KernelUnit &Kernel, const LaunchFacts &Facts,
                         Value &Number, uint64_t Offset) {
  unsigned Bits = Number.getType()->getIntegerBitWidth();
  auto Assume = [&](auto Mask) {
    uint64_t Index = Offset * 8 / Bits;
    if (Offset * 8 % Bits != 0 || Index >= 8 * sizeof(Facts.*Mask) ||
        !(Facts.*Mask >> Index & 1) ||
        !Kernel.Allowed.take(Shortcut::KnownLaunch))
      return false;
    Kernel.Code.Assumes.*Mask |= 1ULL << Index;
    return true;
  };
  if (isFactor(Number) && ((Bits == 32 && Assume(&LaunchFacts::Ones)) ||
                           (Bits == 64 && Assume(&LaunchFacts::WideOnes))))
    Number.replaceAllUsesWith(ConstantInt::get(Number.getType(), 1));
  else if (Bits == 64 && isOffset(Number) && Assume(&LaunchFacts::WideZeros))
    Number.replaceAllUsesWith(ConstantInt::get(Number.getType(), 0));
}

void assumeArguments(KernelUnit &Kernel, const LaunchFacts &Facts) {
  forEachHandle(Kernel, Facts, ArgumentKind::Sampler,
                [](Argument &Sampler, uint32_t Handle) {
                  Sampler.replaceAllUsesWith(
                      ConstantInt::get(Sampler.getType(), samplerOf(Handle)));
                });
  for (auto [Number, Offset] : argumentNumbers(Kernel))
    assumeNumber(Kernel, Facts, *Number, Offset);
}

static bool usesLocalArgument(const Function &F, const KernelInfo &Kernel) {
  return any_of(F.args(), [&](const Argument &Parameter) {
    return !Parameter.use_empty() &&
           Kernel.Arguments[Parameter.getArgNo()].Kind == ArgumentKind::Local;
  });
}

bool usesLocalMemory(const KernelUnit &Kernel) {
  return usesLocalArgument(*Kernel.Body, Kernel.Info) ||
         !layOutLocalMemory(Kernel.Body).Variables.empty();
}

static void makeLocalVariablesPrivate(Function &F) {
  for (auto [Variable, Offset] : layOutLocalMemory(&F).Variables) {
    convertUsersOfConstantsToInstructions(Variable, &F);
    IRBuilder<> B(&F.front().front());
    AllocaInst *Own = B.CreateAlloca(Variable->getValueType());
    Own->setAlignment(Variable->getPointerAlignment(F.getDataLayout()));
    Variable->replaceUsesWithIf(
        B.CreateAddrSpaceCast(Own, Variable->getType()), [&](Use &U) {
          const auto *I = dyn_cast<Instruction>(U.getUser());
          return I && I->getFunction() == &F;
        });
  }
}

/// Whether a work-item that is alone in its group can keep the local memory of
/// \p F among its own variables.
static bool canOwnLocalMemory(Function &F, const KernelInfo &Kernel) {
  constexpr uint64_t MaxBytes = 16 << 10;
  auto TellsSpaces = [](Function *Each) {
    return any_of(primitiveCalls(*Each), [](const PrimitiveCall &Call) {
      return Call.Which == Primitive::IsLocal ||
             Call.Which == Primitive::IsPrivate;
    });
  };
  return !usesLocalArgument(F, Kernel) &&
         layOutLocalMemory(&F).Size <= MaxBytes &&
         (!Kernel.LocalMemorySize || none_of(callTree(&F), TellsSpaces));
}

/// Groups of one work-item need not be groups at all.
static void dissolveGroups(Function &F) {
  makeLocalVariablesPrivate(F);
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
  if (Info.requiredItems() != 1 || Kernel.Use.SubGroups ||
      Kernel.Use.Collectives || !canOwnLocalMemory(*Kernel.Body, Info))
    return;
  if (Facts.HasFewItems && usesLocalMemory(Kernel))
    Kernel.Code.Assumes.HasFewItems = true;
  else
    dissolveGroups(*Kernel.Body);
}

void separateMemory(KernelUnit &Kernel, const LaunchFacts &Facts) {
  constexpr size_t MaxObjects = 32;
  MapVector<const Value *, SmallVector<Instruction *>> Accesses;
  unsigned Buffers = 0;
  bool WritesBuffer = false;
  for (Instruction &I : instructions(Kernel.Body)) {
    const Value *Pointer =
        I.isAtomic() ? nullptr : getLoadStorePointerOperand(&I);
    const Value *Object = Pointer ? objectOf(*Pointer) : nullptr;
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
