#include "Backend/Native/Structors.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace oclc {

Function *takeStructors(Module &M, StringRef List) {
  GlobalVariable *Entries = M.getNamedGlobal(List);
  if (!Entries)
    return nullptr;
  std::multimap<uint64_t, Function *> Calls;
  for (const Value *Entry : Entries->getInitializer()->operands()) {
    const auto &Fields = *cast<Constant>(Entry);
    Calls.emplace(
        Fields.getAggregateElement(0U)->getUniqueInteger().getZExtValue(),
        cast<Function>(Fields.getAggregateElement(1)->stripPointerCasts()));
  }
  Entries->eraseFromParent();
  SmallVector<Function *> InOrder(make_second_range(Calls));
  if (List.ends_with("dtors"))
    std::reverse(InOrder.begin(), InOrder.end());

  Function *All = Function::Create(
      FunctionType::get(Type::getVoidTy(M.getContext()), false),
      GlobalValue::InternalLinkage, List.drop_front(strlen("llvm.")), M);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", All));
  for (Function *Callee : InOrder)
    B.CreateCall(Callee);
  B.CreateRetVoid();
  return All;
}

void dropLinkerHints(Module &M) {
  for (StringRef Name :
       {"llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (GlobalVariable *List = M.getNamedGlobal(Name))
      List->eraseFromParent();
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
}

} // namespace oclc
