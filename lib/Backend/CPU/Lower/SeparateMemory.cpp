#include "Backend/CPU/Lower/KnownLaunch.h"

#include "Backend/CPU/Analysis/Indices.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace oclc {

void separateMemory(KernelUnit &Kernel, const LaunchFacts &Facts) {
  constexpr size_t MaxObjects = 32;
  MapVector<const Value *, SmallVector<Instruction *>> Accesses;
  unsigned Buffers = 0;
  bool WritesBuffer = false;
  for (Instruction &I : instructions(Kernel.Body)) {
    const Value *Pointer =
        I.isAtomic() ? nullptr : getLoadStorePointerOperand(&I);
    const Value *Object = Pointer ? objectOf(*Pointer) : nullptr;
    unsigned Space =
        Object ? Object->getType()->getPointerAddressSpace() : PrivateSpace;
    if (Space == PrivateSpace)
      continue;
    bool IsBuffer = isa<Argument>(Object) && Space != LocalSpace;
    Buffers += IsBuffer && !Accesses.contains(Object);
    WritesBuffer |= IsBuffer && isa<StoreInst>(I);
    Accesses[Object].push_back(&I);
  }
  if (Accesses.size() < 2 || Accesses.size() > MaxObjects ||
      !Kernel.Allowed.allows(Shortcut::DisjointBuffers))
    return;
  bool &AreDisjoint = Kernel.Code.Assumes.AreDisjoint;
  AreDisjoint = Facts.AreDisjoint && WritesBuffer && Buffers > 1 &&
                Kernel.Allowed.take(Shortcut::DisjointBuffers);

  // Each object in local memory is apart from all else in any launch.
  auto AreApart = [&](const Value *Left, const Value *Right) {
    auto IsLocal = [](const Value *V) {
      return V->getType()->getPointerAddressSpace() == LocalSpace;
    };
    return Left != Right && (AreDisjoint || IsLocal(Left) || IsLocal(Right));
  };
  LLVMContext &Context = Kernel.Body->getContext();
  MDBuilder Builder(Context);
  MDNode *Domain = Builder.createAnonymousAliasScopeDomain();
  SmallVector<Metadata *> Scopes;
  while (Scopes.size() < Accesses.size())
    Scopes.push_back(Builder.createAnonymousAliasScope(Domain));
  for (auto [Own, Scope] : zip(Accesses, Scopes)) {
    SmallVector<Metadata *> Others;
    for (auto [Other, OtherScope] : zip(Accesses, Scopes))
      if (AreApart(Own.first, Other.first))
        Others.push_back(OtherScope);
    for (Instruction *I : Own.second) {
      I->setMetadata(LLVMContext::MD_alias_scope, MDNode::get(Context, Scope));
      I->setMetadata(LLVMContext::MD_noalias, MDNode::get(Context, Others));
    }
  }
}

} // namespace oclc
