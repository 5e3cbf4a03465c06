// Inline assembly that does nothing only holds the optimiser back, so it has a
// meaning without an assembler:
//
//   asm("" : "+r"(x) : : "memory")   =>   mem_fence(all);  x stays as it is

#include "Backend/Passes/IdleAssembly.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

static void replace(CallInst &Call, const InlineAsm &Assembly) {
  IRBuilder<> B(&Call);
  Value *Result = Call.getType()->isVoidTy()
                      ? nullptr
                      : Constant::getNullValue(Call.getType());
  InlineAsm::ConstraintInfoVector Operands = Assembly.ParseConstraints();
  SmallVector<Value *> Passed;
  unsigned Arguments = 0, Outputs = 0;
  for (const InlineAsm::ConstraintInfo &Operand : Operands)
    Passed.push_back(Operand.hasArg() ? Call.getArgOperand(Arguments++)
                                      : nullptr);
  for (const InlineAsm::ConstraintInfo &Operand : Operands) {
    if (Operand.Type != InlineAsm::isOutput || Operand.isIndirect)
      continue;
    unsigned Index = Outputs++;
    if (!Operand.hasMatchingInput())
      continue;
    Value *Input = Passed[Operand.MatchingInput];
    auto *Several = dyn_cast<StructType>(Call.getType());
    if (Input->getType() !=
        (Several ? Several->getElementType(Index) : Call.getType()))
      return;
    Result = Several ? B.CreateInsertValue(Result, Input, Index) : Input;
  }
  if (Assembly.getConstraintString().contains("~{memory}")) {
    FunctionCallee Fence = Call.getModule()->getOrInsertFunction(
        "_Z9mem_fencej", B.getVoidTy(), B.getInt32Ty());
    cast<Function>(Fence.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
    constexpr unsigned LocalAndGlobal = 3;
    B.CreateCall(Fence, B.getInt32(LocalAndGlobal))
        ->setCallingConv(CallingConv::SPIR_FUNC);
  }
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

void removeIdleAssembly(Module &M, bool IsForCPU) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || !Call->isInlineAsm())
        continue;
      const auto &Assembly = *cast<InlineAsm>(Call->getCalledOperand());
      StringRef Text = Assembly.getAsmString().trim(" \t\n;");
      if (Text.empty() || (IsForCPU && (Text == "nop" || Text == "pause")))
        replace(*Call, Assembly);
    }
}

} // namespace oclc
