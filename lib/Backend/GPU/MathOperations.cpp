// Chooses between LLVM's operations and the library's functions.
//
// A float `sqrt` that need not be correctly rounded becomes LLVM's, which keeps
// that permission where inlining would lose it. Operations that LLVM would
// leave to the C library, or approximate on a GPU, become calls of builtins.
// They come from SPIR-V and from Clang's `__builtin_` functions.

#include "Backend/GPU/Stages.h"

#include "Builtins/Mangling.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

static StringRef builtinFor(const Instruction &I) {
  static constexpr StringLiteral Names[] = {
      "acos", "asin",  "atan", "atan2", "cos", "cosh", "exp", "exp10", "exp2",
      "log",  "log10", "log2", "pow",   "sin", "sinh", "tan", "tanh"};
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return I.getOpcode() == Instruction::FRem ? "fmod" : "";
  StringRef Name =
      Intrinsic::getBaseName(Call->getIntrinsicID()).substr(strlen("llvm."));
  return is_contained(Names, Name) ? Name : "";
}

static void callBuiltin(Instruction &I, StringRef Name) {
  Type *T = I.getType();
  const auto *Vector = dyn_cast<FixedVectorType>(T);
  MangledType Parameter{MangledType::Float, T->getScalarSizeInBits(),
                        Vector ? Vector->getNumElements() : 1};
  SmallVector<Value *, 2> Operands(isa<CallInst>(I) ? cast<CallInst>(I).args()
                                                    : I.operands());
  BuiltinSignature Signature{Name};
  Signature.Parameters.assign(Operands.size(), Parameter);
  CallInst *Call = IRBuilder<>(&I).CreateCall(
      I.getModule()->getOrInsertFunction(
          mangleBuiltin(Signature),
          FunctionType::get(T, SmallVector<Type *>(Operands.size(), T), false)),
      Operands);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  Call->copyFastMathFlags(&I);
  replaceInstruction(I, Call);
}

static bool isRoughSquareRoot(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->hasMetadata(LLVMContext::MD_fpmath) &&
         Call->getCalledFunction()->isDeclaration() &&
         builtinName(Call->getCalledFunction()->getName()) == "sqrt" &&
         Call->arg_size() == 1 &&
         Call->getArgOperand(0)->getType() == Call->getType();
}

void lowerMathOperations(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (StringRef Name = builtinFor(I); !Name.empty()) {
        callBuiltin(I, Name);
      } else if (isRoughSquareRoot(I)) {
        CallInst *Root = IRBuilder<>(&I).CreateUnaryIntrinsic(
            Intrinsic::sqrt, I.getOperand(0), &I);
        Root->copyMetadata(I, LLVMContext::MD_fpmath);
        replaceInstruction(I, Root);
      }
    }
}

} // namespace oclc
