// SPIR-V can copy memory, but neither fill it nor move it to where it overlaps.
// A driver sees through a short copy from zeros. A long one would use up its
// constant memory, and becomes a loop like the rest.

#include "Backend/SPIRV/Passes/Passes.h"
#include "Program/KernelInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace oclc::spirv {

constexpr uint64_t LongestCopy = 1024;

static void copyZeros(MemSetInst &Fill, uint64_t Length) {
  Module &M = *Fill.getModule();
  Type *Bytes = ArrayType::get(Fill.getValue()->getType(), Length);
  std::string Name = ("oclc.zeros." + Twine(Length)).str();
  GlobalVariable *Zeros = M.getNamedGlobal(Name);
  if (!Zeros)
    Zeros = new GlobalVariable(M, Bytes, /*isConstant=*/true,
                               GlobalValue::PrivateLinkage,
                               Constant::getNullValue(Bytes), Name, nullptr,
                               GlobalValue::NotThreadLocal, ConstantSpace);
  Align Alignment = Fill.getDestAlign().valueOrOne();
  Zeros->setAlignment(std::max(Zeros->getAlign().valueOrOne(), Alignment));
  IRBuilder<>(&Fill).CreateMemCpy(Fill.getDest(), Alignment, Zeros, Alignment,
                                  Fill.getLength(), Fill.isVolatile());
}

static void storeWords(MemSetInst &Fill, uint64_t Count, const APInt &Byte) {
  auto [Body, Index] = SplitBlockAndInsertSimpleForLoop(
      ConstantInt::get(Fill.getLength()->getType(), Count), Fill.getIterator());
  IRBuilder<> B(&*Body);
  B.CreateStore(B.getInt(APInt::getSplat(32, Byte)),
                B.CreateInBoundsGEP(B.getInt32Ty(), Fill.getDest(), Index),
                Fill.isVolatile());
}

static void expandFill(MemSetInst &Fill) {
  auto *Length = dyn_cast<ConstantInt>(Fill.getLength());
  auto *Byte = dyn_cast<ConstantInt>(Fill.getValue());
  if (!Length || !Byte)
    return expandMemSetAsLoop(&Fill);
  uint64_t Size = Length->getZExtValue();
  if (Size <= LongestCopy && Byte->isZero())
    copyZeros(Fill, Size);
  else if (commonAlignment(Fill.getDestAlign().valueOrOne(), Size) >= 4)
    storeWords(Fill, Size / 4, Byte->getValue());
  else
    expandMemSetAsLoop(&Fill);
}

/// Returns whether \p Call has become redundant.
static bool expand(MemIntrinsic &Call) {
  if (auto *Length = dyn_cast<Constant>(Call.getLength());
      Length && Length->isNullValue())
    return true;
  if (auto *Fill = dyn_cast<MemSetInst>(&Call)) {
    expandFill(*Fill);
    return true;
  }
  auto *Move = dyn_cast<MemMoveInst>(&Call);
  return Move &&
         expandMemMoveAsLoop(Move, TargetTransformInfo(Call.getDataLayout()));
}

void expandMemory(Module &M) {
  for (Function &F : M)
    if (F.isIntrinsic())
      for (User *User : to_vector(F.users()))
        if (auto *Call = dyn_cast<MemIntrinsic>(User); Call && expand(*Call))
          Call->eraseFromParent();
}

} // namespace oclc::spirv
