// OpenCL C lets a product be fused with a sum within one expression, where
// Clang makes an llvm.fmuladd. SPIR-V lets a driver fuse anything in a kernel,
// or with ContractionOff nothing.
//
// So an llvm.fmuladd becomes a product and a sum, and a kernel gets
// ContractionOff only if a driver could bring any other product to a sum. The
// `mad` instruction would keep more fusing, but Intel's runtime takes two to
// three times as long over a loop that has one.

#include "Backend/Passes/KernelDescription.h"
#include "Backend/SPIRV/Passes/Passes.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace oclc::spirv {

static void split(CallInst &Call) {
  // A product from another expression would come through a variable.
  Value *Addend = Call.getArgOperand(2), *Inner = Addend;
  match(Addend, m_FNeg(m_Value(Inner)));
  if (match(Inner, m_OneUse(m_FMul(m_Value(), m_Value()))))
    cast<Instruction>(Inner)->setHasAllowContract(true);

  IRBuilder<> B(&Call);
  FastMathFlags Flags = Call.getFastMathFlags();
  Flags.setAllowContract();
  B.setFastMathFlags(Flags);
  Call.replaceAllUsesWith(B.CreateFAdd(
      B.CreateFMul(Call.getArgOperand(0), Call.getArgOperand(1)), Addend));
  Call.eraseFromParent();
}

void splitMultiplyAdds(Module &M) {
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::fmuladd)
      for (User *Call : make_early_inc_range(F.users()))
        split(*cast<CallInst>(Call));
}

static bool mayBeReadBack(const Instruction &Store) {
  auto Reads = [](const Instruction &I) { return I.mayReadFromMemory(); };
  const BasicBlock *Block = Store.getParent();
  if (!isKernel(*Block->getParent()) ||
      std::any_of(std::next(Store.getIterator()), Block->end(), Reads))
    return true;
  df_iterator_default_set<const BasicBlock *> Seen;
  for (const BasicBlock *Successor : successors(Block))
    for (const BasicBlock *Later : depth_first_ext(Successor, Seen))
      if (any_of(*Later, Reads))
        return true;
  return false;
}

/// Returns whether a sum may get the product by way of \p Use. Adds the values
/// that only pass it on to \p Products.
static bool follow(const Use &Use, SetVector<const Value *> &Products) {
  const auto *I = cast<Instruction>(Use.getUser());
  const auto *Call = dyn_cast<CallInst>(I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (Callee && !Callee->isDeclaration() && !Callee->isVarArg()) {
    Products.insert(Callee->getArg(Use.getOperandNo()));
  } else if (I->mayWriteToMemory()) {
    return mayBeReadBack(*I);
  } else if (isa<ReturnInst>(I)) {
    for (const User *Caller : I->getFunction()->users())
      if (isa<CallInst>(Caller))
        Products.insert(Caller);
  } else if (!isa<BinaryOperator, CallInst, CmpInst, FPToSIInst, FPToUIInst>(
                 I)) {
    Products.insert(I);
  }
  return I->getOpcode() == Instruction::FAdd ||
         I->getOpcode() == Instruction::FSub;
}

bool forbidsContraction(const Function &F) {
  SetVector<const Value *> Products;
  for (const Instruction &I : instructions(F))
    if (I.getOpcode() == Instruction::FMul && !I.hasAllowContract())
      Products.insert(&I);
  for (size_t Next = 0; Next < Products.size(); ++Next)
    for (const Use &Use : Products[Next]->uses())
      if (follow(Use, Products))
        return true;
  return false;
}

} // namespace oclc::spirv
