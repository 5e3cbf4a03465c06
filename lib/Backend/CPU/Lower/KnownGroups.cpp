// With its local size known, a kernel often cannot tell its group after all:
//
//   get_group_id(0) * 8 + get_local_id(0)   =>   get_global_id(0) - offset
//
// Its groups are then dissolved, and the launch picks some with long rows.

#include "Backend/CPU/Lower/KnownLaunch.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/Passes/LocalMemory.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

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

/// How often \p I has a group id in it, if its operands have it \p Times.
static std::optional<uint64_t>
timesIn(const Instruction &I, function_ref<uint64_t(const Value *)> Times) {
  const Value *X = nullptr;
  const Value *Y = nullptr;
  uint64_t C = 0;
  if (!I.getType()->isIntegerTy() || I.getType()->getIntegerBitWidth() > 64)
    return std::nullopt;
  if (match(&I, m_Add(m_Value(X), m_Value(Y))))
    return Times(X) + Times(Y);
  if (match(&I, m_Sub(m_Value(X), m_Value(Y))))
    return Times(X) - Times(Y);
  if (match(&I, m_c_Mul(m_Value(X), m_ConstantInt(C))))
    return Times(X) * C;
  if (match(&I, m_Shl(m_Value(X), m_ConstantInt(C))) && C < 32)
    return Times(X) << C;
  if (match(&I, m_Trunc(m_Value(X))))
    return Times(X);
  return std::nullopt;
}

/// A local id is a global one less \p Size group ids. Returns whether those
/// cancel the kernel's own in every use, and adds the steps to \p Sums.
static bool groupIdsCancel(Function &F, unsigned Dimension, uint64_t Size,
                           SmallVectorImpl<Instruction *> &Sums) {
  DenseMap<const Value *, uint64_t> Counts;
  auto Times = [&](const Value *V) { return Counts.lookup(V); };
  for (const PrimitiveCall &Each : primitiveCalls(F))
    if ((Each.Which == Primitive::GroupId ||
         Each.Which == Primitive::LocalId) &&
        Each.dimension() == Dimension)
      Counts[Each.Call] = Each.Which == Primitive::GroupId ? 1 : -Size;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    for (Instruction &I : *Block) {
      if (any_of(I.operands(), Times)) {
        std::optional<uint64_t> Own = timesIn(I, Times);
        if (!Own)
          return false;
        Counts[&I] = *Own & maskTrailingOnes<uint64_t>(
                                I.getType()->getIntegerBitWidth());
        Sums.push_back(&I);
      }
      // A phi may have been visited before its operand.
      if (Times(&I) && any_of(I.users(), IsaPred<PHINode>))
        return false;
    }
  return true;
}

/// Gives every work-item group id 0, or its own in a dimension of size 1.
static void dissolveGroups(Function &F, const std::array<uint64_t, 3> &Size) {
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    IRBuilder<> B(Each.Call);
    if (Each.Which == Primitive::Barrier) {
      Each.replaceWith(nullptr);
    } else if (Each.Which == Primitive::NumGroups) {
      Each.replaceWith(createQuery(B, Primitive::GlobalSize, Each.dimension()));
    } else if (Each.Which == Primitive::GroupId && Size[Each.dimension()] > 1) {
      Each.replaceWith(B.getInt64(0));
    } else if (Each.Which == Primitive::GroupId ||
               Each.Which == Primitive::LocalId) {
      Value *Id = createQuery(B, Primitive::GlobalId, Each.dimension());
      Each.replaceWith(B.CreateSub(
          Id, createQuery(B, Primitive::GlobalOffset, Each.dimension())));
    }
  }
}

static void dissolveIfUnseen(KernelUnit &Kernel, PassRunner &Passes) {
  Function &F = *Kernel.Body;
  const std::array<uint64_t, 3> &Size = Kernel.Info.RequiredGroupSize;
  if (usesLocalMemory(Kernel) ||
      any_of(primitiveCalls(F), [&](const PrimitiveCall &Each) {
        return Each.Which == Primitive::Barrier ||
               (Each.Which == Primitive::NumGroups &&
                Size[Each.dimension()] > 1);
      }))
    return;
  Passes.run(F, "instsimplify");
  SmallVector<Instruction *> Sums;
  for (unsigned Dimension = 0; Dimension < 3; ++Dimension)
    if (Size[Dimension] > 1 &&
        !groupIdsCancel(F, Dimension, Size[Dimension], Sums))
      return;
  for (Instruction *Sum : Sums)
    Sum->dropPoisonGeneratingFlags();
  dissolveGroups(F, Size);
}

void assumeLocalSize(KernelUnit &Kernel, const CodeContext &Context) {
  const LaunchFacts &Facts = Context.Facts;
  KernelInfo &Info = Kernel.Info;
  Function &F = *Kernel.Body;
  if (!Facts.LocalSize[0] || !Kernel.Use.Any ||
      !Kernel.Allowed.take(Shortcut::KnownLaunch))
    return;
  Info.RequiredGroupSize = Kernel.Code.Assumes.LocalSize = Facts.LocalSize;
  Info.NeedsUniformGroups = true;
  foldGroupSize(F, Info);
  if (Kernel.Use.SubGroups || Kernel.Use.Collectives)
    return;
  if (Info.requiredItems() != 1)
    return dissolveIfUnseen(Kernel, Context.Passes);
  if (!canOwnLocalMemory(F, Info))
    return;
  if (Facts.HasFewItems && usesLocalMemory(Kernel)) {
    Kernel.Code.Assumes.HasFewItems = true;
  } else {
    makeLocalVariablesPrivate(F);
    dissolveGroups(F, Facts.LocalSize);
  }
}

} // namespace oclc
