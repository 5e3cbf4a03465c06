// The steps of a tree test for multiples of a variable that is always
// a power of two:
//
//   for (s = 1; s < n; s *= 2) if (id % (2 * s) == 0)   =>   id & (2 * s - 1)

#include "Backend/CPU/Prepare/Prepare.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc {

/// Whether \p Root has at most one bit set, in any run of a valid program.
static bool hasOneBit(const Value &Root) {
  constexpr size_t MaxSources = 16;
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(&Root);
  for (size_t Next = 0; Next < Sources.size(); ++Next) {
    const Value *V = Sources[Next];
    const Value *X = nullptr;
    if (Next == MaxSources)
      return false;
    if (isa<PHINode, SelectInst>(V))
      Sources.insert_range(
          drop_begin(cast<User>(V)->operand_values(), isa<SelectInst>(V)));
    else if (match(V, m_Freeze(m_Value(X))) || match(V, m_ZExt(m_Value(X))) ||
             match(V, m_Trunc(m_Value(X))) ||
             match(V, m_LogicalShift(m_Value(X), m_Value())) ||
             match(V, m_c_Mul(m_Value(X), m_Power2())) ||
             match(V, m_UDiv(m_Value(X), m_Power2())))
      Sources.insert(X);
    else if (!match(V, m_Power2OrZero()))
      return false;
  }
  return true;
}

/// Otherwise the guarded rules serve a consecutive dividend better.
static bool isOnlyTestedForZero(const Instruction &I) {
  return all_of(I.users(), [](const User *By) {
    return match(By, m_ICmp(m_Value(), m_Zero())) &&
           cast<ICmpInst>(By)->isEquality();
  });
}

void maskRemainders(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (match(&I, m_IRem(m_Value(), m_Value())) &&
        !isa<Constant>(I.getOperand(1)) && isOnlyTestedForZero(I) &&
        hasOneBit(*I.getOperand(1))) {
      IRBuilder<> B(&I);
      I.replaceAllUsesWith(B.CreateAnd(
          I.getOperand(0),
          B.CreateSub(I.getOperand(1), ConstantInt::get(I.getType(), 1))));
      I.eraseFromParent();
    }
}

} // namespace oclc
