#include "Backend/CPU/Loops/Iteration.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/Indices.h"
#include "Backend/CPU/Analysis/Strides.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Types.h"
#include "Backend/CPU/Prepare/Prepare.h"
#include "Backend/Native/Inline.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

/// In instructions, with those of the functions that it calls.
static constexpr size_t MaxSize = 1500;

/// A rare path of the library stays a call.
static bool isRarePath(const Function &F) {
  return !isFromProgram(F) && F.hasFnAttribute(Attribute::Cold);
}

/// Takes what \p I becomes by inlining from \p Room.
static bool isPlain(const Instruction &I, size_t &Room) {
  if (Room-- == 0 || I.isAtomic() || I.isVolatile() || primitiveOf(I))
    return false;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return !isa<UnreachableInst>(I);
  const Function *Callee = definedCallee(I);
  if (!Callee)
    return Call->doesNotAccessMemory();
  if (isRarePath(*Callee))
    return Callee->onlyReadsMemory() && none_of(Call->args(), [](Value *V) {
             return V->getType()->isPointerTy();
           });
  return all_of(instructions(Callee),
                [&](const Instruction &Own) { return isPlain(Own, Room); });
}

static bool canCopy(const Loop &Around) {
  const BasicBlock *Latch = Around.getLoopLatch();
  size_t Room = MaxSize;
  return Around.isLoopSimplifyForm() && Around.getExitingBlock() == Latch &&
         isa<BranchInst>(Latch->getTerminator()) &&
         none_of(Around.getHeader()->phis(),
                 [](const PHINode &Phi) {
                   return Phi.getType()->isAggregateType();
                 }) &&
         all_of(Around.blocks(), [&](const BasicBlock *Block) {
           return all_of(
               *Block, [&](const Instruction &I) { return isPlain(I, Room); });
         });
}

namespace {
/// What a loop uses from before it. Addresses are computed again, so that the
/// copy knows their roots.
struct Inputs {
  void add(Value *V) {
    if (!isa<Instruction, Argument>(V) || Given.contains(V) ||
        Repeated.contains(V))
      return;
    if (!isa<GetElementPtrInst, SExtInst, ZExtInst>(V))
      return void(Given.insert(V));
    for (Value *Operand : cast<User>(V)->operands())
      add(Operand);
    Repeated.insert(V);
  }

  SetVector<Value *> Given, Repeated;
};
} // namespace

static Inputs findInputs(const Loop &Around) {
  Inputs Found;
  for (BasicBlock *Block : Around.blocks())
    for (Instruction &I : *Block) {
      if (auto *Phi = dyn_cast<PHINode>(&I);
          Phi && Block == Around.getHeader()) {
        Value *Next = Phi->getIncomingValueForBlock(Around.getLoopLatch());
        if (Around.isLoopInvariant(Next))
          Found.add(Next);
        continue;
      }
      for (Value *Operand : I.operands())
        if (Around.isLoopInvariant(Operand))
          Found.add(Operand);
    }
  return Found;
}

static void copyBlocks(const Loop &Around, const Inputs &From, Function &Body) {
  IRBuilder<> B(BasicBlock::Create(Body.getContext(), "", &Body));
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Blocks = {B.GetInsertBlock()};
  for (BasicBlock *Block : Around.blocks())
    Copies[Block] =
        Blocks.emplace_back(CloneBasicBlock(Block, Copies, "", &Body));
  Argument *Parameter = Body.arg_begin();
  for (PHINode &Phi : Around.getHeader()->phis()) {
    cast<Instruction>(Copies[&Phi])->eraseFromParent();
    Copies[&Phi] =
        assemble(B, Phi.getType(), [&](unsigned) { return Parameter++; });
  }
  for (Value *Input : From.Given) {
    if (Input->getType()->isPointerTy())
      markReach(*Parameter,
                isa<AllocaInst>(Input) ? VariableReach : reachOf(*Input));
    Copies[Input] = Parameter++;
  }
  for (Value *Input : From.Repeated)
    Copies[Input] = B.Insert(cast<Instruction>(Input)->clone());
  B.CreateBr(Around.getHeader());

  BasicBlock *Latch = Around.getLoopLatch();
  auto &Branch = *cast<BranchInst>(Latch->getTerminator());
  cast<Instruction>(Copies[&Branch])->eraseFromParent();
  B.SetInsertPoint(cast<BasicBlock>(Copies[Latch]));
  SmallVector<Value *> Results;
  for (PHINode &Phi : Around.getHeader()->phis())
    appendElements(B, Phi.getIncomingValueForBlock(Latch), Results);
  Results.push_back(Branch.getSuccessor(0) == Around.getHeader()
                        ? Branch.getCondition()
                        : B.CreateNot(Branch.getCondition()));
  B.CreateAggregateRet(Results.data(), Results.size());
  remapInstructionsInBlocks(Blocks, Copies);
  stripDebugInfo(Body);
}

static void inlineCommonPaths(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      Calls.push_back(Call);
  while (!Calls.empty()) {
    CallBase &Call = *Calls.pop_back_val();
    Function *Callee = definedCallee(Call);
    if (InlineFunctionInfo Info;
        Callee && !isRarePath(*Callee) &&
        InlineFunction(Call, Info, false, nullptr, /*InsertLifetime=*/false)
            .isSuccess())
      append_range(Calls, Info.InlinedCallSites);
  }
  stripDebugInfo(F);
}

std::unique_ptr<Iteration> Iteration::copy(const Loop &Around,
                                           PassRunner &Passes) {
  if (!canCopy(Around))
    return nullptr;
  SmallVector<Value *> Sources;
  SmallVector<Type *> Parameters;
  for (PHINode &Phi : Around.getHeader()->phis()) {
    Sources.append(elementCount(Phi.getType()), &Phi);
    Parameters.resize(Sources.size(), Phi.getType()->getScalarType());
  }
  Function &Home = *Around.getHeader()->getParent();
  SmallVector<Type *> Results = Parameters;
  Results.push_back(Type::getInt1Ty(Home.getContext()));
  Inputs Found = findInputs(Around);
  for (Value *Input : Found.Given)
    Parameters.push_back(Sources.emplace_back(Input)->getType());

  Function &Body = *Function::Create(
      FunctionType::get(StructType::get(Home.getContext(), Results), Parameters,
                        false),
      GlobalValue::InternalLinkage, "iteration", Home.getParent());
  std::unique_ptr<Iteration> Copy(
      new Iteration{&Body, unsigned(Results.size() - 1), std::move(Sources)});
  copyBlocks(Around, Found, Verified(Body));
  inlineCommonPaths(Verified(Body));
  Passes.run(Body, "sroa,expand-reductions,scalarizer,early-cse,simplifycfg,"
                   "adce");
  bool IsSimple = none_of(instructions(Body), IsaPred<AllocaInst>) &&
                  count_if(instructions(Body), IsaPred<ReturnInst>) == 1 &&
                  all_of(seq<unsigned>(Results.size()),
                         [&](unsigned Index) { return Copy->next(Index); });
  return IsSimple ? std::move(Copy) : nullptr;
}

ReturnInst &Iteration::end() const {
  return cast<ReturnInst>(*find_if(instructions(Body), IsaPred<ReturnInst>));
}

Value *Iteration::next(unsigned Index) const {
  return FindInsertedValue(end().getReturnValue(), Index);
}

void Iteration::returnInstead(ArrayRef<Value *> Values) {
  Type *Result = StructType::get(
      Body->getContext(), map_to_vector(Values, std::mem_fn(&Value::getType)));
  ReturnInst &Old = end();
  Function *New = Function::Create(
      FunctionType::get(Values.empty() ? Type::getVoidTy(Body->getContext())
                                       : Result,
                        Body->getFunctionType()->params(), false),
      GlobalValue::InternalLinkage, "", Body->getParent());
  New->setAttributes(Body->getAttributes());
  New->splice(New->end(), Body);
  IRBuilder<> B(&Old);
  if (Values.empty())
    B.CreateRetVoid();
  else
    B.CreateAggregateRet(Values.data(), Values.size());
  Old.eraseFromParent();
  for (auto [Before, After] : zip(Body->args(), New->args()))
    Before.replaceAllUsesWith(&After);
  std::exchange(Body, New)->eraseFromParent();
}

} // namespace oclc
