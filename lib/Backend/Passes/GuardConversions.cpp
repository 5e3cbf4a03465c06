// In OpenCL, a conversion out of range gives an implementation-defined value,
// which a kernel may clamp or mask. To LLVM it is poison, and so is the clamped
// index. So this runs before any optimisation:
//
//   fptosi x to i32   =>   freeze (fptosi x to i32)
//   fptoui x to i8    =>   trunc (freeze (fptosi x to i32))
//
// Processors convert to 32 bits. Without the truncation, LLVM would let the
// high bits into the neighbouring elements of a vector or of memory.

#include "Backend/Passes/GuardConversions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static void guard(CastInst &Conversion) {
  Type *Result = Conversion.getType();
  bool IsNarrow = Result->getScalarSizeInBits() < 32;
  if (!IsNarrow && all_of(Conversion.users(), IsaPred<FreezeInst>))
    return;
  IRBuilder<> B(&Conversion);
  Value *X = Conversion.getOperand(0);
  Value *Whole = IsNarrow ? B.CreateFPToSI(X, Result->getWithNewBitWidth(32))
                          : B.CreateCast(Conversion.getOpcode(), X, Result);
  Conversion.replaceAllUsesWith(B.CreateTrunc(B.CreateFreeze(Whole), Result));
  Conversion.eraseFromParent();
}

void guardConversions(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isa<FPToSIInst, FPToUIInst>(I))
        guard(cast<CastInst>(I));
}

} // namespace oclc
