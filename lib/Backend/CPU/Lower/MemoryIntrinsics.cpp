// memcpy, memmove and memset become loads and stores, which vectorise and need
// no C library. Pieces are words, or short vectors of them, so that they suit
// the lane-interleaved layout of private memory.

#include "Backend/CPU/Lower/Lower.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace oclc {

static constexpr uint64_t MaxUnrolledPieces = 8;

static void expandKnownSize(MemIntrinsic &I, uint64_t Size) {
  auto *Copy = dyn_cast<MemCpyInst>(&I);
  Align Alignment = commonAlignment(I.getDestAlign().valueOrOne(), Size);
  if (Copy)
    Alignment = std::min(Alignment, Copy->getSourceAlign().valueOrOne());
  Alignment = std::min(Alignment, Align(4));
  uint64_t WordSize = Alignment.value();
  uint64_t PieceSize = std::min<uint64_t>(Size & -Size, 4 * WordSize);

  IRBuilder<> B(&I);
  Type *Piece = B.getIntNTy(WordSize * 8);
  if (PieceSize > WordSize)
    Piece = FixedVectorType::get(Piece, PieceSize / WordSize);
  Value *Filler =
      Copy ? nullptr
           : B.CreateBitCast(
                 B.CreateVectorSplat(PieceSize, cast<MemSetInst>(I).getValue()),
                 Piece);
  auto Move = [&](Value *Index) {
    Value *Bytes = Filler;
    if (Copy)
      Bytes = B.CreateAlignedLoad(
          Piece, B.CreateInBoundsGEP(Piece, Copy->getRawSource(), Index),
          Alignment, I.isVolatile());
    B.CreateAlignedStore(Bytes,
                         B.CreateInBoundsGEP(Piece, I.getRawDest(), Index),
                         Alignment, I.isVolatile());
  };
  uint64_t Count = Size / PieceSize;
  if (Count <= MaxUnrolledPieces) {
    for (uint64_t Index = 0; Index < Count; ++Index)
      Move(B.getInt64(Index));
    return;
  }
  auto [Body, Index] =
      SplitBlockAndInsertSimpleForLoop(B.getInt64(Count), I.getIterator());
  B.SetInsertPoint(Body);
  Move(Index);
}

void expandMemoryIntrinsics(Function &F) {
  SmallVector<MemIntrinsic *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<MemIntrinsic>(&I))
      Calls.push_back(Call);
  TargetTransformInfo Costs(F.getDataLayout());
  for (MemIntrinsic *Call : Calls) {
    const auto *Size = dyn_cast<ConstantInt>(Call->getLength());
    if (auto *Move = dyn_cast<MemMoveInst>(Call)) {
      // Both sides must be in one address space to be compared.
      Value *Source = IRBuilder<>(Move).CreateAddrSpaceCast(
          Move->getRawSource(), Move->getRawDest()->getType());
      Move->setArgOperand(1, Source);
      expandMemMoveAsLoop(Move, Costs);
    } else if (Size) {
      if (!Size->isZero())
        expandKnownSize(*Call, Size->getZExtValue());
    } else if (auto *Copy = dyn_cast<MemCpyInst>(Call)) {
      expandMemCpyAsLoop(Copy, Costs);
    } else {
      expandMemSetAsLoop(cast<MemSetInst>(Call));
    }
    Call->eraseFromParent();
  }
}

} // namespace oclc
