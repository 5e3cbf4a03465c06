// Images, samplers and events become 64-bit integers: the address of an
// ImageDescriptor, the CLK_ bits, and nothing. A descriptor does not change
// during a launch, so its loads may leave loops and be shared.

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/Native/OpaqueToInteger.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace oclc {

static bool hasOpaqueTypes(Function &F, OpaqueToInteger &Types) {
  auto Changes = [&](Type *T) { return Types.remapType(T) != T; };
  auto IsCopied = [&](const Argument &A) {
    return A.hasByValAttr() && Changes(A.getParamByValType());
  };
  auto HasOne = [&](const Instruction &I) {
    if (const auto *Variable = dyn_cast<AllocaInst>(&I))
      return Changes(Variable->getAllocatedType());
    if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
      return Changes(Address->getSourceElementType());
    return Changes(isa<StoreInst>(I) ? I.getAccessType() : I.getType());
  };
  return Changes(F.getFunctionType()) || any_of(F.args(), IsCopied) ||
         any_of(instructions(F), HasOne);
}

static void markDescriptorLoads(Value &Address) {
  for (User *U : Address.users())
    if (auto *Load = dyn_cast<LoadInst>(U))
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(U->getContext(), {}));
    else if (isa<IntToPtrInst, GetElementPtrInst>(U))
      markDescriptorLoads(*U);
}

Function &lowerOpaqueTypes(Function &F) {
  OpaqueToInteger Types;
  if (!hasOpaqueTypes(F, Types))
    return F;
  Function *Lowered =
      Function::Create(cast<FunctionType>(Types.remapType(F.getFunctionType())),
                       F.getLinkage(), "", F.getParent());
  ValueToValueMapTy Values;
  for (auto [Old, New] : zip(F.args(), Lowered->args()))
    Values[&Old] = &New;
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Lowered, &F, Values,
                    CloneFunctionChangeType::LocalChangesOnly, Returns, "",
                    nullptr, &Types);
  for (Argument &A : Lowered->args())
    if (A.hasByValAttr())
      A.addAttr(Attribute::getWithByValType(
          F.getContext(), Types.remapType(A.getParamByValType())));
  Lowered->takeName(&F);
  F.replaceAllUsesWith(Lowered);
  F.eraseFromParent();

  for (Instruction &I : make_early_inc_range(instructions(*Lowered))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    if (primitiveOf(I) == Primitive::OpaqueBits)
      markDescriptorLoads(I);
    else if (Call->getCalledOperand()->getName() !=
             "__translate_sampler_initializer")
      continue;
    I.replaceAllUsesWith(
        IRBuilder<>(&I).CreateZExt(Call->getArgOperand(0), I.getType()));
    I.eraseFromParent();
  }
  return *Lowered;
}

} // namespace oclc
