// An interpreter over LLVM's constant folder. LLVM's own Evaluator gives up at
// a loop or a copy of memory, which most constructors that fill a table have.
// This one gives up at a builtin, and after about a second.

#include "Backend/Startup/Constructors.h"
#include "Backend/Startup/Memory.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {
namespace {

class Interpreter {
public:
  explicit Interpreter(Module &M) : M(M), Memory(M.getDataLayout()) {}

  ~Interpreter() {
    for (GlobalVariable *Variable : Temporaries) {
      Variable->removeDeadConstantUsers();
      Variable->eraseFromParent();
    }
  }

  /// Returns null on failure, and any constant for a function without a result.
  Constant *call(Function &F, ArrayRef<Constant *> Arguments) {
    if (F.isDeclaration() || F.isInterposable() || F.isVarArg())
      return nullptr;
    Frame Values;
    for (auto [Parameter, Argument] : zip_equal(F.args(), Arguments))
      if (!(Values[&Parameter] = receive(Parameter, Argument)))
        return nullptr;
    for (BasicBlock *Block = &F.front(); Block;) {
      for (Instruction &I : drop_end(*Block))
        if (!isa<PHINode>(I) && !(Values[&I] = execute(I, Values)))
          return nullptr;
      if (auto *Return = dyn_cast<ReturnInst>(&Block->back()))
        return Return->getReturnValue() ? Values.of(Return->getReturnValue())
                                        : nothingIf(true);
      Block = leave(*Block, Values);
    }
    return nullptr;
  }

  bool commit() {
    SmallVector<std::pair<GlobalVariable *, Constant *>> Results;
    for (GlobalVariable *Variable : Memory.written()) {
      if (Temporaries.contains(Variable))
        continue;
      Results.emplace_back(Variable, Memory.valueOf(*Variable));
      if (!Results.back().second || !isInitialValue(*Results.back().second))
        return false;
    }
    for (auto [Variable, Value] : Results)
      Variable->setInitializer(Value);
    return true;
  }

private:
  struct Frame : DenseMap<Value *, Constant *> {
    Constant *of(Value *V) const {
      return isa<Constant>(V) ? cast<Constant>(V) : lookup(V);
    }
  };

  static constexpr uint64_t MaxSteps = 4'000'000;

  Constant *nothingIf(bool Succeeded) const {
    return Succeeded ? ConstantInt::getTrue(M.getContext()) : nullptr;
  }

  /// Drivers relocate addresses, and compute nothing else.
  bool isInitialValue(Constant &C) const {
    if (auto *Variable = dyn_cast<GlobalVariable>(&C))
      return !Temporaries.contains(Variable);
    if (!isa<ConstantData, ConstantAggregate, GEPOperator,
             AddrSpaceCastOperator>(C))
      return false;
    return all_of(C.operands(), [&](Value *Part) {
      return isInitialValue(*cast<Constant>(Part));
    });
  }

  Constant *allocate(Type *T) {
    Temporaries.insert(new GlobalVariable(
        M, T, false, GlobalValue::PrivateLinkage, UndefValue::get(T), "",
        nullptr, GlobalValue::NotThreadLocal, /*AddressSpace=*/0));
    return Temporaries.back();
  }

  Constant *receive(Argument &Parameter, Constant *Given) {
    Type *Copied = Parameter.getParamByValType();
    if (!Copied)
      return Given;
    Constant *Copy = allocate(Copied);
    return Memory.copy(Copy, Given, M.getDataLayout().getTypeAllocSize(Copied))
               ? Copy
               : nullptr;
  }

  /// Returns the next block, whose phis have their values, or null.
  BasicBlock *leave(BasicBlock &Block, Frame &Values) {
    Instruction &Last = Block.back();
    if (!isa<BranchInst, SwitchInst>(Last) || ++Steps > MaxSteps)
      return nullptr;
    BasicBlock *Next = Last.getSuccessor(0);
    if (Last.getNumSuccessors() > 1) {
      auto *Choice = dyn_cast<ConstantInt>(Values.of(Last.getOperand(0)));
      if (!Choice)
        return nullptr;
      auto *Switch = dyn_cast<SwitchInst>(&Last);
      Next = Switch ? Switch->findCaseValue(Choice)->getCaseSuccessor()
                    : Last.getSuccessor(Choice->isZero());
    }
    SmallVector<std::pair<PHINode *, Constant *>> Incoming;
    for (PHINode &Phi : Next->phis())
      Incoming.emplace_back(&Phi,
                            Values.of(Phi.getIncomingValueForBlock(&Block)));
    for (auto [Phi, Value] : Incoming)
      Values[Phi] = Value;
    return Next;
  }

  Constant *execute(Instruction &I, const Frame &Values) {
    if (auto *Hint = dyn_cast<IntrinsicInst>(&I);
        Hint && Hint->isAssumeLikeIntrinsic() && I.use_empty())
      return nothingIf(true);
    ++Steps;
    SmallVector<Constant *, 4> Operands;
    for (Value *Operand : I.operands())
      Operands.push_back(Values.of(Operand));
    if (is_contained(Operands, nullptr))
      return nullptr;
    if (auto *Variable = dyn_cast<AllocaInst>(&I)) {
      Steps += 8;
      return Variable->isArrayAllocation()
                 ? nullptr
                 : allocate(Variable->getAllocatedType());
    }
    if (isa<LoadInst>(I))
      return Memory.load(Operands[0], I.getType());
    if (isa<StoreInst>(I))
      return nothingIf(Memory.store(Operands[1], Operands[0]));
    if (isa<MemIntrinsic>(I)) {
      auto *Length = dyn_cast<ConstantInt>(Operands[2]);
      if (!Length)
        return nullptr;
      uint64_t Size = Length->getZExtValue();
      Steps += Size / 64;
      return nothingIf(isa<MemSetInst>(I)
                           ? Memory.fill(Operands[0], Operands[1], Size)
                           : Memory.copy(Operands[0], Operands[1], Size));
    }
    if (auto *Call = dyn_cast<CallInst>(&I); Call && !isa<IntrinsicInst>(I)) {
      Function *Callee = Call->getCalledFunction();
      return Callee && Steps <= MaxSteps
                 ? call(*Callee, ArrayRef(Operands).drop_back())
                 : nullptr;
    }
    return ConstantFoldInstOperands(&I, Operands, M.getDataLayout());
  }

  Module &M;
  ConstantMemory Memory;
  SmallSetVector<GlobalVariable *, 16> Temporaries;
  uint64_t Steps = 0;
};

} // namespace

bool evaluateAtCompileTime(Function &F) {
  Interpreter Machine(*F.getParent());
  return Machine.call(F, {}) && Machine.commit();
}

} // namespace oclc
