// A function that stays a call knows nothing of the launch or the work-item. So
// each query becomes a parameter, which its callers fill with the same query:
//
//   f(x) { ... global_id(0) ... }  f(a)   =>   f(x, id) { ... id ... }  f(a,
//   global_id(0))

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Analysis/Effects.h"
#include "Backend/CPU/Analysis/Indices.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

std::pair<Function *, SmallVector<Query>> takeQueriesAsParameters(Function &F) {
  MapVector<std::pair<unsigned, unsigned>, SmallVector<CallInst *, 2>> Calls;
  for (const PrimitiveCall &Each : primitiveCalls(F))
    if (isQuery(Each.Which))
      Calls[{unsigned(Each.Which), Each.dimension()}].push_back(Each.Call);
  if (Calls.empty())
    return {&F, {}};

  SmallVector<Query> Queries;
  SmallVector<Type *> Parameters(F.getFunctionType()->params());
  for (auto &[Key, Each] : Calls) {
    Queries.push_back({Primitive(Key.first), Key.second});
    Parameters.push_back(Each.front()->getType());
  }
  Function *New =
      Function::Create(FunctionType::get(F.getReturnType(), Parameters, false),
                       F.getLinkage(), "", F.getParent());
  New->copyAttributesFrom(&F);
  New->copyMetadata(&F, 0);
  // A parameter may now point at memory that it accesses.
  New->removeFnAttr(Attribute::Memory);
  if (F.onlyReadsMemory() &&
      none_of(drop_begin(Parameters, F.arg_size()), IsaPred<PointerType>))
    New->setMemoryEffects(F.getMemoryEffects());
  New->takeName(&F);
  New->splice(New->end(), &F);
  for (auto [Old, Parameter] : zip(F.args(), New->args()))
    Old.replaceAllUsesWith(&Parameter);

  for (User *By : make_early_inc_range(F.users())) {
    auto *Old = cast<CallInst>(By);
    IRBuilder<> B(Old);
    SmallVector<Value *> Arguments(Old->args());
    for (auto &Each : make_second_range(Calls))
      Arguments.push_back(B.Insert(Each.front()->clone()));
    CallInst *Call = B.CreateCall(New, Arguments);
    Call->setAttributes(Old->getAttributes().removeFnAttribute(
        F.getContext(), Attribute::Memory));
    Old->replaceAllUsesWith(Call);
    Old->eraseFromParent();
  }
  for (auto [Each, Parameter] :
       zip(make_second_range(Calls), drop_begin(New->args(), F.arg_size()))) {
    if (std::optional<ConstantRange> Range = Each.front()->getRange())
      Parameter.addAttr(
          Attribute::get(F.getContext(), Attribute::Range, *Range));
    markReach(Parameter, reachOf(*Each.front()));
    for (CallInst *Call : Each) {
      Call->replaceAllUsesWith(&Parameter);
      Call->eraseFromParent();
    }
  }
  F.eraseFromParent();
  return {New, Queries};
}

SmallVector<Function *>
copyCallees(ArrayRef<Function *> Roots,
            function_ref<bool(const Function &)> IsCopied) {
  DenseMap<const Function *, Function *> CopyOf;
  SmallVector<Function *> Copies;
  auto Redirect = [&](Function &Caller) {
    for (Instruction &I : instructions(Caller))
      if (Function *Copy = CopyOf.lookup(definedCallee(I)))
        cast<CallInst>(I).setCalledFunction(Copy);
  };
  for (Function *F : callTree(Roots)) {
    if (F->use_empty() || !IsCopied(*F))
      continue;
    ValueToValueMapTy Values;
    Function *Copy = CloneFunction(F, Values);
    Copy->setLinkage(GlobalValue::InternalLinkage);
    Redirect(*Copy);
    CopyOf[F] = Copies.emplace_back(Copy);
  }
  for (Function *Root : Roots)
    Redirect(*Root);
  return Copies;
}

} // namespace oclc
