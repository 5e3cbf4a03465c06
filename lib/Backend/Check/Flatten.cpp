#include "Backend/Check/Flatten.h"

#include "Backend/CPU/Lower/Lower.h"
#include "Backend/Check/Calls.h"
#include "Backend/Native/Inline.h"
#include "Backend/Passes/KernelDescription.h"
#include "Backend/Passes/PassRunner.h"
#include "Builtins/Link.h"
#include "Builtins/Mangling.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace oclc::check {

static constexpr StringLiteral StaysCall = "oclc-check-call";

bool staysCall(const Function &F) { return F.hasFnAttribute(StaysCall); }

Function *keptCallee(const Instruction &I) {
  Function *Callee = definedCallee(I);
  return Callee && staysCall(*Callee) ? Callee : nullptr;
}

SmallVector<Value *> acrossCalls(Value &V) {
  SmallVector<Value *> Sources;
  if (auto *Parameter = dyn_cast<Argument>(&V);
      Parameter && staysCall(*Parameter->getParent()))
    for (User *Call : Parameter->getParent()->users())
      Sources.push_back(Call->getOperand(Parameter->getArgNo()));
  if (auto *Call = dyn_cast<CallInst>(&V); Call && keptCallee(*Call))
    for (BasicBlock &Block : *keptCallee(*Call))
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
        Sources.append(Return->value_op_begin(), Return->value_op_end());
  return Sources;
}

StringRef builtinOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() ? builtinName(Callee->getName())
                                           : "";
}

StringRef variableName(const Instruction &I) {
  const MDNode *Name = I.getMetadata(note::Name);
  return Name ? cast<MDString>(Name->getOperand(0))->getString() : "";
}

bool isUnassigned(const Value &V) {
  const auto *Freeze = dyn_cast<FreezeInst>(&V);
  return Freeze && isa<PoisonValue>(Freeze->getOperand(0));
}

static bool startsLife(const User *By) {
  const auto *Call = dyn_cast<IntrinsicInst>(By);
  return Call && Call->getIntrinsicID() == Intrinsic::lifetime_start;
}

static void describeVariable(AllocaInst &Variable) {
  StringRef Name = Variable.getName();
  for (const DbgVariableRecord *Declared : findDVRDeclares(&Variable))
    Name = Declared->getVariable()->getName();
  LLVMContext &Context = Variable.getContext();
  Variable.setMetadata(note::Name,
                       MDNode::get(Context, MDString::get(Context, Name)));
  if (none_of(Variable.users(), startsLife))
    IRBuilder<>(Variable.getNextNode()).CreateLifetimeStart(&Variable);
}

void describeVariables(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<AllocaInst>(I) && !I.hasMetadata(note::Name))
      describeVariable(cast<AllocaInst>(I));
}

/// An array of one element at the end of a struct stands for one of any length.
static bool indexesMember(const GetElementPtrInst &Element) {
  const auto *Array = dyn_cast<ArrayType>(Element.getSourceElementType());
  const auto *Member = dyn_cast<GetElementPtrInst>(Element.getPointerOperand());
  return Array && Array->getNumElements() > 1 && Element.getNumIndices() == 2 &&
         isa<ConstantInt>(Element.getOperand(1)) &&
         cast<ConstantInt>(Element.getOperand(1))->isZero() && Member &&
         Member->getSourceElementType()->isStructTy() &&
         Member->getResultElementType() == Array;
}

/// In SPIR-V, a variable that has been promoted starts as `undef`. But so does
/// a vector that is built by parts, whose rest may be padding.
static void exposeUndefined(Function &F) {
  IRBuilder<> B(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  DenseMap<Type *, Value *> Unassigned;
  for (Instruction &I : instructions(F)) {
    if (isa<InsertElementInst, ShuffleVectorInst>(I))
      continue;
    for (Use &Operand : I.operands()) {
      Type *T = Operand->getType();
      if (!isa<UndefValue>(Operand) || isa<PoisonValue>(Operand) ||
          !T->isSingleValueType() || T->isTargetExtTy())
        continue;
      Value *&Own = Unassigned[T];
      if (!Own)
        Own = B.CreateFreeze(PoisonValue::get(T));
      Operand = Own;
    }
  }
}

static void promoteVariables(Function &F) {
  DominatorTree Dominators(F);
  for (;;) {
    SmallVector<AllocaInst *> Variables;
    for (Instruction &I : F.front())
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && Variable->getAllocatedType()->isSingleValueType() &&
          isAllocaPromotable(Variable))
        Variables.push_back(Variable);
    if (Variables.empty())
      return;
    for (AllocaInst *Variable : Variables) {
      Type *T = Variable->getAllocatedType();
      for (User *By : to_vector(Variable->users())) {
        if (!startsLife(By) || T->isTargetExtTy())
          continue;
        IRBuilder<> B(cast<Instruction>(By));
        auto *First = cast<Instruction>(B.CreateFreeze(PoisonValue::get(T)));
        First->setMetadata(note::Name, Variable->getMetadata(note::Name));
        B.CreateStore(First, Variable);
      }
    }
    PromoteMemToReg(Variables, Dominators);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isUnassigned(I) && I.use_empty())
        I.eraseFromParent();
  }
}

static bool isInlined(const Function &F) {
  return !F.getName().starts_with(RoutinePrefix) && !staysCall(F);
}

/// The back end inlines what meets other work-items in any case.
static void chooseCalls(Function &Kernel) {
  // In instructions, of which the checks make about ten times as many.
  constexpr uint64_t CallSize = 32, MaxGrowth = 1000;
  SmallVector<Function *> Tree = callTree(&Kernel);
  DenseMap<const Function *, uint64_t> Calls, Sizes;
  SmallPtrSet<const Function *, 8> Meeting;
  for (Function *F : Tree)
    for (Instruction &I : instructions(*F))
      ++Calls[definedCallee(I)];
  for (Function *F : Tree) {
    uint64_t Size = 0;
    for (Instruction &I : instructions(*F)) {
      const Function *Callee = definedCallee(I);
      Size += Callee && isInlined(*Callee) ? Sizes.lookup(Callee) : 1;
      if (Meeting.contains(Callee) || isMeeting(I))
        Meeting.insert(F);
    }
    Sizes[F] = Size;
    if (Calls[F] > 1 && Size > CallSize &&
        (Calls[F] - 1) * (Size - CallSize) > MaxGrowth && isInlined(*F) &&
        !Meeting.contains(F) && !isKernel(*F) && !F->isVarArg())
      F->addFnAttr(StaysCall);
  }
}

static Error inlineAll(Module &M) {
  PassRunner Passes;
  if (Error E =
          inlineCalls(kernelsOf(M), Passes, {Inlining::Required, isInlined}))
    return E;
  Passes.run(M, "globaldce");
  for (Function &F : M)
    if (isKernel(F) || staysCall(F)) {
      removeUnreachableBlocks(F);
      promoteVariables(F);
    }
  return Error::success();
}

Error inlineProgram(Module &M) {
  allowInlining(M);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // The back end's copy of a struct argument is then the one that goes.
    if (isKernel(F))
      copyStructArguments(F);
    describeVariables(F);
    for (Instruction &I : instructions(F))
      if (auto *Element = dyn_cast<GetElementPtrInst>(&I);
          Element && indexesMember(*Element))
        mark(I, note::Member);
    narrowToElements(F);
    exposeUndefined(F);
    promoteVariables(F);
  }
  for (Function *Kernel : kernelsOf(M))
    chooseCalls(*Kernel);
  return inlineAll(M);
}

static bool accessesMemory(const Function &Builtin) {
  StringRef Name = builtinName(Builtin.getName());
  ArrayRef<Type *> Parameters = Builtin.getFunctionType()->params();
  if (Name.starts_with("async_work_group") || Name == "atomic_init")
    return true;
  return any_of(Parameters, IsaPred<PointerType>) &&
         none_of(Parameters, IsaPred<TargetExtType>) &&
         !Name.starts_with("atom") && Name != "wait_group_events";
}

Error inlineMemoryBuiltins(Module &M) {
  // The linker leaves symbols with such a name to the back end.
  constexpr StringLiteral Hidden = "__oclc_hidden.";
  for (Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() && !accessesMemory(F))
      F.setName(Hidden + F.getName().str());
  if (Error E = linkBuiltins(M, BuiltinTarget::CPU))
    return E;
  for (Function &F : M)
    if (!isFromProgram(F) && F.getName().contains("async_work_group"))
      for (Instruction &I : instructions(F))
        if (I.mayReadOrWriteMemory())
          mark(I, note::Async);
  if (Error E = inlineAll(M))
    return E;
  for (Function &F : make_early_inc_range(M)) {
    if (!F.getName().starts_with(Hidden))
      continue;
    std::string Name = F.getName().drop_front(Hidden.size()).str();
    if (Function *Linked = M.getFunction(Name)) {
      F.replaceAllUsesWith(Linked);
      F.eraseFromParent();
    } else {
      F.setName(Name);
    }
  }
  return Error::success();
}

} // namespace oclc::check
