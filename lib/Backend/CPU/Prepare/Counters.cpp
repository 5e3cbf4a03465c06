// A buffer that a kernel only adds to, and never looks at, need not be shared
// while it runs. The runtime may give each thread a copy of zeros and add these
// up afterwards, and then the additions need no lock:
//
//   if (launch->OwnsCounters) bins[i] += 1; else atomic_inc(&bins[i]);
//
// Sums of floats would round differently that way. So the runtime gets each
// term, and adds several in one locked step:
//
//   if (launch->OwnsCounters) batches->Add(batches, &sums[i], x); else ...
//
// The kernel must order nothing, which would publish the additions, and reach
// no global memory but through arguments that the runtime can compare.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/Native/Inline.h"
#include "Program/CounterABI.h"
#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc {

/// What \p Update adds, if it does.
static std::optional<CounterType> typeOf(const AtomicRMWInst &Update) {
  using Op = AtomicRMWInst;
  Type *T = Update.getType();
  if (!is_contained({Op::Add, Op::Sub, Op::FAdd, Op::FSub},
                    Update.getOperation()))
    return std::nullopt;
  if (T->isFloatTy() || T->isDoubleTy())
    return T->isFloatTy() ? CounterType::Float : CounterType::Double;
  if (T->isIntegerTy(64))
    return CounterType::Long;
  return T->isIntegerTy(32) ? std::optional(CounterType::Int) : std::nullopt;
}

/// Returns false if \p Pointer has any other use.
static bool findAdditions(Value &Pointer,
                          SmallVectorImpl<AtomicRMWInst *> &Found) {
  return all_of(Pointer.users(), [&](User *By) {
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return findAdditions(*By, Found);
    // A copy is null only if its buffer is.
    if (isa<ICmpInst>(By))
      return isa<Argument>(Pointer.stripPointerCasts()) &&
             isa<Constant>(By->getOperand(1));
    auto *Update = dyn_cast<AtomicRMWInst>(By);
    if (!Update || !Update->use_empty() || !typeOf(*Update) ||
        (!Found.empty() && Update->getType() != Found.front()->getType()))
      return false;
    Found.push_back(Update);
    return true;
  });
}

/// Whether a pointer may come from memory, an integer or a struct argument.
static bool hasOtherPointers(Function &F) {
  return any_of(callTree(&F), [&](Function *Each) {
    return (Each == &F || isFromProgram(*Each)) &&
           any_of(instructions(Each), [](Instruction &I) {
             return isa<LoadInst, IntToPtrInst, ExtractValueInst,
                        AtomicRMWInst>(I) &&
                    I.getType()->isPtrOrPtrVectorTy() &&
                    is_contained({GlobalSpace, GenericSpace},
                                 I.getType()->getPointerAddressSpace());
           });
  });
}

static void addOwnedTwin(AtomicRMWInst &Shared, Argument &StandIn,
                         Counter Which) {
  IRBuilder<> B(&Shared);
  Value *Flags =
      loadLaunchField(B, createQuery(B, Primitive::LaunchBase), B.getInt64Ty(),
                      offsetof(Launch, OwnsCounters));
  Instruction *Then = nullptr;
  Instruction *Else = nullptr;
  SplitBlockAndInsertIfThenElse(
      B.CreateIsNotNull(B.CreateAnd(Flags, Which.flag())), &Shared, &Then,
      &Else);
  Shared.moveBefore(Else->getIterator());
  B.SetInsertPoint(Then);
  B.SetCurrentDebugLocation(Shared.getDebugLoc());
  if (isInteger(Which.Type)) {
    auto *Owned = cast<AtomicRMWInst>(B.Insert(Shared.clone()));
    // LLVM would merge twins that differ only in their metadata.
    Owned->setVolatile(!Shared.isVolatile());
    return mark(*Owned, marker::Unshared);
  }

  Value *Address = Shared.getPointerOperand();
  Value *Term = Shared.getValOperand();
  if (Shared.getOperation() == AtomicRMWInst::FSub)
    Term = B.CreateFNeg(Term);
  auto *Signature = FunctionType::get(
      B.getVoidTy(), {StandIn.getType(), Address->getType(), Term->getType()},
      false);
  B.CreateCall(Signature, B.CreateLoad(B.getPtrTy(), &StandIn),
               {&StandIn, Address, Term});
}

std::vector<uint32_t> lowerCounters(Function &F, Shortcuts &Allowed) {
  std::vector<uint32_t> Counters;
  for (Argument &Parameter : F.args()) {
    SmallVector<AtomicRMWInst *> Additions;
    Type *T = Parameter.getType();
    if (!T->isPointerTy() || T->getPointerAddressSpace() != GlobalSpace ||
        !findAdditions(Parameter, Additions) || Additions.empty())
      continue;
    if (Counters.empty() &&
        (EffectAnalysis()(F).Orders || hasOtherPointers(F) ||
         !Allowed.take(Shortcut::OwnCounters)))
      return {};
    Counter Found = {Parameter.getArgNo(), *typeOf(*Additions.front())};
    Counters.push_back(Found.pack());
    for (AtomicRMWInst *Shared : Additions)
      addOwnedTwin(*Shared, Parameter, Found);
  }
  return Counters;
}

} // namespace oclc
