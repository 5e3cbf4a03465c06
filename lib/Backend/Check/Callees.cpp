#include "Backend/Check/Callees.h"

#include "Backend/CPU/Lower/Lower.h"
#include "Backend/Check/Flatten.h"

using namespace llvm;

namespace oclc::check {

/// The result's place and the path.
static constexpr unsigned LastParameters = 2;

/// The shadow, the tag and the offset, as far as a \p T has them.
static SmallVector<Type *, 3> companionTypes(Type *T, uint32_t Wanted) {
  if (T->isVoidTy())
    return {};
  return SmallVector<Type *, 3>(bool(Wanted & Validity) + 2 * holdsPointers(T),
                                shadowType(T));
}

/// The calls pass zeros for the new parameters, until they are visited. They
/// lose all attributes, as a faulty program breaks such promises.
static Function *widen(Function &F, uint32_t Wanted) {
  copyStructArguments(F);
  describeVariables(F);
  LLVMContext &Context = F.getContext();
  SmallVector<Type *> Parameters;
  SmallVector<unsigned> Places;
  for (Type *T : F.getFunctionType()->params()) {
    Places.push_back(Parameters.size());
    Parameters.push_back(T);
    Parameters.append(companionTypes(T, Wanted));
  }
  Parameters.append(
      {PointerType::get(Context, PrivateSpace), Type::getInt64Ty(Context)});
  Function *New =
      Function::Create(FunctionType::get(F.getReturnType(), Parameters, false),
                       GlobalValue::InternalLinkage, "", F.getParent());
  for (Attribute Each : F.getAttributes().getFnAttrs())
    if (Each.isStringAttribute() || Each.hasAttribute(Attribute::Convergent) ||
        Each.hasAttribute(Attribute::NoUnwind))
      New->addFnAttr(Each);
  New->setSubprogram(F.getSubprogram());
  New->takeName(&F);
  New->splice(New->end(), &F);
  for (auto [Old, Place] : zip_equal(F.args(), Places))
    Old.replaceAllUsesWith(New->getArg(Place));

  for (User *By : make_early_inc_range(F.users())) {
    auto *Old = cast<CallInst>(By);
    SmallVector<Value *> Arguments(Parameters.size());
    for (auto [Given, Place] : zip_equal(Old->args(), Places))
      Arguments[Place] = Given;
    for (auto [Given, T] : zip_equal(Arguments, Parameters))
      Given = Given ? Given : Constant::getNullValue(T);
    Old->replaceAllUsesWith(IRBuilder<>(Old).CreateCall(New, Arguments));
    Old->eraseFromParent();
  }
  F.eraseFromParent();
  return New;
}

SmallVector<Function *> separateCallees(Function &Kernel, uint32_t Wanted) {
  SmallVector<Function *> All = {&Kernel};
  SmallVector<Function *> Copies = copyCallees(&Kernel, staysCall);
  for (Function *Copy : reverse(Copies))
    All.push_back(widen(*Copy, Wanted));
  return All;
}

Values Callees::companionsOf(Value *V) {
  Values All;
  if (E.wants(Validity))
    All.push_back(Bits.of(V));
  if (holdsPointers(V->getType()))
    All.append({Pointers.of(V).Tag, Pointers.of(V).Offset});
  return All;
}

void Callees::accompany(Value *V, ArrayRef<Value *> Companions) {
  if (E.wants(Validity))
    Bits.receive(V, Companions.consume_front());
  if (!Companions.empty())
    Pointers.receive(V, {Companions[0], Companions[1]});
}

void Callees::enter(Function &F) {
  if (&F == &E.Kernel)
    return;
  SmallVector<Value *> All(make_pointer_range(F.args()));
  for (ArrayRef Rest = ArrayRef(All).drop_back(LastParameters);
       !Rest.empty();) {
    Value *Own = Rest.consume_front();
    size_t Count = companionTypes(Own->getType(), E.Wanted).size();
    accompany(Own, Rest.take_front(Count));
    Rest = Rest.drop_front(Count);
  }
}

void Callees::visitCall(CallInst &Call, Function &Callee) {
  unsigned Next = 0;
  while (Next < Call.arg_size() - LastParameters)
    for (Value *Each : companionsOf(Call.getArgOperand(Next++)))
      Call.setArgOperand(Next++, Each);
  Call.setArgOperand(Next + 1, E.addCall(Callee));

  SmallVector<Type *, 3> Types = companionTypes(Call.getType(), E.Wanted);
  if (Types.empty())
    return;
  Value *Result = E.temporary(ArrayType::get(Types[0], Types.size()));
  Call.setArgOperand(Next, Result);
  B.SetInsertPoint(Call.getNextNode());
  Values Companions;
  for (auto [Index, T] : enumerate(Types))
    Companions.push_back(
        B.CreateLoad(T, B.CreateConstGEP1_32(T, Result, Index)));
  accompany(&Call, Companions);
}

bool Callees::visit(Instruction &I) {
  if (Function *Callee = keptCallee(I)) {
    visitCall(cast<CallInst>(I), *Callee);
    return true;
  }
  Function &F = *I.getFunction();
  if (!isa<ReturnInst>(I) || I.getNumOperands() == 0 || &F == &E.Kernel)
    return false;
  Value *Result = F.getArg(F.arg_size() - LastParameters);
  for (auto [Index, Each] : enumerate(companionsOf(I.getOperand(0))))
    B.CreateStore(Each, B.CreateConstGEP1_32(Each->getType(), Result, Index));
  return true;
}

} // namespace oclc::check
