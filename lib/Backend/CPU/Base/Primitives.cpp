#include "Backend/CPU/Base/Primitives.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

namespace {
struct Description {
  StringLiteral Name;
  Spread Reach;
};
} // namespace

static constexpr Description Descriptions[] = {
#define PRIMITIVE(Enumerator, Name, Reach) {"__oclc_" #Name, Spread::Reach},
#include "Backend/CPU/Base/Primitives.def"
};

/// No type of OpenCL lives here, so nothing else can point at such a variable.
static constexpr unsigned GroupVariableSpace = 5;

std::optional<Primitive> primitiveOf(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  if (!Callee || !Callee->isDeclaration() || Callee->isIntrinsic())
    return std::nullopt;
  StringRef Name = Callee->getName();
  unsigned Length = 0;
  if (Name.consume_front("_Z") && !Name.consumeInteger(10, Length))
    Name = Name.take_front(Length);
  if (!Name.consume_front("__oclc_"))
    return std::nullopt;
  return StringSwitch<std::optional<Primitive>>(Name)
#define PRIMITIVE(Enumerator, Name, Reach) .Case(#Name, Primitive::Enumerator)
#include "Backend/CPU/Base/Primitives.def"
      .Default(std::nullopt);
}

Spread spreadOf(Primitive Which) { return Descriptions[unsigned(Which)].Reach; }

bool joinsSubGroup(Primitive Which) {
  return is_contained({Primitive::SubGroupBarrier, Primitive::Ballot,
                       Primitive::Shuffle, Primitive::LaneReduce,
                       Primitive::Converge},
                      Which);
}

bool joinsGroup(Primitive Which) {
  return is_contained(
      {Primitive::Barrier, Primitive::GroupReduce, Primitive::GroupScan},
      Which);
}

bool isQuery(Primitive Which) {
  return !joinsSubGroup(Which) && !joinsGroup(Which) &&
         !is_contained({Primitive::IsLocal, Primitive::IsPrivate,
                        Primitive::OpaqueBits, Primitive::Yield},
                       Which);
}

unsigned PrimitiveCall::dimension() const {
  if (Call->arg_empty())
    return 0;
  return cast<ConstantInt>(Call->getArgOperand(0))->getZExtValue();
}

void PrimitiveCall::replaceWith(Value *Result) const {
  if (Result)
    Call->replaceAllUsesWith(Result);
  Call->eraseFromParent();
}

SmallVector<PrimitiveCall> primitiveCalls(Function &F) {
  SmallVector<PrimitiveCall> Calls;
  for (Instruction &I : instructions(F))
    if (std::optional<Primitive> Which = primitiveOf(I))
      Calls.push_back({cast<CallInst>(&I), *Which});
  return Calls;
}

static Type *resultType(IRBuilderBase &B, Primitive Which) {
  switch (Which) {
  case Primitive::LaunchBase:
  case Primitive::ScratchBase:
  case Primitive::LocalBase:
  case Primitive::PrivateBase:
  case Primitive::GroupState:
  case Primitive::ItemState:
    return B.getPtrTy();
  case Primitive::IsFirstChunk:
    return B.getInt1Ty();
  default:
    return B.getInt64Ty();
  }
}

static CallInst *createCall(IRBuilderBase &B, Primitive Which, Type *Result,
                            ArrayRef<Value *> Arguments) {
  SmallVector<Type *, 1> Parameters;
  for (Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Descriptions[unsigned(Which)].Name,
      FunctionType::get(Result, Parameters, false));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(Call->getCalledFunction()->getCallingConv());
  return Call;
}

Value *createQuery(IRBuilderBase &B, Primitive Which,
                   std::optional<unsigned> Dimension) {
  SmallVector<Value *, 1> Arguments;
  if (Dimension)
    Arguments.push_back(B.getInt32(*Dimension));
  CallInst *Call = createCall(B, Which, resultType(B, Which), Arguments);
  Function *Callee = Call->getCalledFunction();
  Callee->setDoesNotAccessMemory();
  Callee->setDoesNotThrow();
  Callee->setWillReturn();
  Callee->setSpeculatable();
  if (Which == Primitive::Lane)
    Call->addRangeRetAttr({APInt(64, 0), APInt(64, MaxLanes)});
  return Call;
}

Value *loadLaunchField(IRBuilderBase &B, Value *Launch, Type *T,
                       size_t Offset) {
  LoadInst *Field = B.CreateLoad(T, B.CreatePtrAdd(Launch, B.getInt64(Offset)));
  Field->setMetadata(LLVMContext::MD_invariant_load,
                     MDNode::get(B.getContext(), {}));
  return Field;
}

Value *loadLaunchFlag(IRBuilderBase &B, size_t Offset) {
  return B.CreateIsNotNull(loadLaunchField(
      B, createQuery(B, Primitive::LaunchBase), B.getInt64Ty(), Offset));
}

void createStop(IRBuilderBase &B, Primitive Which) {
  createCall(B, Which, B.getVoidTy(), {})->setConvergent();
}

GlobalVariable *createGroupVariable(Module &M, Type *T, const Twine &Name) {
  return new GlobalVariable(M, T, false, GlobalValue::InternalLinkage,
                            PoisonValue::get(T), Name, nullptr,
                            GlobalValue::NotThreadLocal, GroupVariableSpace);
}

bool isGroupVariable(const Value &V) {
  const auto *Variable = dyn_cast<GlobalVariable>(&V);
  return Variable && Variable->getAddressSpace() == GroupVariableSpace;
}

void mark(Instruction &I, StringRef Marker) {
  I.setMetadata(Marker, MDNode::get(I.getContext(), {}));
}

} // namespace oclc
