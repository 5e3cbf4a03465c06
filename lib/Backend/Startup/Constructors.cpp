// Constructors run at compile time if they can. Otherwise the first work-item
// of the program's first launch runs them, while the rest wait:
//
//   kernel k() {
//     if (state == Waiting && atomic_max(&state, Running) == Waiting) {
//       constructors();
//       state = Done;
//     }
//     while (state != Done);
//     ...
//
// The wait follows the work, so this also holds for lanes that run in lockstep.
// Initial values whose addresses form a cycle are assigned there too, where the
// target cannot express them.

#include "Backend/Startup/Constructors.h"

#include "Backend/Native/Structors.h"
#include "Backend/Passes/Diagnostic.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc {

/// A depth-first search, which adds to \p Stored a variable of each cycle.
/// Returns whether \p C leads to a variable on the path.
static bool findCycles(Constant &C, DenseMap<Constant *, bool> &IsOnPath,
                       SmallVectorImpl<GlobalVariable *> &Stored) {
  if (isa<ConstantData, Function>(C))
    return false;
  auto *Variable = dyn_cast<GlobalVariable>(&C);
  if (Variable && !IsOnPath.try_emplace(Variable, true).second)
    return IsOnPath[Variable];
  bool ClosesCycle = false;
  for (Value *Operand : C.operands())
    if (auto *Part = dyn_cast<Constant>(Operand))
      ClosesCycle |= findCycles(*Part, IsOnPath, Stored);
  if (!Variable)
    return ClosesCycle;
  IsOnPath[Variable] = false;
  if (ClosesCycle)
    Stored.push_back(Variable);
  return false;
}

static SmallVector<GlobalVariable *> variablesToStore(Module &M,
                                                      CycleRule NeedsStore) {
  DenseMap<Constant *, bool> IsOnPath;
  SmallVector<GlobalVariable *> Stored;
  for (GlobalVariable &Variable : M.globals())
    findCycles(Variable, IsOnPath, Stored);
  erase_if(Stored, [&](GlobalVariable *V) { return !NeedsStore(*V); });
  return Stored;
}

static Function &firstCallee(Function &F) {
  return *cast<CallInst>(F.front().front()).getCalledFunction();
}

static void constructOnce(Function &Kernel, ArrayRef<GlobalVariable *> Stored,
                          Function *Constructors, GlobalVariable &State) {
  enum : uint32_t { Waiting, Running, Done };
  SyncScope::ID Scope = Kernel.getContext().getOrInsertSyncScopeID("device");
  Instruction *Start = &*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  IRBuilder<> B(Start);
  auto StateIs = [&](uint32_t Wanted, AtomicOrdering Order) {
    LoadInst *Load = B.CreateLoad(B.getInt32Ty(), &State);
    Load->setAtomic(Order, Scope);
    return B.CreateICmpEQ(Load, B.getInt32(Wanted));
  };
  auto If = [&](Value *Condition) {
    B.SetInsertPoint(
        SplitBlockAndInsertIfThen(Condition, B.GetInsertPoint(), false));
  };
  If(StateIs(Waiting, AtomicOrdering::Monotonic));
  If(B.CreateIsNull(B.CreateAtomicRMW(AtomicRMWInst::UMax, &State,
                                      B.getInt32(Running), Align(4),
                                      AtomicOrdering::Monotonic, Scope)));
  for (GlobalVariable *Variable : Stored)
    B.CreateAlignedStore(Variable->getInitializer(), Variable,
                         Variable->getAlign());
  if (Constructors)
    B.CreateCall(Constructors)->setCallingConv(CallingConv::SPIR_FUNC);
  B.CreateStore(B.getInt32(Done), &State)
      ->setAtomic(AtomicOrdering::Release, Scope);

  BasicBlock *Wait = Start->getParent(), *Body = Wait->splitBasicBlock(Start);
  Wait->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Wait);
  B.CreateCondBr(StateIs(Done, AtomicOrdering::Acquire), Body, Wait);
}

/// Returns the function that is left to run, or null.
static Function *evaluateConstructors(Module &M) {
  Function *All = takeStructors(M, "llvm.global_ctors");
  if (!All)
    return nullptr;
  All->setCallingConv(CallingConv::SPIR_FUNC);
  bool IsStatic = true;
  for (Instruction &I : make_early_inc_range(drop_end(All->front()))) {
    // Clang makes a kernel of the function that runs a file's constructors.
    auto &Call = cast<CallInst>(I);
    Call.getCalledFunction()->setCallingConv(CallingConv::SPIR_FUNC);
    Call.setCallingConv(CallingConv::SPIR_FUNC);
    if (IsStatic = IsStatic && evaluateAtCompileTime(*Call.getCalledFunction());
        IsStatic)
      Call.eraseFromParent();
  }
  if (!IsStatic)
    return All;
  PassRunner().run(M, "globaldce");
  return nullptr;
}

Error lowerConstructors(Module &M, CycleRule NeedsStore) {
  if (Function *Destructors = takeStructors(M, "llvm.global_dtors"))
    return errorAt(firstCallee(*Destructors),
                   "on this target, nothing can run when a program is "
                   "released");
  Function *Constructors = evaluateConstructors(M);
  SmallVector<GlobalVariable *> Stored = variablesToStore(M, NeedsStore);
  if (!Constructors && Stored.empty())
    return Error::success();

  for (const GlobalValue &Symbol : M.global_values())
    if (const auto *F = dyn_cast<Function>(&Symbol);
        !Symbol.isDeclaration() && !Symbol.isDiscardableIfUnused() &&
        !Symbol.hasAppendingLinkage() &&
        !(F && (isKernel(*F) || F->getName().starts_with(KernelBodyPrefix))))
      return errorAt(Symbol,
                     "cannot export '" + sourceNameOf(Symbol) +
                         "' from a module whose program-scope objects must be "
                         "initialised at run time; link the program with oclc");

  Type *Word = Type::getInt32Ty(M.getContext());
  auto *State =
      new GlobalVariable(M, Word, false, GlobalValue::InternalLinkage,
                         Constant::getNullValue(Word), "__oclc_construction",
                         nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
  State->setAlignment(Align(4));
  for (Function &F : make_filter_range(M, isKernel))
    constructOnce(F, Stored, Constructors, *State);
  for (GlobalVariable *Variable : Stored) {
    Variable->setInitializer(Constant::getNullValue(Variable->getValueType()));
    Variable->setConstant(false);
  }
  return Error::success();
}

} // namespace oclc
