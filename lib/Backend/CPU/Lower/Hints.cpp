// What a program says about itself and the CPU has no use for, or cannot trust.

#include "Backend/CPU/Lower/Lower.h"

#include "Program/KernelInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

/// Host programs hand over what malloc gave them, whatever vector type their
/// kernels use. Unaligned instructions cost no more on aligned data.
static void dropVectorAlignment(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I) && !I.isAtomic() &&
      getLoadStoreAddressSpace(&I) != PrivateSpace &&
      getLoadStoreType(&I)->isVectorTy())
    setLoadStoreAlignment(&I,
                          std::min(getLoadStoreAlignment(&I),
                                   I.getDataLayout().getABITypeAlign(
                                       getLoadStoreType(&I)->getScalarType())));
}

/// Scalars too may become a vector access, which would keep their alignment.
static void limitAlignment(Instruction &I) {
  constexpr Align Largest = Align::Constant<8>();
  auto Limit = [&](const Value *Pointer, MaybeAlign Given) {
    bool IsOwn = Pointer->getType()->getPointerAddressSpace() == PrivateSpace;
    return IsOwn ? Given.valueOrOne() : std::min(Given.valueOrOne(), Largest);
  };
  if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    Copy->setSourceAlignment(
        Limit(Copy->getRawSource(), Copy->getSourceAlign()));
  if (auto *Write = dyn_cast<MemIntrinsic>(&I))
    Write->setDestAlignment(Limit(Write->getRawDest(), Write->getDestAlign()));
  if (const Value *Pointer = getLoadStorePointerOperand(&I);
      Pointer && !I.isAtomic())
    setLoadStoreAlignment(&I, Limit(Pointer, getLoadStoreAlignment(&I)));
}

void dropHints(Function &F) {
  for (Argument &Parameter : F.args())
    if (!Parameter.hasByValAttr())
      Parameter.removeAttr(Attribute::Alignment);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && Call->getType()->isVoidTy() &&
        (Call->isAssumeLikeIntrinsic() ||
         Call->getIntrinsicID() == Intrinsic::prefetch)) {
      I.eraseFromParent();
      continue;
    }
    // Real kernels pun types freely.
    I.setMetadata(LLVMContext::MD_tbaa, nullptr);
    I.setMetadata(LLVMContext::MD_tbaa_struct, nullptr);
    dropVectorAlignment(I);
    limitAlignment(I);
  }
}

void dropRestrict(Function &F) {
  for (Argument &Parameter : F.args())
    Parameter.removeAttr(Attribute::NoAlias);
}

} // namespace oclc
