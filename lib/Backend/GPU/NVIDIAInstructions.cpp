// Float instructions of PTX that LLVM does not choose by itself.

#include "Backend/GPU/Stages.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc::nvidia {

/// Clang marks the divisions and square roots that need not be correctly
/// rounded. The hardware's are within 2 ulp, and several times as fast. For
/// fast math LLVM has faster ones still.
static Value *approximate(Instruction &I) {
  const auto *Operation = dyn_cast<FPMathOperator>(&I);
  if (!Operation || Operation->getFPAccuracy() < 2 || I.hasApproxFunc())
    return nullptr;
  bool Flushes =
      I.getFunction()->getDenormalMode(APFloat::IEEEsingle()).outputsAreZero();
  IRBuilder<> B(&I);
  Value *X, *Y;
  // LLVM's approximate reciprocal is within an ulp everywhere.
  if (match(&I, m_FDiv(m_FPOne(), m_Value())))
    I.setHasApproxFunc(true);
  else if (match(&I, m_FDiv(m_Value(X), m_Value(Y))))
    return B.CreateIntrinsic(Flushes ? Intrinsic::nvvm_div_full_ftz
                                     : Intrinsic::nvvm_div_full,
                             {X, Y});
  else if (match(&I, m_Sqrt(m_Value(X))))
    return B.CreateIntrinsic(Flushes ? Intrinsic::nvvm_sqrt_approx_ftz_f
                                     : Intrinsic::nvvm_sqrt_approx_f,
                             {X});
  return nullptr;
}

/// `x > 1 ? 1 : x` keeps a NaN, as `min.NaN` does. A limit of zero would let
/// the two differ in the sign.
static Value *limit(Instruction &I) {
  Value *X, *Limit;
  SelectPatternResult Pattern = matchSelectPattern(&I, X, Limit);
  if (Pattern.NaNBehavior != SPNB_RETURNS_NAN ||
      !match(Limit, m_FiniteNonZero()))
    return nullptr;
  return IRBuilder<>(&I).CreateBinaryIntrinsic(
      Pattern.Flavor == SPF_FMINNUM ? Intrinsic::minimum : Intrinsic::maximum,
      X, Limit);
}

void chooseInstructions(Module &M, unsigned Capability) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!I.getType()->isFloatTy())
        continue;
      if (Value *Better = isa<SelectInst>(I) && Capability >= 80
                              ? limit(I)
                              : approximate(I))
        replaceInstruction(I, Better);
    }
}

} // namespace oclc::nvidia
