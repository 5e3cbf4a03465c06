#include "Backend/CPU/Analysis/Effects.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace oclc {

static void add(Effects &To, Effects More) {
  To.Meets |= More.Meets;
  To.UsesSubGroups |= More.UsesSubGroups;
  To.SumsGroup |= More.SumsGroup;
  To.UsesPrimitives |= More.UsesPrimitives;
  To.NamesLocalVariable |= More.NamesLocalVariable;
  To.Observes |= More.Observes;
  To.MayPoll |= More.MayPoll;
  To.Orders |= More.Orders;
  To.OrdersOwnThread |= More.OrdersOwnThread;
}

Function *definedCallee(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() ? Callee : nullptr;
}

static void addCallTree(Function &F, SmallPtrSetImpl<Function *> &Seen,
                        SmallVectorImpl<Function *> &Tree) {
  if (!Seen.insert(&F).second)
    return;
  for (Instruction &I : instructions(F))
    if (Function *Callee = definedCallee(I))
      addCallTree(*Callee, Seen, Tree);
  Tree.push_back(&F);
}

SmallVector<Function *> callTree(ArrayRef<Function *> Roots) {
  SmallPtrSet<Function *, 16> Seen;
  SmallVector<Function *> Tree;
  for (Function *Root : Roots)
    addCallTree(*Root, Seen, Tree);
  return Tree;
}

static bool namesLocalVariable(const Value *V) {
  if (const auto *Variable = dyn_cast<GlobalVariable>(V))
    return Variable->getAddressSpace() == LocalSpace;
  return isa<ConstantExpr, ConstantAggregate>(V) &&
         any_of(cast<User>(V)->operand_values(), namesLocalVariable);
}

static bool isOrdered(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return isStrongerThanMonotonic(Load->getOrdering());
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return isStrongerThanMonotonic(Store->getOrdering());
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return isStrongerThanMonotonic(Update->getOrdering());
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return isStrongerThanMonotonic(Exchange->getMergedOrdering());
  return isa<FenceInst>(I);
}

Effects EffectAnalysis::operator()(const Instruction &I) {
  Effects Own;
  Own.NamesLocalVariable = any_of(I.operand_values(), namesLocalVariable);
  if (const Function *Callee = definedCallee(I)) {
    add(Own, (*this)(*Callee));
  } else if (std::optional<Primitive> Which = primitiveOf(I)) {
    Own.UsesPrimitives = true;
    Own.Meets = joinsGroup(*Which) || joinsSubGroup(*Which);
    Own.UsesSubGroups = joinsSubGroup(*Which) ||
                        Which == Primitive::SubGroupWidth ||
                        Which == Primitive::SubGroupLane;
    Own.SumsGroup = joinsGroup(*Which) && I.getType()->isFloatingPointTy() &&
                    cast<Constant>(I.getOperand(2))->isNullValue();
    static_assert(GroupOperation::Add == GroupOperation(0));
  } else if (I.isAtomic() || I.isVolatile()) {
    Own.Orders = isOrdered(I);
    Own.OrdersOwnThread =
        Own.Orders && getAtomicSyncScopeID(&I) == SyncScope::SingleThread;
    // A volatile copy has its source second.
    const Value *From =
        isa<FenceInst, StoreInst>(I) ? nullptr : I.getOperand(isa<CallInst>(I));
    Own.Observes = isa<FenceInst>(I) ||
                   (From && From->getType()->isPointerTy() &&
                    From->getType()->getPointerAddressSpace() != PrivateSpace &&
                    (!I.use_empty() || Own.Orders || isa<CallInst>(I)));
  }
  return Own;
}

Effects EffectAnalysis::operator()(const Function &F) {
  if (auto Found = Known.find(&F); Found != Known.end())
    return Found->second;
  Effects All;
  for (const Instruction &I : instructions(F))
    add(All, (*this)(I));
  if (All.Observes && !All.MayPoll) {
    SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
    FindFunctionBackedges(F, BackEdges);
    All.MayPoll = !BackEdges.empty();
  }
  return Known[&F] = All;
}

} // namespace oclc
